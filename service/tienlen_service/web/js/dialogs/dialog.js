import { CallError } from "../api.js";
import { button, fill, html, roundButton } from "../dom.js";
import { capitalised, tr } from "../language.js";

/** @import {Child} from "../dom.js" */

const LONG_SECONDS = 5;

/** A modal dialog: a title, content that scrolls, and a row of buttons. It opens when made. */
export class Dialog {
  #content = html("div", { class: "content", tabindex: 0 });
  #footer = html("footer");

  /** The element of the dialog that covers all the rest, if any is open. */
  static get top() {
    return [...document.querySelectorAll("dialog[open]")].at(-1);
  }

  /** @param {string} title */
  constructor(title, className = "") {
    const close = roundButton(tr("Close"), "close", () => this.close());
    const header = html("header", {}, html("h2", {}, title), close);
    const attributes = { class: className, "aria-label": title, tabindex: -1 };
    this.element = html("dialog", attributes, header, this.#content, this.#footer);
    this.element.addEventListener("close", () => this.element.remove());
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (target === this.element) this.close(); // the backdrop
    });
    document.body.append(this.element);
    this.element.showModal();
    this.element.focus();
  }

  /** @param {Child[]} children */
  show(...children) {
    fill(this.#content, ...children);
    return this;
  }

  /**
   * Shows a wait, then what `load` gives, or why it failed.
   * @param {() => Promise<Child[]>} load
   * @param {string} excuse Added to a wait that goes on for long.
   */
  async load(load, waiting = tr("Loading…"), excuse = "") {
    const status = html("p", { class: "waiting", role: "status" }, waiting);
    if (excuse) setTimeout(() => status.append(html("small", {}, excuse)), LONG_SECONDS * 1000);
    this.show(status);
    try {
      this.show(...(await load()));
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      this.show(html("p", { role: "alert" }, capitalised(error.message)));
    }
  }

  /** The primary button takes the focus, so that Enter presses it. @param {Child[]} buttons */
  offer(...buttons) {
    fill(this.#footer, ...buttons);
    this.#footer.querySelector(/** @type {"button"} */ (".primary"))?.focus();
    return this;
  }

  /** Calls `update` now, and at each "change" until the dialog closes. @param {EventTarget} source @param {() => unknown} update */
  follow(source, update) {
    source.addEventListener("change", update);
    this.element.addEventListener("close", () => source.removeEventListener("change", update));
    update();
    return this;
  }

  close() {
    this.element.close();
  }

  /** An action that closes the dialog first. @param {() => unknown} action */
  closing(action) {
    return () => {
      this.close();
      return action();
    };
  }
}

/** @param {string} heading @param {Child[]} children */
export function section(heading, ...children) {
  return html("section", { class: "stack" }, html("h3", {}, heading), ...children);
}

/** @param {string} label @param {string} explanation @param {() => unknown} action */
export function confirm(label, explanation, action) {
  const dialog = new Dialog(label).show(html("p", {}, explanation));
  dialog.offer(
    button(tr("Cancel"), () => dialog.close()),
    button(label, dialog.closing(action), { class: "primary" }),
  );
}
