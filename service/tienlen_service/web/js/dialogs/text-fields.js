// The fields into which the player types.

import { html } from "../dom.js";
import { tr } from "../language.js";
import { latest } from "../storage.js";

/** Asks for the player's name. One that the server made up is only a placeholder. */
export function nameField() {
  const { name, madeUpName } = latest();
  const shown = { [name === madeUpName ? "placeholder" : "value"]: name };
  const field = textField(tr("Your name"), { maxlength: 32, autocomplete: "nickname", ...shown });
  // A name that was left as it stood must not undo a change made on another device.
  return { ...field, newName: () => (field.text() === shown.value ? "" : field.text()) };
}

/** @param {string} label @param {import("../dom.js").Attributes} attributes */
export function textField(label, attributes) {
  const input = html("input", { type: "text", ...attributes });
  const element = html("label", { class: "field" }, html("span", {}, label), input);
  return { element, input, text: () => input.value.trim() };
}
