// The choices and switches of a form.

import { html } from "../dom.js";
import { tr } from "../language.js";

let groupsMade = 0;

/**
 * A row of options, of which one is chosen.
 * @template T
 * @param {string} legend @param {[T, string][]} options Each value, with its label.
 * @param {T} chosen @param {(value: T) => unknown} onChoose
 */
export function choice(legend, options, chosen, onChoose) {
  const name = `choice-${groupsMade++}`;
  const labels = options.map(([value, label]) => {
    const onchange = () => onChoose(value);
    const checked = value === chosen;
    const input = html("input", { type: "radio", name, value: `${value}`, checked, onchange });
    return html("label", {}, input, label);
  });
  const row = html("div", { class: "options" }, ...labels);
  return html("fieldset", {}, html("legend", {}, legend), row);
}

/** Marks an option of a `choice`, or none if it has no such value. @param {HTMLElement} field @param {unknown} value */
export function showChosen(field, value) {
  for (const input of field.querySelectorAll("input")) input.checked = input.value === `${value}`;
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} onChange */
export function toggle(label, checked, onChange, note = "") {
  const input = html("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return html("label", { class: "switch row" }, labelled(label, note), input);
}

/** A field's name, with a note under it. @param {string} label @param {string} note */
export function labelled(label, note) {
  const small = note && html("small", { class: "muted" }, note);
  return html("span", { class: "grow" }, label, small);
}

/** @returns {[string, string][]} */
export function levels() {
  return [
    ["easy", tr("Easy")],
    ["medium", tr("Medium")],
    ["hard", tr("Hard")],
    ["expert", tr("Expert")],
  ];
}

/** @param {string} level */
export function levelName(level) {
  return new Map(levels()).get(level) ?? level;
}

/** @param {string} chosen @param {(level: string) => unknown} onChoose */
export function levelChoice(chosen, onChoose) {
  return choice(tr("The bots' level"), levels(), chosen, onChoose);
}

/** @param {string} chosen @param {(region: string) => unknown} onChoose */
export function regionChoice(chosen, onChoose) {
  /** @type {[string, string][]} */
  const regions = [
    ["standard", tr("South")],
    ["northern", tr("North")],
  ];
  return choice(tr("Which game"), regions, chosen, onChoose);
}
