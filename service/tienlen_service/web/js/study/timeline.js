// The slider that moves through a deal, with a dot at each mistake.

import { assign, fill, html, roundButton } from "../dom.js";
import { tr } from "../language.js";

export class Timeline {
  #dots = html("div", { class: "dots" });
  #slider;
  #end;

  /** @param {number} end The last position. @param {(number: number) => unknown} onMove */
  constructor(end, onMove) {
    const slider = html("input", { type: "range", min: 1, max: end, "aria-label": tr("Moves") });
    this.#slider = assign(slider, { oninput: () => onMove(slider.valueAsNumber) });
    this.#end = end;
    this.element = html(
      "div",
      { class: "timeline" },
      roundButton(tr("Previous move"), "back", () => onMove(slider.valueAsNumber - 1)),
      html("div", { class: "track" }, slider, this.#dots),
      roundButton(tr("Next move"), "next", () => onMove(slider.valueAsNumber + 1)),
    );
  }

  get hasFocus() {
    return this.#slider === document.activeElement;
  }

  /** @param {number} number @param {string} text What a screen reader says of it. */
  show(number, text) {
    this.#slider.valueAsNumber = number;
    assign(this.#slider, { "aria-valuetext": text });
  }

  /** @param {number[]} numbers */
  mark(numbers) {
    const dots = numbers.map((number) => html("i", { "--at": (number - 1) / (this.#end - 1) }));
    fill(this.#dots, ...dots);
  }
}
