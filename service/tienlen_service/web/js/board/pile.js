// The middle of the table: the play to beat, on top of those that it has beaten.

import { cardRow } from "../cards.js";
import { assign, html } from "../dom.js";
import { capitalised } from "../language.js";
import { arrive, depart } from "./motion.js";

/** @import {Spot} from "./motion.js" */

const MOST_PLAYS = 3;
const DIRECTIONS = new Map([
  ["top", [0.4, -1]],
  ["bottom", [-0.4, -0.4]],
  ["left", [-1, 0]],
  ["right", [1, 0]],
]);

export class Pile {
  #plays = html("div");
  #caption = html("p", { class: "caption" });
  element = html("div", { class: "pile" }, this.#plays, this.#caption);
  /** @type {string[]} */
  #top = [];

  /**
   * Lays a play on top, unless it is there already.
   * @param {{cards?: string[], name?: string}} play @param {string} player @param {string} side
   * @param {(card: string) => Spot} [from] Where each card flies from.
   */
  add({ cards = [], name = "" }, player, side, from) {
    if (`${cards}` === `${this.#top}`) return;
    this.#top = cards;
    const [x, y] = DIRECTIONS.get(side) ?? [];
    const row = assign(cardRow(cards), { "--x": x, "--y": y });
    this.#plays.lastElementChild?.setAttribute("aria-hidden", "true");
    this.#plays.append(row);
    if (this.#plays.children.length > MOST_PLAYS) this.#plays.firstElementChild?.remove();
    this.#caption.replaceChildren(html("bdi", {}, player), ` · ${capitalised(name)}`);
    if (!from) return;
    for (const [at, card] of cards.entries()) {
      const face = row.children[at];
      if (face) arrive(face, from(card), at * 18);
    }
  }

  /** @param {Spot} [to] Where the cards slide to. */
  clear(to) {
    const old = this.#plays;
    this.#top = [];
    this.#caption.replaceChildren();
    this.#plays = html("div");
    old.after(this.#plays);
    if (to) Promise.all([...old.children].map((play) => depart(play, to))).then(() => old.remove());
    else old.remove();
  }
}
