import { Dialog } from "./dialogs/dialog.js";
import { html } from "./dom.js";

const SECONDS_SHOWN = 4.5;

const standing = html("p", { class: "toast standing", role: "status" });
/** @type {HTMLElement | undefined} */
let passing;
let timer = 0;

/**
 * Shows a short message in place of the last one.
 * @param {string} text @param {boolean} isAlert False if a screen reader has been told already.
 */
export function toast(text, isAlert = true) {
  endToast();
  passing = html("p", { class: "toast", role: isAlert ? "alert" : undefined }, text);
  showOnTop(passing);
  timer = setTimeout(endToast, SECONDS_SHOWN * 1000);
}

function endToast() {
  clearTimeout(timer);
  passing?.remove();
  passing = undefined;
}

/** Shows a message until it is replaced by an empty one. @param {string} text */
export function standingToast(text) {
  standing.textContent = text;
  if (text) showOnTop(standing);
  else standing.remove();
}

Dialog.changes.addEventListener("change", () => {
  standingToast(standing.textContent ?? "");
  if (passing && !passing.isConnected) showOnTop(passing); // it was in a dialog that has closed
});

/** An open dialog covers the rest of the page, and hides it from screen readers. @param {Element} element */
function showOnTop(element) {
  (Dialog.top?.element ?? document.body).append(element);
}
