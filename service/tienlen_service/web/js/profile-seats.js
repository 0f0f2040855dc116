// Keeps the seats saved in this browser in step with those that the server lists for its profile.

import { CallError, call, QUIETLY } from "./api.js";
import { forgetSeat, latest, save, savedSeat, updateSeat } from "./storage.js";
import { readView } from "./view.js";

/** @import {Table} from "./view.js" */

/** Makes a seat that was taken as a guest the profile's. @param {string} tableId */
export async function claimSeat(tableId) {
  const [{ profileId }, seat] = [latest(), savedSeat(tableId)];
  if (!profileId || !seat?.token || seat.profileId) return;
  try {
    const { token = "" } = await call("ClaimSeat", { tableId }, { ...QUIETLY, token: seat.token });
    updateSeat(tableId, { token, profileId });
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    if (error.reason === "no_such_table") forgetSeat(tableId); // any other failure is retried later
  }
}

export async function claimSeats() {
  for (const { tableId } of latest().seats) await claimSeat(tableId);
}

/** Learns where the profile's other devices have sat down. */
export async function syncSeats() {
  await claimSeats();
  const { profileId, seats } = latest();
  const { views = [], changed = [] } = await call("ListSeats", {}, QUIETLY);
  const news = views
    .map((view, at) => ({ table: readView(view), changedAt: Date.parse(changed[at] ?? "") }))
    .filter(({ table }) => !seats.some(({ tableId, token }) => token && tableId === table.id));
  if (latest().profileId === profileId) save(withSeatsAt(news, latest()));
}

/**
 * What to save in order to add these seats: the whole list, and the tables that Home offers first.
 * @param {{table: Table, changedAt: number}[]} news @param {ReturnType<typeof latest>} saved
 */
function withSeatsAt(news, { profileId, soloTable, sharedTable, ...saved }) {
  const seats = new Map(saved.seats.map((seat) => [seat.tableId, seat]));
  const first = { soloTable, sharedTable };
  for (const { table, changedAt: visitedAt } of news) {
    if (seats.get(table.id)?.token) continue;
    const kind = table.isShared ? "sharedTable" : "soloTable";
    const isPractice = table.arranged && !table.isShared;
    if (!isPractice && visitedAt > (seats.get(first[kind])?.visitedAt ?? 0)) first[kind] = table.id;
    seats.set(table.id, { tableId: table.id, requestId: "", token: "", profileId, visitedAt });
  }
  const latestFirst = [...seats.values()].sort((a, b) => (b.visitedAt ?? 0) - (a.visitedAt ?? 0));
  return { ...first, seats: latestFirst };
}

/** Whether the profile has lost a seat that is saved here, as by leaving on another device. @param {Table} table */
export function hasLeft(table) {
  const seat = savedSeat(table.id);
  const mayReturn = table.isWaiting && seat?.token; // before the match, a token takes a lapsed seat back
  return (
    seat?.profileId === latest().profileId &&
    Boolean(seat.profileId) &&
    !mayReturn &&
    !isProfileAt(table)
  );
}

/** Whether the profile has a place at a table, by that table's view. @param {Table} table */
export function isProfileAt({ seats, hosting }) {
  const { profileId } = latest();
  const people = [...seats.filter(({ vacant }) => !vacant), ...(hosting.latecomers ?? [])];
  return Boolean(profileId) && people.some((person) => person.profileId === profileId);
}
