// Where each card of the hand goes. Every length is in widths of a card.

const LONGEST_ROW = 7; // where two rows are allowed, a longer hand takes both
const LEAST_STEP = 0.44; // from one card to the next: it leaves the rank and the suit in sight
const MOST_STEP = 0.66;
const GAP = 0.14; // between groups
const SPLIT_COST = 0.7; // how much too wide a row may be before a combination is split instead

/** @typedef {{card: string, group: number, isLoose: boolean}} Slot */

/**
 * Gives each card its row and its offset from the middle. Groups stand apart, with the single
 * cards as the last of them. A scale under 1 shrinks cards that would not fit otherwise.
 * @param {string[][]} groups @param {number} room @param {boolean} mayWrap
 */
export function layOut(groups, room, mayWrap) {
  const combinations = groups.filter((group) => group.length > 1);
  const loose = groups.filter((group) => group.length === 1).flat();
  const slots = [...combinations, loose].flatMap((cards, group) =>
    cards.map((card) => ({ card, group, isLoose: cards === loose })),
  );
  const wraps = mayWrap && (slots.length > LONGEST_ROW || width(slots, LEAST_STEP) > room);
  const rows = wraps ? twoRows(slots, room) : [slots];
  const scale = Math.min(1, ...rows.map((row) => room / width(row, LEAST_STEP)));
  const step = Math.min(MOST_STEP, ...rows.map((row) => widestStep(row, room / scale)));
  const places = rows.flatMap((row, at) =>
    row.map(({ card }, index) => ({
      card,
      row: mayWrap && rows.length === 1 ? 0.5 : at,
      offset: (width(row.slice(0, index + 1), step) - (1 + width(row, step)) / 2) * scale,
    })),
  );
  return { scale, places };
}

/** @param {Slot[]} row @param {number} step */
function width(row, step) {
  const groups = new Set(row.map(({ group }) => group)).size;
  return groups + (groups - 1) * GAP + (row.length - groups) * step;
}

/** @param {Slot[]} row @param {number} room */
function widestStep(row, room) {
  const overlaps = width(row, 1) - width(row, 0);
  return overlaps ? (room - width(row, 0)) / overlaps : MOST_STEP;
}

/** Splits the hand. It prefers rows that fit, then unbroken combinations, then rows of equal width. @param {Slot[]} slots @param {number} room */
function twoRows(slots, room) {
  const choices = slots.map((slot, at) => {
    const rows = [slots.slice(0, at + 1), slots.slice(at + 1)].filter((row) => row.length);
    const widest = Math.max(...rows.map((row) => width(row, LEAST_STEP)));
    const isSplit = !slot.isLoose && slot.group === slots[at + 1]?.group;
    return { rows, cost: Math.max(widest, room) + (isSplit ? SPLIT_COST : 0) + widest / 100 };
  });
  return choices.reduce((best, choice) => (choice.cost <= best.cost ? choice : best)).rows;
}
