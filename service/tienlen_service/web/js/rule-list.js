// Reads a table's rules as the server writes them, such as ["count-cards", "red-two=40"].

/** The house rules that a form offers as a number of seats. */
export const SEAT_RULES = new Map([
  [2, "two-players"],
  [3, "three-players"],
]);

/** The name of the region's game that these rules are, or are a variant of. @param {string[]} rules */
export function regionOf(rules) {
  return rules.includes("northern") || rules.includes("follow-suit") ? "northern" : "standard";
}

/** The rules of a region's game, with the seats and the prices kept. @param {string[]} rules @param {string} region */
export function withRegion(rules, region) {
  const prices = rules.filter((written) => written.includes("="));
  return [SEAT_RULES.get(seatsIn(rules)) ?? [], region, prices].flat();
}

/** @param {string[]} rules */
export function seatsIn(rules) {
  return [...SEAT_RULES].find(([, name]) => rules.includes(name))?.[0] ?? 4;
}
