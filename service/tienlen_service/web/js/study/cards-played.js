// The cards played so far: which are still out, and who played the others.

import { cardChips, cardName } from "../cards.js";
import { Dialog, section } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { tr } from "../language.js";
import { avatar, seatName } from "../people.js";
import { deckGrid } from "./deck.js";

/** @import {Table} from "../view.js" */

/** @param {EventTarget} source Sends "change". @param {() => [Table, Api.Event[]]} now The table, and the deal's events. */
export function openCardsPlayed(source, now) {
  const dialog = new Dialog(tr("Cards played"), "wide");
  dialog.follow(source, () => dialog.show(...content(...now())));
}

/** @param {Table} table @param {Api.Event[]} events */
function content({ hand, seats }, events) {
  const plays = events.flatMap(({ play }) => play ?? []);
  const played = plays.flatMap(({ cards = [] }) => cards);
  const states = { unseen: tr("not seen yet"), held: tr("in your hand"), gone: tr("played") };
  const grid = deckGrid(tr("Cards played"), (card, chip) => {
    const state = played.includes(card) ? "gone" : hand.includes(card) ? "held" : "unseen";
    const label = `${cardName(card)}: ${states[state]}`;
    return html("span", { class: `cell is-${state}`, role: "img", "aria-label": label }, chip);
  });
  const key = Object.entries(states).map(([state, name]) =>
    html("li", {}, html("i", { class: `cell is-${state}` }), name),
  );
  const rows = seats.flatMap((seat) => {
    const own = plays.filter((play) => play.seat === seat.number);
    const chips = html(
      "span",
      { class: "plays" },
      ...own.map(({ cards = [] }) => cardChips(cards)),
    );
    const named = html("div", { class: "grow" }, html("b", { dir: "auto" }, seatName(seat)), chips);
    return own.length ? html("li", { class: "row" }, avatar(seat), named) : [];
  });
  return [
    grid,
    html("ul", { class: "key", "aria-hidden": true }, ...key),
    rows.length > 0 && section(tr("Who played what"), html("ul", { class: "columns" }, ...rows)),
  ];
}
