// The changes that a form makes to a list of rules.

import { SEAT_RULES } from "../rule-list.js";

/** Puts each preset's house rules in the place of its name. @param {string[]} rules @param {Api.Preset[]} presets */
export function expanded(rules, presets) {
  const expand = (/** @type {string} */ written) => {
    const preset = presets.find(({ name }) => name === written);
    return preset ? (preset.houseRules ?? []) : [written];
  };
  return [...new Set(rules.flatMap(expand))];
}

/** Puts a preset's name in the place of its house rules, if all are there. @param {string[]} rules @param {Api.Preset[]} presets */
export function abridged(rules, presets) {
  const preset = presets.find(
    ({ houseRules = [] }) => houseRules.length && houseRules.every((name) => rules.includes(name)),
  );
  return preset ? [preset.name ?? "", ...without(rules, preset.houseRules ?? [])] : rules;
}

/** @param {string} written */
export function nameOf(written) {
  return written.split("=")[0] ?? "";
}

/** @param {string[]} rules @param {(string | undefined)[]} names */
export function without(rules, names) {
  return rules.filter((written) => !names.includes(nameOf(written)));
}

/** Turning a rule on turns off those that it excludes. @param {string[]} rules @param {Api.HouseRule} rule @param {boolean} isOn */
export function withRule(rules, { name = "", excludes = [] }, isOn) {
  return isOn ? [...without(rules, [name, ...excludes]), name] : without(rules, [name]);
}

/** @param {string[]} rules @param {Api.Price} price */
export function priceIn(rules, { name, standard = 0 }) {
  return Number(rules.find((written) => nameOf(written) === name)?.split("=")[1] ?? standard);
}

/** @param {string[]} rules @param {Api.Price} price @param {number} coins */
export function withPrice(rules, { name, standard = 0 }, coins) {
  const others = without(rules, [name]);
  return coins === standard ? others : [...others, `${name}=${coins}`];
}

/** @param {string[]} rules @param {number} seats */
export function withSeats(rules, seats) {
  return [SEAT_RULES.get(seats) ?? [], without(rules, [...SEAT_RULES.values()])].flat();
}
