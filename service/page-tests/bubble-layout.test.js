import assert from "node:assert/strict";
import { test } from "node:test";
import { findRoom } from "../tienlen_service/web/js/board/bubble-layout.js";

const SCREEN = { width: 320, height: 500 };
const SIZE = { width: 100, height: 30 };
const SPEAKER = { x: 260, y: 100, width: 60, height: 60 };

test("a bubble goes under its speaker, and stays on the screen", () => {
  assert.deepEqual(findRoom(SIZE, SPEAKER, [], SCREEN), { x: 214, y: 166, ...SIZE });
});

test("it moves out of the way of cards", () => {
  const cards = { x: 0, y: 161, width: 320, height: 300 };
  assert.equal(findRoom(SIZE, SPEAKER, [cards], SCREEN).y, 64);
});

test("a full screen has no room", () => {
  assert.equal(findRoom(SIZE, SPEAKER, [{ x: 0, y: 0, ...SCREEN }], SCREEN), undefined);
});
