// The board draws a table and reports the player's moves. It knows no server: whoever makes it
// gives it the tables to draw, and a `Supplier` that takes the moves.

import { html, measure, refill } from "../dom.js";
import { seatName } from "../people.js";
import { shield } from "../stray-input.js";
import { readView } from "../view.js";
import { Bubbles } from "./bubbles.js";
import { Clock } from "./clock.js";
import { showEvents } from "./effects.js";
import { Hand } from "./hand.js";
import { Pile } from "./pile.js";
import { Playback } from "./playback.js";
import { Seats } from "./seats.js";
import { Turn } from "./turn.js";

/** @import {Child} from "../dom.js" */
/** @import {Seat, Step, Table} from "../view.js" */

/**
 * @typedef {object} Supplier A move is its cards, and the pass has none.
 * @property {(cards: string[], table: Table) => Promise<unknown>} play
 * @property {(cards: string[]) => Promise<boolean> | undefined} [askTutor] Whether to make the move.
 * @property {(cards: string[]) => Promise<string>} describe What a move is, or why it is illegal.
 * @property {(search: boolean) => Promise<string[][]>} hints Best first.
 * @property {(cards: string[] | undefined, raise: (cards: string[]) => void) => void} [why]
 * @property {(table: Table) => {text: string, isUrgent?: boolean}} status The line above the hand
 *   while the player has no move. An urgent one takes the place of any other.
 * @property {(event: Api.Event) => void} [onEvent] Called as each event is shown.
 * @property {(step: Step) => void} [onStep] Called once a step has been shown.
 */

const MOST_ANNOUNCEMENTS = 30;

/** It sends "change" whenever it has drawn anything. */
export class Board extends EventTarget {
  /** The table as it is drawn, which trails the supplier's while moves are being shown. */
  table = readView();
  element = html("main", { class: "game", tabindex: -1 });
  hand = new Hand(() => this.turn.onSelection());
  pile = new Pile();
  #arena = html("div", { class: "arena" });
  seats = new Seats(this.#arena, this.element);
  bubbles = new Bubbles(this.element, this.seats);
  #notice = html("div", { class: "notice" });
  #offered = html("div", { class: "offered" });
  #announcements = html("div", { class: "spoken", role: "log" });
  #clock;
  #supplier;

  /** @param {Supplier} supplier @param {AbortSignal} signal Ends the board. */
  constructor(supplier, signal) {
    super();
    this.#supplier = supplier;
    this.signal = signal;
    const show = (/** @type {Step} */ step) => this.#showStep(step);
    this.playback = new Playback(show, () => this.refresh(), signal);
    this.turn = new Turn(this, supplier);
    this.#clock = new Clock(this);
    this.#arena.append(this.pile.element, this.#notice);
    this.turn.actions.prepend(this.#offered);
    this.element.append(
      html("div", { class: "felt" }),
      this.#arena,
      this.turn.prompt,
      this.hand.element,
      this.turn.actions,
      this.#announcements,
    );
    measure(this.#arena, signal, () => this.bubbles.arrange());
    measure(this.hand.element, signal, () => this.hand.arrange());
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("button")) this.playback.hurry();
    });
    // A click leaves the focus where it was, so that Enter still plays.
    this.element.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest(".button"))
        event.preventDefault();
    });
  }

  /** By the key's name, in lower case. Space raises a card, as it presses any button. */
  get keys() {
    const { turn, hand } = this;
    return {
      enter: () => turn.enter(),
      b: () => turn.pass(),
      g: () => turn.hint(),
      y: () => turn.why(),
      x: () => turn.sort(),
      escape: () => turn.clear(),
      arrowleft: () => hand.moveFocus(-1),
      arrowright: () => hand.moveFocus(1),
    };
  }

  /** @param {Table} table */
  draw(table) {
    this.table = table;
    const { toBeat, owner = 0 } = table;
    this.element.classList.toggle("no-hand", !table.me || table.isWaiting);
    this.seats.show(table);
    this.hand.show(table.hand, table.groups);
    if (toBeat) this.pile.add(toBeat, seatName(table.seats[owner]), this.seats.sideOf(owner));
    else if (!table.isDealOver) this.pile.clear();
    this.refresh();
  }

  /** Draws the line above the hand, the buttons and the clock again. */
  refresh() {
    if (this.signal.aborted) return;
    this.turn.show();
    this.#clock.show();
    this.dispatchEvent(new Event("change"));
    this.bubbles.arrange();
  }

  /** Shows one change at once, ahead of the rest of its step. @param {number} number @param {Partial<Seat>} changes */
  amendSeat(number, changes) {
    const { table } = this;
    const seats = table.seats.map((seat) =>
      seat.number === number ? { ...seat, ...changes } : seat,
    );
    this.table = { ...table, seats, turn: undefined, allowed: { ...table.allowed, play: false } };
    this.seats.show(this.table);
    this.refresh();
  }

  /** Puts buttons under the hand, in the place of Sort and Hint. @param {Child[]} buttons */
  offer(...buttons) {
    refill(this.#offered, ...buttons);
  }

  /** Fills the middle of the table. Use it only while no cards lie there. @param {Child[]} children */
  showNotice(...children) {
    refill(this.#notice, ...children);
  }

  /** To be called when what covered the board has gone. */
  uncover() {
    if (!this.hand.element.matches(":focus-within")) this.element.focus();
    shield(this.turn.actions);
    this.refresh();
  }

  /** Tells a screen reader. @param {string} text */
  announce(text) {
    const region = this.#announcements;
    region.append(html("p", {}, text));
    if (region.children.length > MOST_ANNOUNCEMENTS) region.firstElementChild?.remove();
  }

  /** @param {Step} step */
  async #showStep(step) {
    if (step.log && step.table.dealNumber !== this.table.dealNumber) {
      this.pile.clear();
      this.hand.select([]);
    }
    await showEvents(this, step, (event) => {
      if (event.text) this.announce(event.text);
      this.#supplier.onEvent?.(event);
    });
    if (this.signal.aborted) return;
    this.draw(step.table);
    this.#supplier.onStep?.(step);
  }
}
