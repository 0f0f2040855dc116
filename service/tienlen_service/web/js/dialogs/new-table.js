// Opens a table: its seats, level, length, house rules and prices.

import { call } from "../api.js";
import { assign, button, html } from "../dom.js";
import { tr } from "../language.js";
import { createTable } from "../seating.js";
import { saved } from "../storage.js";
import { Dialog } from "./dialog.js";
import {
  choice,
  hostToggles,
  labelled,
  lengthChoice,
  levelChoice,
  nameField,
  toggle,
} from "./fields.js";
import { ruleTitle } from "./rules.js";

/** The house rules that the form offers as a number of seats. */
const SEAT_RULES = new Map([
  [2, "two-players"],
  [3, "three-players"],
]);

/** @param {import("../main.js").EnterTable} enterTable @param {number} humans 1 for a game against bots. */
export function openNewTable(enterTable, humans) {
  const isShared = humans > 1;
  const dialog = new Dialog(isShared ? tr("A table for friends") : tr("New game"), "wide");
  /** @type {Api.Request<"CreateTable">} */
  const settings = { level: saved.level, deals: 0, admitsLatecomers: true };
  const set = (/** @type {Api.Request<"CreateTable">} */ changes) =>
    Object.assign(settings, changes);
  let seats = 4;
  /** @type {Map<string, string>} By the name of a rule or a price: how the request writes it. */
  const rules = new Map();
  const form = html("form", { class: "stack", onsubmit: (event) => event.preventDefault() });

  const open = async () => {
    if (!form.checkValidity()) {
      form.querySelector(":invalid")?.closest("details")?.setAttribute("open", "");
      return form.reportValidity();
    }
    const start = { rules: [SEAT_RULES.get(seats) ?? [], ...rules.values()].flat() };
    const tableId = await createTable({ ...settings, start, humans: Math.min(humans, seats) });
    dialog.close();
    return enterTable(tableId, { isNew: true });
  };

  const counts = [2, 3, 4].map((count) => /** @type {[number, string]} */ ([count, `${count}`]));
  const people = choice(tr("People"), counts, humans, (count) => {
    humans = count;
  });
  const seatsChoice = choice(tr("Seats"), counts, seats, (count) => {
    seats = count;
    for (const [at, input] of people.querySelectorAll("input").entries()) {
      input.disabled = at + 2 > seats;
      if (isShared && at + 2 === Math.min(humans, seats)) input.checked = true;
    }
  });
  const clocks = [15, 30, 60, 120].map(
    (seconds) => /** @type {[number, string]} */ ([seconds, tr("{seconds} s", { seconds })]),
  );
  const basics = [
    isShared && nameField(),
    html("div", { class: "row" }, seatsChoice, isShared && people),
    levelChoice(saved.level, (level) => set({ level })),
    lengthChoice(0, (deals) => set({ deals })),
    isShared && choice(tr("Time for a move"), clocks, 60, (turnSeconds) => set({ turnSeconds })),
  ];
  const switches = [
    toggle(
      tr("Public table"),
      false,
      (on) => set({ public: on }),
      tr("Anyone on this server can find it."),
    ),
    ...hostToggles(settings, set),
  ];

  dialog.load(async () => {
    const { houseRules = [], prices = [] } = await call("GetRules", {}, { attempts: 3 });
    const offered = houseRules.filter(({ name = "" }) => ![...SEAT_RULES.values()].includes(name));
    form.append(
      html("div", { class: "columns" }, ...basics, ...(isShared ? switches : [])),
      folded(tr("House rules"), houseRuleToggles(offered, rules)),
      folded(
        tr("Prices"),
        prices.map((price) => priceField(price, rules)),
      ),
    );
    dialog.offer(
      button(isShared ? tr("Open the table") : tr("Play now"), open, { class: "primary" }),
    );
    return [form];
  });
}

/** @param {string} title @param {HTMLElement[]} fields */
function folded(title, fields) {
  return html(
    "details",
    {},
    html("summary", {}, title),
    html("div", { class: "columns" }, ...fields),
  );
}

/** Turning a rule on turns off those that it excludes. @param {Api.HouseRule[]} houseRules @param {Map<string, string>} chosen */
function houseRuleToggles(houseRules, chosen) {
  const toggles = houseRules.map((rule) => {
    const { name = "", excludes = [], meaning } = rule;
    const onChange = (/** @type {boolean} */ on) => {
      if (on) chosen.set(name, name);
      for (const dropped of on ? excludes : [name]) chosen.delete(dropped);
      for (const [at, other] of houseRules.entries()) {
        const input = toggles[at]?.querySelector("input");
        if (input) input.checked = chosen.has(other.name ?? "");
      }
    };
    return toggle(ruleTitle(rule), false, onChange, meaning);
  });
  return toggles;
}

/** @param {Api.Price} price @param {Map<string, string>} chosen */
function priceField(price, chosen) {
  const { name = "", standard = 0, lowest = 0, highest, meaning = "" } = price;
  const limits = { min: lowest, max: highest, required: true };
  const input = html("input", { type: "number", inputmode: "numeric", value: standard, ...limits });
  assign(input, { oninput: () => chosen.set(name, `${name}=${input.valueAsNumber}`) });
  return html("label", { class: "price row" }, labelled(ruleTitle(price), meaning), input);
}
