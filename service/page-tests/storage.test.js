import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseSaved } from "../tienlen_service/web/js/storage.js";

test("what release 1.1 stored is read whole", () => {
  const text = readFileSync(new URL("../../tests/web/storage-v1.json", import.meta.url), "utf8");
  const { seats, version, ...settings } = JSON.parse(text);
  const saved = parseSaved(text);
  assert.deepEqual([version, saved.version], [1, 2]);
  assert.deepEqual({ ...saved, ...settings }, saved);
  assert.deepEqual(saved.seats, [{ ...seats[0], profileId: "", visitedAt: 0 }]);
});

test("what release 1.2 stored is read whole", () => {
  const text = readFileSync(new URL("../../tests/web/storage-v2.json", import.meta.url), "utf8");
  const saved = parseSaved(text);
  assert.deepEqual(saved, { ...saved, ...JSON.parse(text) });
});

test("a damaged part does not take the rest with it", () => {
  const seats = [null, 3, { tableId: "t", token: "secret" }];
  const ruleSets = [{ name: "Ours", rules: "weak-quad" }, []];
  const saved = parseSaved(JSON.stringify({ name: "An", seats, ruleSets, form: { deals: "x" } }));
  assert.equal(saved.name, "An");
  assert.deepEqual(saved.seats, [
    { tableId: "t", requestId: "", token: "secret", profileId: "", visitedAt: 0 },
  ]);
  assert.deepEqual(saved.ruleSets, [{ name: "Ours", rules: [] }]);
  assert.equal(saved.form.deals, 0);
});
