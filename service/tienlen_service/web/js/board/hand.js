// The player's cards: their order, which are raised, and the arrow keys among them.

import { cardFace } from "../cards.js";
import { assign, html } from "../dom.js";
import { tr } from "../language.js";
import { sounds } from "../sound.js";
import { saved } from "../storage.js";
import { layOut } from "./hand-layout.js";

const ARC_MARGIN = 0.3; // in widths of a card, for those that lean out at the ends

export class Hand {
  element = html("div", { class: "hand", role: "group", "aria-label": tr("Your hand") });
  /** @type {Map<string, HTMLElement>} */
  #faces = new Map();
  /** @type {Set<string>} */
  #raised = new Set();
  /** @type {string[]} Lowest first. */
  #cards = [];
  /** @type {string[][]} */
  #groups = [];
  #onChange;

  /** @param {() => void} onChange Called when the player raises or lowers a card. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The raised cards, lowest first. */
  get selection() {
    return this.#cards.filter((card) => this.#raised.has(card));
  }

  /** @param {string} card */
  faceOf(card) {
    return this.#faces.get(card);
  }

  /** Cards that are still held stay as they are. @param {string[]} cards @param {string[][]} groups */
  show(cards, groups) {
    this.#cards = cards;
    this.#groups = groups;
    this.arrange();
  }

  /** Raises these cards and no others. @param {string[]} cards */
  select(cards) {
    this.#raised = new Set(cards);
    this.arrange();
  }

  /** Moves the keyboard's focus along the hand, or into it. @param {number} steps */
  moveFocus(steps) {
    const faces = [...this.element.querySelectorAll("button")];
    const at = faces.findIndex((face) => face.matches(":focus"));
    faces.at(at < 0 ? Math.min(steps, 0) : (at + steps) % faces.length)?.focus();
    this.arrange();
  }

  /** @param {string} card */
  #toggle(card) {
    if (!this.#raised.delete(card)) this.#raised.add(card);
    sounds.select();
    this.arrange();
    this.#onChange();
  }

  arrange() {
    const focused = [...this.#faces].find(([, face]) => face === document.activeElement)?.[0];
    for (const [card, face] of this.#faces) {
      if (this.#cards.includes(card)) continue;
      face.remove();
      this.#faces.delete(card);
      this.#raised.delete(card);
    }
    const { scale, places } = this.#layOut();
    const tabStop = places.find(({ card }) => card === focused) ?? places[0];
    for (const [order, place] of places.entries()) {
      const { card } = place;
      const face = this.#faces.get(card) ?? this.#add(card);
      // Moving an element ends its transition, so it is first measured where it was.
      if (this.element.children[order] !== face) {
        this.element.insertBefore(face, this.element.children[order] ?? null);
        if (face.hasAttribute("style")) face.getBoundingClientRect();
      }
      assign(face, {
        "aria-pressed": this.#raised.has(card),
        tabindex: place === tabStop ? 0 : -1,
        "--order": order,
        "--row": place.row,
        "--offset": place.offset,
        "--scale": scale,
      });
    }
    if (focused && tabStop) this.#faces.get(tabStop.card)?.focus();
  }

  #layOut() {
    const isGrouped = saved.grouped && this.#groups.length > 0;
    const groups = isGrouped ? this.#groups : this.#cards.map((card) => [card]);
    const style = getComputedStyle(this.element, "::before"); // it is as wide as a card
    const margin = ARC_MARGIN * Number(style.getPropertyValue("--arc"));
    const room = this.element.clientWidth / Number.parseFloat(style.width) - margin;
    return layOut(groups, room > 0 ? room : 1, style.getPropertyValue("--rows").trim() === "2");
  }

  /** @param {string} card */
  #add(card) {
    const face = assign(cardFace(card, "button"), { onclick: () => this.#toggle(card) });
    this.#faces.set(card, face);
    return face;
  }
}
