// What the screens that put a past position on the board have in common.

import { listenToKeys } from "../board/keyboard.js";
import { Dialog } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { joinFacts } from "../language.js";
import { backButton } from "../page.js";
import { seatName } from "../people.js";

/** @import {Board} from "../board/board.js" */
/** @import {Child} from "../dom.js" */
/** @import {Replay} from "./replay.js" */

/**
 * Gives the board its bar and its keys, and puts it in the place of the loading screen.
 * @param {Board} board
 * @param {{title: HTMLElement, facts: string[], controls: Child[], keys: Record<string, () => unknown>}} parts
 */
export function mount(board, { title, facts, controls, keys }) {
  const { element, signal } = board;
  const heading = html("hgroup", {}, title, html("p", {}, joinFacts(facts)));
  element.prepend(html("header", { class: "bar" }, backButton(), heading, ...controls));
  element.classList.add("past");
  listenToKeys(keys, signal);
  const uncover = () => Dialog.top || signal.aborted || board.uncover();
  Dialog.changes.addEventListener("change", uncover, { signal });
  document.querySelector("main")?.replaceWith(element);
  element.focus();
}

/**
 * Draws a position, with the earlier plays of its round under the one to beat.
 * @param {Board} board @param {Replay} replay @param {number} number @param {Api.Allowed} [allowed]
 */
export function drawPosition(board, replay, number, allowed) {
  const table = replay.tableAt(number, allowed);
  const isNext = Number(board.table.turnId) === number - 1 && board.table.seats.length > 0;
  board.seats.show(table);
  if (!isNext) board.pile.clear();
  for (const play of isNext ? replay.roundAt(number).slice(-1) : replay.roundAt(number)) {
    const { seat = 0 } = play;
    const from = isNext ? () => board.seats.spotOf(seat) : undefined;
    board.pile.add(play, seatName(table.seats[seat]), board.seats.sideOf(seat), from);
  }
  board.draw(table);
}
