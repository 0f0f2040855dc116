import assert from "node:assert/strict";
import { test } from "node:test";
import * as edits from "../tienlen_service/web/js/dialogs/rule-edits.js";
import * as list from "../tienlen_service/web/js/rule-list.js";

test("a rule that is turned on drops those that it excludes", () => {
  const rule = { name: "count-cards", excludes: ["winner-takes-all"] };
  const rules = edits.withRule(["winner-takes-all", "card=5"], rule, true);
  assert.deepEqual(rules, ["card=5", "count-cards"]);
  assert.deepEqual(edits.withRule(rules, rule, false), ["card=5"]);
});

test("a price is listed only while it is not the standard one", () => {
  const price = { name: "last", standard: 20 };
  const rules = edits.withPrice(["last=5"], price, 0);
  assert.deepEqual(rules, ["last=0"]);
  assert.equal(edits.priceIn(rules, price), 0);
  assert.deepEqual(edits.withPrice(rules, price, 20), []);
  assert.equal(edits.priceIn([], price), 20);
});

test("the number of seats is a rule", () => {
  for (const seats of [2, 3, 4]) {
    assert.equal(list.seatsIn(edits.withSeats(["two-players", "weak-quad"], seats)), seats);
  }
  assert.deepEqual(edits.withSeats(["two-players", "weak-quad"], 4), ["weak-quad"]);
});

test("a region's game keeps the seats and the prices, and is named as one", () => {
  const presets = [{ name: "standard" }, { name: "northern", houseRules: ["a", "follow-suit"] }];
  const choose = (rules, region) => edits.expanded(list.withRegion(rules, region), presets);
  const north = choose(["two-players", "chain-refund", "quad=5"], "northern");
  assert.deepEqual(north, ["two-players", "a", "follow-suit", "quad=5"]);
  assert.equal(list.regionOf(north), "northern");
  assert.deepEqual(edits.abridged(north, presets), ["northern", "two-players", "quad=5"]);
  assert.deepEqual(edits.abridged(["a"], presets), ["a"]);
  assert.deepEqual(choose(north, "standard"), ["two-players", "quad=5"]);
});
