// What the browser keeps from one visit to the next: the player's settings, and their seats.

const KEY = "tienlen";
const MOST_SEATS = 20;

/**
 * @typedef {object} SavedSeat
 * @property {string} tableId
 * @property {string} requestId Saved before joining, so that a second try gets the same seat.
 * @property {string} token Empty until the server has given it.
 */

const defaults = {
  version: 1,
  name: "",
  language: "",
  sound: true,
  grouped: false,
  level: "medium",
  /** The table at which the player is alone with bots. */
  soloTable: "",
  /** The last table shared with other people. */
  sharedTable: "",
  /** @type {SavedSeat[]} The latest first. */
  seats: [],
};

export const saved = { ...defaults, ...read() };

/** @returns {Partial<typeof defaults>} */
function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const known = Object.entries(defaults).filter(
      ([name, value]) => stored[name]?.constructor === value.constructor,
    );
    return Object.fromEntries(known.map(([name]) => [name, stored[name]]));
  } catch {
    return {}; // The browser allows no storage, or what it holds is damaged.
  }
}

/** What another tab has saved meanwhile is kept. @param {Partial<typeof defaults>} changes */
export function save(changes) {
  Object.assign(saved, read(), changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // Without storage the game goes on, for as long as the page is open.
  }
}

/** @param {string} tableId */
export function savedSeat(tableId) {
  return seats().find((seat) => seat.tableId === tableId);
}

/** @param {SavedSeat} seat */
export function saveSeat(seat) {
  const others = seats().filter(({ tableId }) => tableId !== seat.tableId);
  const isSolo = (/** @type {SavedSeat} */ { tableId }) => tableId === saved.soloTable;
  save({ seats: [seat, ...others].filter((kept, at) => at < MOST_SEATS || isSolo(kept)) });
}

/** @param {string} tableId */
export function forgetSeat(tableId) {
  save({ seats: seats().filter((seat) => seat.tableId !== tableId) });
}

function seats() {
  return read().seats ?? saved.seats;
}
