// The part of a new table's form that sets its house rules and prices.

import { assign, fill, html } from "../dom.js";
import { tr } from "../language.js";
import { nameOf, priceIn, SEAT_RULES, withPrice, withRule } from "../rule-list.js";
import { labelled, toggle } from "./fields.js";
import { ruleSetButtons } from "./rule-sets.js";
import { ruleTitle, ruleTitles } from "./rules.js";

/** It sends "change" whenever its rules have changed. */
export class RuleFields extends EventTarget {
  /** @type {string[]} */
  rules = [];
  #inForce = html("p", { class: "box", role: "status" });
  #guide;
  #toggles;
  #prices;

  /** @param {Api.Response<"GetRules">} guide */
  constructor(guide) {
    super();
    const { houseRules = [], prices = [] } = guide;
    const seatRules = [...SEAT_RULES.values()];
    this.#guide = guide;
    this.#toggles = houseRules
      .filter(({ name = "" }) => !seatRules.includes(name))
      .map((rule) => {
        const onChange = (/** @type {boolean} */ on) => this.set(withRule(this.rules, rule, on));
        return { rule, field: toggle(ruleTitle(rule), false, onChange, rule.meaning) };
      });
    this.#prices = prices.map((price) => ({ price, field: this.#priceField(price) }));
    const sets = ruleSetButtons(
      () => this.rules,
      (rules) => this.set(rules),
    );
    this.element = html(
      "div",
      { class: "stack" },
      this.#inForce,
      sets,
      folded(tr("House rules"), this.#toggles),
      folded(tr("Prices"), this.#prices),
    );
  }

  /** Saved rules that this server does not know are left out. @param {string[]} rules */
  set(rules) {
    const { houseRules = [], prices = [] } = this.#guide;
    const known = [...houseRules, ...prices].map(({ name }) => name);
    this.rules = rules.filter((written) => known.includes(nameOf(written)));
    for (const { rule, field } of this.#toggles) {
      inputOf(field).checked = this.rules.includes(rule.name ?? "");
    }
    for (const { price, field } of this.#prices) {
      const input = inputOf(field);
      if (input !== document.activeElement) input.valueAsNumber = priceIn(this.rules, price);
    }
    const titles = this.rules.map(ruleTitles(this.#guide));
    fill(this.#inForce, titles.join(" · ") || tr("Standard rules"));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Api.Price} price */
  #priceField(price) {
    const { lowest = 0, highest, meaning = "" } = price;
    const limits = { min: lowest, max: highest, required: true };
    const input = html("input", { type: "number", inputmode: "numeric", ...limits });
    const oninput = () => {
      if (input.validity.valid) this.set(withPrice(this.rules, price, input.valueAsNumber));
    };
    const label = labelled(ruleTitle(price), meaning);
    return html("label", { class: "price row" }, label, assign(input, { oninput }));
  }
}

/** @param {HTMLElement} field */
function inputOf(field) {
  return /** @type {HTMLInputElement} */ (field.querySelector("input"));
}

/** @param {string} title @param {{field: HTMLElement}[]} rows */
function folded(title, rows) {
  const fields = html("div", { class: "columns" }, ...rows.map(({ field }) => field));
  return html("details", {}, html("summary", {}, title), fields);
}
