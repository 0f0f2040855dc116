import { classes, html } from "../dom.js";
import { amount, capitalised, signed, tr } from "../language.js";
import { avatar, placeName } from "../people.js";

/**
 * @typedef {object} Row
 * @property {{number: number, name: string, bot?: string, isBot?: boolean, isMine: boolean}} player
 * @property {number} place
 * @property {number} net
 * @property {number} coins
 * @property {Node} detail Goes under the name.
 */

/** Players with their coins, for a deal or for a match. @param {Row[]} rows Best first. */
export function ranking(rows) {
  const items = rows.map(({ player, place, net, coins, detail }, order) => {
    const look = classes({ first: place === 1, mine: player.isMine });
    const name = html(
      "b",
      { class: "name" },
      html("bdi", {}, player.isMine ? tr("You") : player.name),
    );
    const balance = html("span", { class: "coins" }, amount(coins));
    return html(
      "li",
      { class: `box row ${look}`, "--order": order },
      html("span", { class: "place" }, capitalised(placeName(place)) || `${place}`),
      avatar(player),
      html("div", { class: "grow" }, name, detail),
      html("div", { class: "figures" }, netCoins(net), balance),
    );
  });
  return html("ol", { class: "stack ranking" }, ...items);
}

/** Coins won or lost. @param {number} net */
export function netCoins(net, decimals = 0) {
  return html("b", { class: classes({ gain: net > 0, loss: net < 0 }) }, signed(net, decimals));
}
