// A position that the player sets up, and its form in an address. The server checks that it is possible.

import { seatsIn } from "../rule-list.js";
import { DECK } from "./deck.js";

export const MOST_CARDS = 13;

/** @typedef {"hand" | "beat" | "gone"} Place */

export class Position {
  /** @type {Map<string, Place>} */
  #places = new Map();

  /** Values that make no sense are ignored. @param {Record<string, string>} fields */
  constructor(fields) {
    const list = (/** @type {string} */ name) => (fields[name] ?? "").split(" ").filter(Boolean);
    for (const place of /** @type {Place[]} */ (["gone", "beat", "hand"])) {
      for (const card of list(place)) this.#places.set(card, place);
    }
    this.rules = list("rules");
    /** How many cards seats 1, 2 and 3 hold. */
    this.counts = [0, 1, 2].map((at) => clampCount(Number(list("counts")[at] ?? MOST_CARDS)));
    this.passed = new Set(list("passed").map(Number));
    this.by = Number(fields.by);
  }

  /** The other seats. */
  get seats() {
    return [1, 2, 3].slice(0, seatsIn(this.rules) - 1);
  }

  /** The seat that made the play to beat: by default, the last one that holds cards. */
  get owner() {
    if (!this.cardsIn("beat").length) return undefined;
    if (this.seats.includes(this.by)) return this.by;
    return this.seats.findLast((seat) => this.counts[seat - 1]) ?? 1;
  }

  /** The seats that may or may not have passed. Those after the owner must have. */
  get mayHavePassed() {
    return this.seats.filter((seat) => seat < (this.owner ?? 0) && this.counts[seat - 1]);
  }

  /** @param {string} card */
  placeOf(card) {
    return this.#places.get(card);
  }

  /** Lowest first. @param {Place} place */
  cardsIn(place) {
    return DECK.filter((card) => this.placeOf(card) === place);
  }

  /** Puts a card there, or takes it out if it is there already. @param {string} card @param {Place} place */
  toggle(card, place) {
    if (this.placeOf(card) === place) this.#places.delete(card);
    else this.#places.set(card, place);
  }

  /** As GetAdvice takes it. */
  get remembered() {
    return {
      hand: this.cardsIn("hand"),
      beat: this.cardsIn("beat"),
      gone: this.cardsIn("gone"),
      counts: this.counts.slice(0, this.seats.length),
      by: this.owner,
      passed: this.mayHavePassed.filter((seat) => this.passed.has(seat)),
      rules: this.rules,
    };
  }

  /** @returns {Record<string, string>} */
  get fields() {
    const entries = Object.entries(this.remembered).map(([name, value]) => [
      name,
      [value ?? []].flat().join(" "),
    ]);
    return Object.fromEntries(entries.filter(([, text]) => text));
  }
}

/** @param {number} count */
function clampCount(count) {
  return Math.min(Math.max(Math.trunc(count) || 0, 0), MOST_CARDS);
}
