// The part of a new table's form that sets its house rules and prices.

import { assign, fill, html } from "../dom.js";
import { tr } from "../language.js";
import { regionOf, SEAT_RULES, withRegion } from "../rule-list.js";
import { labelled, regionChoice, showChosen, toggle } from "./fields.js";
import { expanded, nameOf, priceIn, without, withPrice, withRule } from "./rule-edits.js";
import { ruleSetButtons } from "./rule-sets.js";
import { fetchGuide, ruleTitle, ruleTitles } from "./rules.js";

/** It sends "change" whenever its rules have changed. */
export class RuleFields extends EventTarget {
  /** @type {string[]} */
  rules = [];
  #regions = regionChoice("", (region) => this.set(withRegion(this.rules, region)));
  #regionNote = html("p", { class: "muted" });
  /** The choice of South or North, which goes first in the form. */
  region = html("div", { class: "stack" }, this.#regions, this.#regionNote);
  #inForce = html("p", { role: "status" });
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
        const flip = (/** @type {boolean} */ on) => this.set(withRule(this.rules, rule, on));
        return { rule, field: toggle(ruleTitle(rule), false, flip, rule.meaning) };
      });
    this.#prices = prices.map((price) => ({ price, field: this.#priceField(price) }));
    this.element = html(
      "div",
      { class: "stack" },
      html("div", { class: "box stack" }, this.#inForce, ruleSetButtons(this)),
      folded(tr("House rules"), this.#toggles),
      folded(tr("Prices"), this.#prices),
    );
  }

  /** Saved rules that this server does not know are left out. @param {string[]} rules */
  set(rules) {
    const { houseRules = [], prices = [], presets = [] } = this.#guide;
    const known = [...houseRules, ...prices].map(({ name }) => name);
    this.rules = expanded(rules, presets).filter((rule) => known.includes(nameOf(rule)));
    const region = regionOf(this.rules);
    showChosen(this.#regions, region);
    fill(this.#regionNote, presets.find(({ name }) => name === region)?.meaning);
    for (const { rule, field } of this.#toggles) {
      inputOf(field).checked = this.rules.includes(rule.name ?? "");
    }
    for (const { price, field } of this.#prices) {
      const input = inputOf(field);
      if (input !== document.activeElement) input.valueAsNumber = priceIn(this.rules, price);
    }
    this.#showInForce();
    this.dispatchEvent(new Event("change"));
  }

  /** Hides the prices that these rules never charge, and quotes the others in each rule's note. */
  async #showInForce() {
    const { rules } = this;
    const titles = ruleTitles(this.#guide);
    fill(this.#inForce, titles(rules));
    const { houseRules = [], prices = [] } = await fetchGuide(rules);
    if (rules !== this.rules) return;
    const idle = prices.filter(({ applies }) => !applies).map(({ name }) => name);
    fill(this.#inForce, titles(without(rules, idle)));
    for (const { price, field } of this.#prices) {
      field.hidden = inputOf(field).disabled = idle.includes(price.name);
    }
    for (const { rule, field } of this.#toggles) {
      const { meaning = "" } = houseRules.find(({ name }) => name === rule.name) ?? rule;
      field.querySelector("small")?.replaceChildren(meaning);
    }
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
