import { BRIEFLY, call } from "../api.js";
import { cardRow } from "../cards.js";
import { button, html } from "../dom.js";
import { amount, capitalised, language, tr } from "../language.js";
import { Dialog, section } from "./dialog.js";
import { regionChoice } from "./fields.js";
import { abridged } from "./rule-edits.js";
import { askToSaveRules } from "./rule-sets.js";

/** A rule's or a price's title, and what Vietnamese players call it. @param {Api.HouseRule} rule */
export function ruleTitle({ title = "", vietnamese }) {
  return vietnamese && language !== "vi" ? `${title} (${vietnamese})` : title;
}

/** @param {Api.Price} price @param {number} coins */
function priceTitle(price, coins) {
  return `${ruleTitle(price)}: ${amount(coins)}`;
}

/** The server's guide to the game, with these rules in force. @param {string[]} [rules] */
export function fetchGuide(rules) {
  return call("GetRules", { rules }, BRIEFLY);
}

export async function loadRuleTitles() {
  return ruleTitles(await fetchGuide());
}

/**
 * Gives a function that words rules as a view writes them, such as `count-cards` or `red-two=40`.
 * @param {Api.Response<"GetRules">} guide
 */
export function ruleTitles({ houseRules = [], prices = [], presets = [] }) {
  const titleOf = (/** @type {string} */ written) => {
    const [name, coins] = written.split("=");
    const rule = [...presets, ...houseRules, ...prices].find((rule) => rule.name === name);
    if (!rule) return written;
    return coins ? priceTitle(rule, Number(coins)) : ruleTitle(rule);
  };
  return (/** @type {string[]} */ rules) =>
    abridged(rules, presets).map(titleOf).join(" · ") || tr("Standard rules");
}

/** @param {string[]} rules Those in force at a table. */
export function openRules(rules) {
  const dialog = new Dialog(tr("Rules and tips"), "wide");
  dialog.offer(rules.length && button(tr("Save these rules"), () => askToSaveRules(rules)));
  dialog.load(() => explain(rules));
}

/** Away from a table, the reader chooses the game. @param {string} region */
export function openRegionalRules(region) {
  const dialog = new Dialog(tr("Rules and tips"), "wide");
  const show = (/** @type {string} */ name) => dialog.load(() => explain([name]));
  dialog.offer(regionChoice(region, show));
  show(region);
}

/** @param {string[]} rules */
async function explain(rules) {
  const guide = await fetchGuide(rules);
  const { lessons = [], topics = [], houseRules = [], prices = [], tips = [] } = guide;
  const changes = [
    ...houseRules
      .filter((rule) => rule.inForce)
      .map((rule) => entry(ruleTitle(rule), rule.meaning)),
    ...prices
      .filter((price) => price.inForce && price.applies)
      .map((price) => entry(priceTitle(price, price.coins ?? 0), price.meaning)),
  ];
  const advice = tips.map((tip) => html("li", { class: "box" }, tip));
  return [
    html("p", {}, tr("Be the first to play all your cards.")),
    ...lessons.map(({ title = "", examples = [] }) =>
      section(title, html("ul", { class: "examples" }, ...examples.map(picture))),
    ),
    changes.length > 0 &&
      section(tr("House rules in force"), html("dl", { class: "columns box" }, ...changes)),
    html("dl", { class: "columns" }, ...topics.map(({ title = "", text }) => entry(title, text))),
    section(tr("Tips"), html("ul", { class: "columns" }, ...advice)),
    matchMedia("(hover: hover)").matches && section(tr("Keys"), keys()),
  ];
}

/** @param {Api.Example} example */
function picture({ cards = [], text = "", table, refused }) {
  if (!table) return html("li", { class: "box" }, cardRow(cards), capitalised(text));
  const verdict = html("b", { class: refused ? "loss" : "gain" }, text);
  return html("li", { class: "box answer" }, cardRow(cards), verdict, cardRow(table));
}

/** @param {string} term @param {string | undefined} meaning */
function entry(term, meaning) {
  return html("div", {}, html("dt", {}, term), html("dd", {}, meaning));
}

function keys() {
  return keyList([
    ["← →", tr("Choose a card")],
    [tr("Space"), tr("Raise or lower it")],
    [tr("Enter"), tr("Play")],
    ["B", tr("Pass")],
    ["G", tr("Hint")],
    ["Y", tr("Why?")],
    ["C", tr("Cards played")],
    ["X", tr("Sort")],
    [tr("Esc"), tr("Lower all cards")],
    ["T", tr("Talk")],
  ]);
}

/** @param {string[][]} meanings Each key, with what it does. */
export function keyList(meanings) {
  const items = meanings.map(([key, meaning]) =>
    html("li", {}, html("kbd", {}, key), ` ${meaning}`),
  );
  return html("ul", { class: "tiles keys" }, ...items);
}
