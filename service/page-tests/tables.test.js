import assert from "node:assert/strict";
import { test } from "node:test";
import { clockOf, openFirst, stateOf } from "../tienlen_service/web/js/dialogs/table-summary.js";
import { statusOf } from "../tienlen_service/web/js/table/status.js";
import { dealTitle, lineUpAt, readView, takeSteps } from "../tienlen_service/web/js/view.js";

const [AN, ZOE] = [{ displayName: "An" }, { displayName: "Zoé" }];
const BOT = { displayName: "Lan", bot: "easy" };

function table(players, hosting, more) {
  return readView({ tableId: "t", phase: "PHASE_PLAYING", players, hosting, ...more });
}

test("listed tables say their state, and those with room come first", () => {
  const tables = [
    readView({ state: "over" }),
    readView({ state: "full" }),
    readView({ state: "closed" }),
    readView({ state: "open", hosting: { paused: true } }),
    readView({ state: "open", phase: "PHASE_WAITING" }),
  ];
  assert.deepEqual(
    openFirst(tables).map((listed) => [stateOf(listed), listed.hasRoom]),
    [
      ["Waiting for players · open to newcomers", true],
      ["Paused · open to newcomers", true],
      ["Under way · full", false],
      ["Under way · closed to newcomers", false],
      ["Finished", false],
    ],
  );
});

test("a hosted table with one player does not promise a newcomer its present clock", () => {
  const [rated, deal] = [{ kind: "rated", turnSeconds: 600 }, { number: "1" }];
  const later = "A clock once two people play";
  assert.equal(clockOf(table([AN, BOT], {}, { deal })), later);
  assert.equal(clockOf(table([AN, BOT], {}, { ...rated, deal })), later);
  assert.equal(clockOf(table([AN, ZOE], {}, { ...rated, deal })), "600 s a move");
  assert.equal(clockOf(table([AN, BOT], {}, rated)), "600 s a move"); // in the public list
  assert.equal(clockOf(table([AN, BOT], undefined, { deal })), "No clock");
});

test("each view gets the events that led to it, and later ones are kept", () => {
  const events = ["1", "2", "3", "4"].map((sequence) => ({ sequence }));
  const steps = takeSteps(events, [{ sequence: "2" }, { sequence: "3" }]);
  assert.deepEqual(
    steps.map((step) => step.events.length),
    [2, 1],
  );
  assert.deepEqual(events, [{ sequence: "4" }]);
});

test("the status says whom the player waits for, unless the connection is lost", () => {
  const playing = table([AN, ZOE], {}, { wait: { text: "Waiting for Zoé…" } });
  assert.equal(statusOf(playing, false).text, "Waiting for Zoé…");
  assert.match(statusOf(playing, true).text, /Connection lost/);
});

test("a past event keeps the players that it had", () => {
  const now = table([AN, BOT], {}, { seat: 0 });
  const then = lineUpAt({ names: ["Nguyễn Thị Bình", "Zoé"] }, now);
  assert.deepEqual(
    then.map(({ shortName, isMine, bot }) => [shortName, isMine, bot]),
    [
      ["Bình", false, ""],
      ["Zoé", false, ""],
    ],
  );
});

test("a hosted table counts the deals of its match, and not its redeals", () => {
  const deal = { number: "7" };
  assert.equal(dealTitle(table([], { currentDeal: 2, deals: 5 }, { deal })), "Deal 2/5");
  assert.equal(dealTitle(readView({ deal })), "Deal 7");
});
