// The player's language. `make translations` writes messages/*.json from the shared catalogues.

import { saved } from "./storage.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français", vi: "Tiếng Việt" };

export const language =
  [saved.language, ...navigator.languages]
    .map((tag) => tag.slice(0, 2))
    .find((code) => code in LANGUAGES) ?? "en";

export const languageName = LANGUAGES[language] ?? "";

/** @type {Record<string, string | string[]>} A message with a plural has a list of forms. */
let catalogue = {};

export async function loadMessages() {
  document.documentElement.lang = language;
  if (language !== "en") catalogue = await (await fetch(`messages/${language}.json`)).json();
}

/** @typedef {Record<string, string | number>} Values */

/** @param {string} message @param {Values} values */
export function tr(message, values = {}) {
  return format(String(catalogue[message] ?? message), values);
}

/** @param {string} one @param {string} many @param {number} count @param {Values} values */
export function trn(one, many, count, values = {}) {
  const forms = [catalogue[one] ?? [one, many]].flat();
  const isSingular = new Intl.PluralRules(language).select(count) === "one";
  return format(forms.at(isSingular ? 0 : -1) ?? many, { count, ...values });
}

/** @param {string} text @param {Values} values */
function format(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} value */
export function amount(value, maximumFractionDigits = 0) {
  return value.toLocaleString(language, { maximumFractionDigits });
}

/** @param {number} value */
export function signed(value, maximumFractionDigits = 0) {
  return value
    .toLocaleString(language, { maximumFractionDigits, signDisplay: "exceptZero" })
    .replace("-", "−");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
