// The whole deck as a grid, with a column for each rank.

import { cardChips } from "../cards.js";
import { html } from "../dom.js";

const RANKS = "3 4 5 6 7 8 9 10 J Q K A 2".split(" ");
const SUITS = [..."scdh"];

export const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

/** @param {string} label @param {(card: string, chip: HTMLElement) => HTMLElement} cell */
export function deckGrid(label, cell) {
  const columns = RANKS.map((rank) =>
    html("div", {}, ...SUITS.map((suit) => cell(rank + suit, cardChips([rank + suit])))),
  );
  const grid = html("div", { class: "deck", role: "group", "aria-label": label }, ...columns);
  roveFocus(grid);
  return grid;
}

/** Makes a grid's buttons one stop for Tab, and has the arrows move among them. @param {HTMLElement} grid */
function roveFocus(grid) {
  const buttons = [...grid.querySelectorAll("button")];
  const steps = new Map([
    ["ArrowUp", -1],
    ["ArrowDown", 1],
    ["ArrowLeft", -SUITS.length],
    ["ArrowRight", SUITS.length],
  ]);
  const stopAt = (/** @type {unknown} */ stop) => {
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  stopAt(buttons[0]);
  grid.addEventListener("focusin", ({ target }) => stopAt(target));
  grid.addEventListener("keydown", (event) => {
    const step = steps.get(event.key);
    if (!step) return;
    event.preventDefault();
    const at = buttons.findIndex(({ tabIndex }) => tabIndex === 0);
    buttons.at((at + step) % buttons.length)?.focus();
  });
}
