import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "../tienlen_service/web/js/study/position.js";
import { splitAtCards } from "../tienlen_service/web/js/study/prose.js";
import { nextAmong, Replay } from "../tienlen_service/web/js/study/replay.js";

const play = (seat, ...cards) => ({ play: { seat, cards } });
const legalMoves = [{ pass: {} }];
const replay = new Replay({
  players: [{ displayName: "An" }, { displayName: "Lan", bot: "hard" }],
  steps: [
    { events: [{ deal: {} }], deal: { turn: 0, lowestOpens: true, legalMoves } },
    { events: [play(0, "3s")], deal: { turn: 1, lowestOpens: true } },
    { events: [play(1, "4s")], deal: { turn: 0, legalMoves } },
    { events: [{ pass: { seat: 0 } }, { round: { leader: 1 } }], deal: { turn: 1 } },
    { events: [play(1, "5s", "5c"), { dealEnd: {} }], deal: {} },
  ],
});

test("a position is the one before the move of its number", () => {
  assert.deepEqual(replay.ownTurns, [1, 3]);
  assert.deepEqual([replay.playedAt(1), replay.playedAt(3)], [["3s"], []]);
  const tables = [1, 2, 5].map((number) => replay.tableAt(number));
  assert.deepEqual(
    tables.map(({ opensWithLowest, isDealOver }) => [opensWithLowest, isDealOver]),
    [
      [true, false],
      [false, false],
      [false, true],
    ],
  );
});

test("the pile holds only the plays of the round in progress", () => {
  assert.deepEqual(
    [1, 3, 4, 5].map((number) => replay.roundAt(number).length),
    [0, 2, 0, 1],
  );
});

test("any move in an address gives a position", () => {
  const wanted = [undefined, "x", "-4", "2.7", "3", "1e99"];
  assert.deepEqual(
    wanted.map((move) => replay.clamp(move)),
    [1, 1, 1, 2, 3, 5],
  );
});

test("the next mistake goes round", () => {
  assert.deepEqual(
    [1, 4, 9].map((number) => nextAmong([4, 9], number)),
    [4, 9, 4],
  );
  assert.equal(nextAmong([], 1), undefined);
});

test("a card is in one place at most, and a second tap takes it out", () => {
  const position = new Position({ hand: "Kd 3s" });
  position.toggle("Kd", "beat");
  position.toggle("3s", "hand");
  assert.deepEqual([position.cardsIn("hand"), position.cardsIn("beat")], [[], ["Kd"]]);
});

test("a position comes back from its address", () => {
  const fields = { hand: "3s 10h", beat: "8d", gone: "2h", counts: "1 7 0", by: "2", passed: "1" };
  assert.deepEqual(new Position(fields).fields, fields);
});

test("what a position does not use, or cannot read, is not sent", () => {
  const fields = { hand: "3s 1x", counts: "99 x", by: "3", passed: "1 2", rules: "three-players" };
  const { hand, counts, by, passed } = new Position(fields).remembered;
  assert.deepEqual([hand, counts, by, passed], [["3s"], [13, 0], undefined, []]);
  assert.equal(new Position({ beat: "8d", counts: "4 4 0" }).owner, 2);
});

test("a sentence is split at its cards, and loses nothing", () => {
  assert.deepEqual(splitAtCards("Keep 10♥, not a 2 or ♠."), [
    { card: "", text: "Keep " },
    { card: "10h", text: "," },
    { card: "", text: " not a 2 or ♠." },
  ]);
});
