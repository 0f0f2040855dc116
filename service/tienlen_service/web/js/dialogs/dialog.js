import { CallError } from "../api.js";
import { button, fill, html, PRIMARY, roundButton } from "../dom.js";
import { capitalised, tr } from "../language.js";
import { waiting } from "../parts.js";
import { isHeld, KeyBurst, shield } from "../stray-input.js";

/** @import {Child} from "../dom.js" */

/** @type {Dialog[]} The lowest first. */
const open = [];

/** A modal dialog: a title, content that scrolls, and a row of buttons. It opens when made. */
export class Dialog {
  #content = html("div", { class: "content", tabindex: 0 });
  #footer = html("footer");
  #lifetime = new AbortController();
  #earlierKeys = new KeyBurst();
  /** It aborts as the dialog closes. */
  signal = this.#lifetime.signal;
  /** Whether the page opened it by itself. */
  isUnasked = false;

  /** It sends "change" whenever a dialog has opened or closed. */
  static changes = new EventTarget();

  /** The dialog that covers all the rest, if any is open. */
  static get top() {
    return open.at(-1);
  }

  static get count() {
    return open.length;
  }

  static closeAll() {
    while (open.length) Dialog.top?.close();
  }

  /** @param {string} title */
  constructor(title, className = "") {
    const close = roundButton(tr("Close"), "close", () => this.close());
    const header = html("header", {}, html("h2", {}, title), close);
    const attributes = { class: className, "aria-label": title, tabindex: -1 };
    this.element = html("dialog", attributes, header, this.#content, this.#footer);
    this.#listen();
    document.body.append(this.element);
    this.element.showModal();
    this.element.focus();
    open.push(this);
    Dialog.changes.dispatchEvent(new Event("change"));
  }

  #listen() {
    const { element } = this;
    for (const type of ["cancel", "close"]) element.addEventListener(type, () => this.close());
    // The backdrop closes it only once the tap is over, or the tap would land on what lies under.
    let isOnBackdrop = false;
    element.addEventListener("pointerdown", ({ target }) => {
      isOnBackdrop = target === element && !element.matches(".shielded");
    });
    element.addEventListener("click", ({ target }) => {
      if (isOnBackdrop && target === element) this.close();
    });
    element.addEventListener("keydown", (event) => {
      const presses = event.key === "Enter" || event.key === " ";
      if (presses && (this.#earlierKeys.absorbs() || (event.key === "Enter" && isHeld(event))))
        event.preventDefault();
    });
  }

  /** Ignores the taps and keys that were on their way to something else when it opened. */
  ignoreEarlierInput() {
    this.#earlierKeys.start();
    shield(this.element);
  }

  markAsUnasked() {
    this.isUnasked = true;
    this.ignoreEarlierInput();
  }

  /** @param {Child[]} children */
  show(...children) {
    fill(this.#content, ...children);
    return this;
  }

  /**
   * Shows a spinner, then what `load` gives, or why it failed.
   * @param {() => Promise<Child[]>} load
   * @param {string} slowNote Added to a wait that goes on for long.
   */
  async load(load, text = tr("Loading…"), slowNote = "") {
    const status = waiting(text, slowNote);
    this.show(status);
    try {
      const children = await load();
      if (this.#content.contains(status)) this.show(...children); // unless a later load has begun
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      const retry = button(tr("Try again"), () => this.load(load, text, slowNote));
      this.show(
        html("p", { role: "alert" }, capitalised(error.message)),
        error.isTemporary && retry,
      );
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
    source.addEventListener("change", update, { signal: this.signal });
    update();
    return this;
  }

  close() {
    if (!open.includes(this)) return;
    open.splice(open.indexOf(this), 1);
    this.element.close();
    this.element.remove();
    this.#lifetime.abort();
    Dialog.changes.dispatchEvent(new Event("change"));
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

/** It stays open until the action has succeeded. @param {string} label @param {string} explanation @param {() => unknown} action */
export function confirm(label, explanation, action) {
  const id = `question-${Dialog.count}`;
  const dialog = new Dialog(label).show(html("p", { id }, explanation));
  dialog.element.setAttribute("aria-describedby", id); // as the focus goes past it, to the answer
  dialog.ignoreEarlierInput(); // a double tap or Enter must not answer the question that it opens
  const agree = async () => {
    await action();
    dialog.close();
  };
  dialog.offer(
    button(tr("Cancel"), () => dialog.close()),
    button(label, agree, PRIMARY),
  );
}
