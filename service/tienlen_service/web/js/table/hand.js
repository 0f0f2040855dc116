// The player's cards: their order, which are raised, and the arrow keys among them.

import { cardFace } from "../cards.js";
import { assign, html } from "../dom.js";
import { tr } from "../language.js";
import { sounds } from "../sound.js";
import { save, saved } from "../storage.js";

const LONGEST_ROW = 7; // on a narrow screen
const GROUP_GAP = 0.4; // in steps from one card to the next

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
    new ResizeObserver(() => this.#arrange()).observe(this.element);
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
    this.#arrange();
  }

  /** Raises these cards and no others. @param {string[]} cards */
  select(cards) {
    this.#raised = new Set(cards);
    this.#arrange();
  }

  /** Changes between the order of values and that of combinations. */
  sort() {
    save({ grouped: !saved.grouped });
    sounds.sweep();
    this.#arrange();
  }

  /** Moves the keyboard's focus along the hand, or into it. @param {number} steps */
  moveFocus(steps) {
    const faces = [...this.element.querySelectorAll("button")];
    const at = faces.findIndex((face) => face.matches(":focus"));
    faces.at(at < 0 ? Math.min(steps, 0) : (at + steps) % faces.length)?.focus();
    this.#arrange();
  }

  /** @param {string} card */
  #toggle(card) {
    if (!this.#raised.delete(card)) this.#raised.add(card);
    sounds.select();
    this.#arrange();
    this.#onChange();
  }

  #arrange() {
    const focused = [...this.#faces].find(([, face]) => face === document.activeElement)?.[0];
    for (const [card, face] of this.#faces) {
      if (this.#cards.includes(card)) continue;
      face.remove();
      this.#faces.delete(card);
      this.#raised.delete(card);
    }
    const groups = saved.grouped && this.#groups.length ? this.#groups : [this.#cards];
    const isNarrow = getComputedStyle(this.element).getPropertyValue("--rows") === "2";
    const places = layOut(groups, isNarrow);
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
        "--span": place.span,
      });
    }
    if (focused && tabStop) this.#faces.get(tabStop.card)?.focus();
  }

  /** @param {string} card */
  #add(card) {
    const face = assign(cardFace(card, "button"), { onclick: () => this.#toggle(card) });
    this.#faces.set(card, face);
    return face;
  }
}

/**
 * Gives each card its row, and its offset from the middle of that row in steps.
 * @param {string[][]} groups @param {boolean} isNarrow
 */
function layOut(groups, isNarrow) {
  const cards = groups.flatMap((group, at) => group.map((card) => ({ card, gaps: at })));
  if (!isNarrow) return layOutRow(cards, 0);
  if (cards.length <= LONGEST_ROW) return layOutRow(cards, 0.5);
  // A combination stays in one row, if that leaves the rows about even.
  const half = Math.ceil(cards.length / 2);
  const between = [half, half - 1, half + 1].find((at) => cards[at]?.gaps !== cards[at - 1]?.gaps);
  const cut = between ?? half;
  return [...layOutRow(cards.slice(0, cut), 0), ...layOutRow(cards.slice(cut), 1)];
}

/** @param {{card: string, gaps: number}[]} cards @param {number} row */
function layOutRow(cards, row) {
  const gapsBefore = cards[0]?.gaps ?? 0;
  const span = cards.length - 1 + ((cards.at(-1)?.gaps ?? 0) - gapsBefore) * GROUP_GAP;
  return cards.map(({ card, gaps }, at) => {
    const offset = at + (gaps - gapsBefore) * GROUP_GAP - span / 2;
    return { card, row, offset, span: Math.max(span, 1) };
  });
}
