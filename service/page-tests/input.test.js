import assert from "node:assert/strict";
import { test } from "node:test";
import { Hints } from "../tienlen_service/web/js/board/hints.js";
import { addressOf, routeOf } from "../tienlen_service/web/js/router.js";
import { KeyBurst, shield } from "../tienlen_service/web/js/stray-input.js";

test("a burst of presses lasts until there is a pause", () => {
  const burst = new KeyBurst();
  assert.equal(burst.absorbs(5), false);
  burst.start(10);
  assert.deepEqual(
    [900, 1800, 2700, 4000].map((time) => burst.absorbs(time)),
    [true, true, true, false],
  );
});

test("a second shield takes the place of the first, so no tap is lost between their ends", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const classes = new Set();
  const classList = { add: (name) => classes.add(name), remove: (name) => classes.delete(name) };
  const element = Object.assign(new EventTarget(), { classList });
  shield(element);
  t.mock.timers.tick(300);
  shield(element);
  t.mock.timers.tick(300);
  assert.ok(classes.has("shielded"));
  t.mock.timers.tick(100);
  element.dispatchEvent(new Event("pointerdown"));
  assert.ok(!classes.has("shielded"));
});

test("an address gives its route back", () => {
  for (const route of [
    {},
    { table: "a&b", watch: false },
    { table: "t", watch: true },
    { fragment: { deals: "" } },
    { fragment: { share: "a=&b", move: "3" } },
  ]) {
    assert.deepEqual(routeOf(new URL(addressOf(route), "http://localhost/")), route);
  }
});

const TURN = { allowed: { hints: true }, legalMoves: [["3s"], ["4s"], []] };

test("hints go round, and the instant ones stand in for a search that fails", async () => {
  const hints = new Hints(async (search) => (search ? Promise.reject() : [[], ["4s"]]));
  hints.prepare(TURN);
  const shown = [await hints.next(), await hints.next(), await hints.next()];
  assert.deepEqual(
    shown.map(({ cards, number, total }) => `${number}/${total} ${cards}`),
    ["1/2 ", "2/2 4s", "1/2 "],
  );
});

test("a hint that arrives after its turn is dropped", async () => {
  const hints = new Hints(async () => [["3s"]]);
  hints.prepare(TURN);
  const late = hints.next();
  hints.prepare(TURN);
  assert.equal(await late, undefined);
});
