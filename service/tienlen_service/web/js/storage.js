// What the browser keeps from one visit to the next: the player's settings, and their seats.

const KEY = "tienlen";
const MOST_SEATS = 200;

/**
 * @typedef {object} SavedSeat
 * @property {string} tableId
 * @property {string} requestId Saved before joining, so that a second try gets the same seat.
 * @property {string} token Empty until the server has given it.
 * @property {string} [profileId] Whose seat it is. A guest's has none, as in version 1.
 * @property {number} [visitedAt] In milliseconds. Version 1.1 did not store it.
 */

const defaults = {
  version: 2,
  /** The player's name, which is the profile's if there is one. */
  name: "",
  /** The name that the server made up for a profile that was given none. */
  madeUpName: "",
  profileId: "",
  /** Set only while a profile is being made. */
  profileRequestId: "",
  /** The profile whose owner has been offered a recovery link. */
  recoveryOfferedTo: "",
  language: "",
  sound: true,
  grouped: false,
  autopass: false,
  tutor: false,
  notify: false,
  level: "medium",
  /** A secret by which a server knows this browser again. It is empty until it is needed. */
  deviceId: "",
  /** The last table at which the player was alone with bots. */
  soloTable: "",
  /** The last table shared with other people. */
  sharedTable: "",
  /** The table that plays on from a past deal. */
  practiceTable: "",
  /** The last table of a day's deals. */
  dailyTable: "",
  /** @type {SavedSeat[]} The latest first. */
  seats: [],
  /** What the form for a new table last sent. */
  form: {
    /** @type {string[]} */
    rules: [],
    deals: 0,
    humans: 4,
    turnSeconds: 60,
    public: false,
    hints: false,
    admitsLatecomers: true,
  },
  /** @type {{name: string, rules: string[]}[]} Rules that the player has saved under a name. */
  ruleSets: [],
};

export const saved = read() ?? { ...defaults };

/** The settings in a stored text. What is missing or damaged has its default. @param {string} text */
export function parseSaved(text) {
  const stored = shapedLike(defaults, JSON.parse(text));
  const seats = stored.seats.map((seat) =>
    shapedLike({ tableId: "", requestId: "", token: "", profileId: "", visitedAt: 0 }, seat),
  );
  const ruleSets = stored.ruleSets.map((set) => shapedLike({ name: "", rules: [] }, set));
  const form = shapedLike(defaults.form, stored.form);
  for (const holder of [form, ...ruleSets]) holder.rules = holder.rules.map(String);
  return {
    ...stored,
    version: defaults.version, // version 2 only added fields
    form,
    seats: seats.filter(({ tableId }) => tableId),
    ruleSets: /** @type {typeof defaults.ruleSets} */ (ruleSets.filter(({ name }) => name)),
  };
}

/** @template {object} T @param {T} model @param {any} stored @returns {T} */
function shapedLike(model, stored) {
  const entries = Object.entries(model).map(([name, value]) => [
    name,
    stored?.[name]?.constructor === value.constructor ? stored[name] : value,
  ]);
  return Object.fromEntries(entries);
}

function read() {
  try {
    const text = localStorage.getItem(KEY);
    return text ? parseSaved(text) : undefined;
  } catch {
    return undefined; // The browser allows no storage, or what it holds is damaged.
  }
}

/** The settings with what other tabs have saved meanwhile. */
export function latest() {
  return Object.assign(saved, read());
}

/** @param {Partial<typeof defaults>} changes */
export function save(changes) {
  Object.assign(latest(), changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // Without storage the game goes on, for as long as the page is open.
  }
}

/** @param {string} tableId */
export function savedSeat(tableId) {
  return latest().seats.find((seat) => seat.tableId === tableId);
}

/** @param {SavedSeat} seat */
export function saveSeat(seat) {
  const others = latest().seats.filter(({ tableId }) => tableId !== seat.tableId);
  save({ seats: [seat, ...others].slice(0, MOST_SEATS) });
}

/** The seat keeps its place in the list. @param {string} tableId @param {Partial<SavedSeat>} changes */
export function updateSeat(tableId, changes) {
  const { seats } = latest();
  save({ seats: seats.map((seat) => (seat.tableId === tableId ? { ...seat, ...changes } : seat)) });
}

/** @param {string} tableId */
export function forgetSeat(tableId) {
  save({ seats: latest().seats.filter((seat) => seat.tableId !== tableId) });
}
