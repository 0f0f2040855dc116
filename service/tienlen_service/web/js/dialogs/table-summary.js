import { html } from "../dom.js";
import { capitalised, joinFacts, tr, trn } from "../language.js";
import { avatar, markedName } from "../people.js";
import { levelName } from "./fields.js";

/** @import {Table} from "../view.js" */

/** Who is at a table, and what is played there. @param {Table} table @param {(rules: string[]) => string} titleOf */
export function tableSummary(table, titleOf) {
  const { seats, rules, arranged, level } = table;
  const { deals } = table.hosting;
  const people = seats
    .filter((seat) => !seat.bot && !seat.vacant)
    .map(({ name, isBot }) => markedName(name, isBot));
  const facts = [
    table.isRated && tr("Rated"),
    level && tr("Bots: {level}", { level: levelName(level) }),
    clockOf(table),
    arranged && tr("chosen cards"),
    deals && trn("{count} deal", "{count} deals", deals),
    titleOf(rules),
  ];
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      { class: "row" },
      html("span", { class: "faces" }, ...seats.map(avatar)),
      html("b", { class: "grow" }, people.join(", ")),
    ),
    html("p", { class: table.hasRoom ? "gain" : "" }, stateOf(table)),
    html("p", { class: "muted" }, joinFacts(facts)),
  );
}

/**
 * A hosted table's view has no clock while one person plays there, or a long one if it is rated.
 * Only the list of public tables, whose entries have no deal, gives the length for several.
 * @param {Table} table
 */
export function clockOf({ turnSeconds: seconds, isHosted, isRated, isShared, dealNumber }) {
  const isUnknown = isHosted && (!seconds || (isRated && !isShared && dealNumber));
  if (isUnknown) return tr("A clock once two people play");
  return seconds ? tr("{seconds} s a move", { seconds }) : tr("No clock");
}

/** @param {Table} table */
export function stateOf({ state, isWaiting, hosting }) {
  if (state === "over") return tr("Finished");
  const playing = hosting.paused ? tr("paused") : tr("under way");
  const room = { open: tr("open to newcomers"), closed: tr("closed to newcomers") }[state];
  return `${isWaiting ? tr("Waiting for players") : capitalised(playing)} · ${room ?? tr("full")}`;
}

/** Those that are about to start, then the others with room, the full and the finished. @param {Table[]} tables */
export function openFirst(tables) {
  const rank = (/** @type {Table} */ { hasRoom, isWaiting, state }) => {
    if (hasRoom) return isWaiting ? 0 : 1;
    return state === "over" ? 3 : 2;
  };
  return [...tables].sort((a, b) => rank(a) - rank(b));
}
