// The player's language. `make translations` writes messages/*.json from the shared catalogues.

import { saved } from "./storage.js";
import { timeout } from "./timing.js";

const LOADING_SECONDS = 8;

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français", vi: "Tiếng Việt" };

export const wantedLanguage =
  [saved.language, ...navigator.languages]
    .map((tag) => tag.slice(0, 2))
    .find((code) => code in LANGUAGES) ?? "en";

/** It is English until another language's catalogue has loaded. */
export let language = "en";

export function languageName() {
  return LANGUAGES[language] ?? "";
}

/** @type {Record<string, string | string[]>} A message with a plural has a list of forms. */
const catalogue = {};

/** Returns whether the wanted language has loaded. @param {string} prefix For a part, as "study.". */
export async function loadMessages(prefix = "") {
  if (wantedLanguage === "en") return true;
  if (prefix && language !== wantedLanguage) return false;
  try {
    const signal = timeout(LOADING_SECONDS);
    const response = await fetch(`messages/${prefix}${wantedLanguage}.json`, { signal });
    if (!response.ok) return false;
    Object.assign(catalogue, await response.json());
  } catch {
    return false;
  }
  language = document.documentElement.lang = wantedLanguage;
  return true;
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

/** @param {number} milliseconds */
export function dateAndTime(milliseconds) {
  const day = /** @type {const} */ ({ day: "numeric", month: "short" });
  return new Date(milliseconds).toLocaleString(language, {
    ...day,
    hour: "numeric",
    minute: "2-digit",
  });
}

/** Joins those that are truthy into a line, such as "Rated · Deal 2". @param {unknown[]} facts */
export function joinFacts(facts) {
  return facts.filter(Boolean).join(" · ");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
