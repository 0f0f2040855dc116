import { Dialog } from "./dialogs/dialog.js";
import { html } from "./dom.js";

const SECONDS_SHOWN = 4.5;

/**
 * Shows a short message in place of the last one.
 * @param {string} text @param {boolean} isAlert False if a screen reader has been told already.
 */
export function toast(text, isAlert = true) {
  document.querySelector(".toast")?.remove();
  const element = html("p", { class: "toast", role: isAlert ? "alert" : undefined }, text);
  // An open dialog covers the rest of the page, and hides it from screen readers.
  (Dialog.top ?? document.body).append(element);
  setTimeout(() => element.remove(), SECONDS_SHOWN * 1000);
}
