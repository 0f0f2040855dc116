// The frame of a part's screen: a heading with the way back, and what the screen has loaded.

import { CallError } from "./api.js";
import { labelled } from "./dialogs/fields.js";
import { netCoins } from "./dialogs/ranking.js";
import { button, fill, html, icon, roundButton, svg } from "./dom.js";
import { amount, capitalised, language, tr } from "./language.js";
import { waiting } from "./parts.js";
import { back } from "./router.js";
import { onAbort } from "./timing.js";

/** @import {Child} from "./dom.js" */

/** The icons that only the parts use, as strokes in a square of 24. */
const ICONS = {
  next: "m9 5 7 7-7 7",
  check: "m4 13 5 5L20 6",
  target: "M12 3a9 9 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M12 12h.01",
  history: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
  file: "M6 3h8l5 5v13H6Zm8 0v5h5M9 13h7m-7 4h7",
  device: "M7 3h10v18H7Zm4 15h2",
  key: "M8 12a4 4 0 1 0 .01 0M11 13l9-9m-3 3 3 3",
  pen: "m4 20 1-5L16 4l4 4L9 19Z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  calendar: "M4 6h16v14H4Zm0 5h16M8 3v4m8-4v4",
  more: "M12 5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M12 18a.5.5 0 1 0 .01 0",
};
document
  .querySelector(".sprites defs")
  ?.append(...Object.entries(ICONS).map(([id, d]) => svg("path", { id, d })));

export class Page {
  content = html("div", { class: "sheet" });
  scroller = html("div", { class: "scroller", tabindex: 0 }, this.content);
  footer = html("footer");
  #signal;
  /** How many loads have begun. Only the last is shown. */
  #loads = 0;

  /** @param {string} title @param {AbortSignal} signal Ends the screen. */
  constructor(title, signal) {
    this.#signal = signal;
    const header = html("header", {}, backButton(), html("h1", {}, title));
    this.element = html(
      "main",
      { class: "page", tabindex: -1 },
      header,
      this.scroller,
      this.footer,
    );
    document.title = `${title} · Tiến lên`;
    onAbort(signal, () => {
      document.title = "Tiến lên";
    });
    queueMicrotask(() => this.element.focus()); // it is in the page by then
  }

  /** @param {Child[]} children */
  show(...children) {
    fill(this.content, ...children);
    return this;
  }

  /**
   * Shows a spinner, and then has `show` draw what `load` gives, or says why that failed.
   * @template T @param {() => Promise<T>} load @param {(loaded: T) => unknown} show
   * @param {string} slowNote Added to a wait that goes on for long.
   */
  load(load, show, slowNote = "") {
    const status = waiting(tr("Loading…"), slowNote);
    const explain = (/** @type {unknown} */ error) => {
      if (!(error instanceof CallError)) throw error;
      const retry =
        error.isTemporary && button(tr("Try again"), () => this.load(load, show, slowNote));
      const cause = html("p", { role: "alert" }, capitalised(error.message));
      this.show(html("div", { class: "empty" }, cause, retry));
    };
    const turn = ++this.#loads;
    const isWanted = () => turn === this.#loads && !this.#signal.aborted;
    load().then(
      (loaded) => isWanted() && show(loaded),
      (error) => isWanted() && explain(error),
    );
    return this.show(status);
  }
}

export function backButton() {
  return roundButton(tr("Back"), "back", back);
}

/** What a screen shows while it has nothing to list. @param {string} text @param {Child[]} children */
export function emptyState(text, ...children) {
  return html("div", { class: "empty" }, html("p", {}, text), ...children);
}

/** @param {string} heading @param {Child[]} children */
export function panel(heading, ...children) {
  return html("section", { class: "panel stack" }, html("h2", {}, heading), ...children);
}

/** The large, centred panel at the top of a screen. @param {Child[]} children */
export function hero(...children) {
  return html("section", { class: "panel hero stack" }, ...children);
}

/** @param {string} text */
export function headline(text) {
  return html("h2", { class: "headline" }, text);
}

/** @param {string} text */
export function note(text) {
  return html("p", { class: "muted" }, text);
}

/** Numbers with their names under them. @param {[string, Node | string][]} figures */
export function tiles(figures) {
  const items = figures.map(([name, value]) =>
    html("div", { class: "box" }, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("dl", { class: "figures-row" }, ...items);
}

/** The main figures of one deal or more. @param {Api.Tally} total */
export function totalTiles({ deals = "0", net = "0", places = [] }) {
  return tiles([
    [tr("Deals"), amount(Number(deals))],
    [tr("Coins"), netCoins(Number(net))],
    [tr("Deals won"), percent(Number(places[0] ?? 0) / Number(deals))],
  ]);
}

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(language, { style: "percent" });
}

/** A button that leads to another screen. @param {string} iconName @param {string} name @param {string} note @param {() => unknown} open @param {Child} badge */
export function entry(iconName, name, note, open, badge = "") {
  const element = button("", open, { icon: iconName, class: "entry row" });
  element.append(labelled(name, note), badge || "", icon("next"));
  return element;
}
