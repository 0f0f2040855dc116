import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../tienlen_service/web/js/board/hand-layout.js";

const INDEX_WIDTH = 0.4; // of a card's rank and suit

/** Groups of these sizes. A card's name is its group's number and its own. */
function groupsOf(sizes) {
  return sizes.map((size, group) => Array.from({ length: size }, (_, at) => `${group}.${at}`));
}

/** Every way to split so many cards into groups, largest first. */
function* partitions(cards, largest = cards) {
  if (!cards) yield [];
  for (let size = Math.min(cards, largest); size > 0; size--) {
    for (const rest of partitions(cards - size, size)) yield [size, ...rest];
  }
}

test("every hand fits, shows each rank and suit, and has its groups apart", () => {
  const screens = [
    [4.4, true],
    [8, false],
  ];
  for (const [room, mayWrap] of screens) {
    for (const sizes of [1, 2, 7, 8, 13].flatMap((cards) => [...partitions(cards)])) {
      const groups = groupsOf(sizes);
      const { scale, places } = layOut(groups, room, mayWrap);
      assert.deepEqual(
        places.map(({ card }) => card),
        groups.flat(),
      );
      assert.ok(scale > 0.7, `${sizes} is too small`);
      for (const [at, { card, row, offset }] of places.entries()) {
        assert.ok(Math.abs(offset) + scale / 2 <= room / 2 + 1e-9, `${sizes} is too wide`);
        const next = places[at + 1];
        if (next?.row !== row) continue;
        const group = groups.find((cards) => cards.includes(card));
        const isApart = group.length > 1 && !group.includes(next.card);
        const step = (next.offset - offset) / scale;
        assert.ok(isApart ? step > 1 : step > INDEX_WIDTH && step < 1, `${sizes} at ${card}`);
      }
    }
  }
});

test("two rows are even, unless that would split a combination", () => {
  const firstRow = (sizes) =>
    layOut(groupsOf(sizes), 4.6, true).places.filter(({ row }) => row === 0).length;
  assert.equal(firstRow(Array(13).fill(1)), 7);
  assert.equal(firstRow([5, 8]), 5);
  assert.equal(firstRow([12, 1]), 7);
});
