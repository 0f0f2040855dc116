// Getting a seat, keeping its token, and leaving it.

import { BRIEFLY, CallError, call, newRequestId, QUIETLY } from "./api.js";
import { ensureProfile, fetchProfile } from "./identity.js";
import { capitalised, tr } from "./language.js";
import { claimSeat, claimSeats, isProfileAt } from "./profile-seats.js";
import { forgetSeat, latest, save, saved, savedSeat, saveSeat, updateSeat } from "./storage.js";
import { playsInAnotherTab } from "./tabs.js";
import { toast } from "./toast.js";
import { readView } from "./view.js";

const KEEP_PLACE_SECONDS = 900; // a phone suspends a hidden tab, which then cannot renew its lease

/** @type {Promise<unknown>} */
let steppingOut = Promise.resolve();
let isGuest = false;

/** Opens a hosted table, and returns its id. @param {Api.Request<"CreateTable">} settings */
export async function createTable(settings, name = "") {
  await (settings.rated || settings.daily ? ensureProfile(name) : profileOrGuest(name));
  const requestId = newRequestId();
  const request = { ...settings, requestId, ...nameAndDevice(), hosted: true };
  const { view, token = "" } = await call("CreateTable", request, BRIEFLY);
  const tableId = view?.tableId ?? "";
  keepSeat(tableId, requestId, token);
  return tableId;
}

/** False, and the new table is given up, if the player left while it was being made. @param {string} tableId @param {AbortSignal} signal */
export function keepIfWanted(tableId, signal) {
  if (signal.aborted) giveUpSeat(tableId).catch(() => "Home lists it");
  return !signal.aborted;
}

/** Takes a seat, or waits for one as a latecomer. @param {string} tableId */
export async function joinTable(tableId, name = "") {
  if (tokenFor(tableId)) return; // another tab has joined meanwhile
  await profileOrGuest(name);
  const requestId = savedSeat(tableId)?.requestId || newRequestId();
  if (!holdsSeat(tableId)) saveSeat({ tableId, requestId, token: "" });
  const request = { tableId, requestId, ...nameAndDevice(), keepPlaceSeconds: KEEP_PLACE_SECONDS };
  const { token = "" } = await call("JoinTable", request, BRIEFLY);
  keepSeat(tableId, requestId, token);
}

/** @param {string} tableId @param {string} requestId @param {string} token */
function keepSeat(tableId, requestId, token) {
  saveSeat({ tableId, requestId, token, profileId: saved.profileId, visitedAt: Date.now() });
  claimSeats();
}

/** Whoever cannot have a profile plays as a guest, and is told so once. */
async function profileOrGuest(name = "") {
  try {
    await ensureProfile(name);
  } catch (error) {
    if (!CallError.is(error, "too_many_profiles", "no_cookies")) throw error;
    if (name) save({ name });
    if (!isGuest) toast(`${capitalised(error.message)}. ${tr("You play as a guest.")}`);
    isGuest = true;
  }
}

function nameAndDevice() {
  if (!latest().deviceId) save({ deviceId: newRequestId() });
  return { name: saved.name, deviceId: saved.deviceId };
}

/** The seat's token, or nothing for a spectator. @param {string} tableId */
export function tokenFor(tableId) {
  return savedSeat(tableId)?.token ?? "";
}

/** Also true of a seat taken on another device, for which this one has no token yet. @param {string} tableId */
export function holdsSeat(tableId) {
  const seat = savedSeat(tableId);
  return Boolean(seat?.token || (seat?.profileId && seat.profileId === saved.profileId));
}

/** Makes a table the one that Home offers first. @param {import("./view.js").Table} table */
export function markAsLatest({ id, isShared, isDaily }) {
  const seat = savedSeat(id);
  if (!seat) return;
  saveSeat({ ...seat, visitedAt: Date.now() });
  save({ [isDaily ? "dailyTable" : isShared ? "sharedTable" : "soloTable"]: id });
}

/** Lets a bot play the seat until the player returns, unless they are there in another tab. @param {string} tableId */
export function stepOut(tableId) {
  const options = { ...QUIETLY, token: tokenFor(tableId), seconds: 3 };
  steppingOut = playsInAnotherTab(tableId)
    .then((isThere) => (isThere ? undefined : call("LeaveTable", { tableId }, options)))
    .catch(() => "the table's clock will do it instead");
}

/** It is refused with "bad_token" if the seat is no longer the player's. @param {string} tableId */
export async function returnToSeat(tableId) {
  await steppingOut; // or a quick return could be undone by it
  if (!savedSeat(tableId)?.profileId && !isGuest) {
    await profileOrGuest();
    await claimSeat(tableId);
    claimSeats();
  }
  const token = tokenFor(tableId);
  try {
    if (token) await call("JoinTable", { tableId }, { ...QUIETLY, token });
    else await fetchToken(tableId);
  } catch (error) {
    // Another tab may have made the seat the profile's, which ends a guest's token.
    const isRecovered = CallError.is(error, "bad_token") && (await fetchToken(tableId));
    if (!isRecovered) throw error;
  }
}

/** Returns to the profile's seat, or forgets the table if it has none there. @param {string} tableId */
async function fetchToken(tableId) {
  const { profile } = (await fetchProfile(QUIETLY)) ?? {};
  if (!profile || !isProfileAt(readView((await call("GetView", { tableId }, QUIETLY)).view))) {
    forgetSeat(tableId);
    return false;
  }
  const { token = "" } = await call("JoinTable", { tableId }, QUIETLY);
  updateSeat(tableId, { token, profileId: profile.id ?? "" });
  return true;
}

/** If it fails, the player still has the seat. @param {string} tableId */
export async function giveUpSeat(tableId) {
  if (!tokenFor(tableId)) await fetchToken(tableId);
  const seat = savedSeat(tableId);
  if (!seat) return;
  forgetSeat(tableId); // first, or a tab whose stream ends would take the seat back
  try {
    await call("LeaveTable", { tableId, giveUp: true }, { token: seat.token, attempts: 3 });
  } catch (error) {
    if (CallError.is(error, "bad_token", "no_such_table")) return;
    saveSeat(seat);
    throw error;
  }
}

/** What to say before the player gives up a seat. @param {import("./view.js").Table | undefined} table @param {string} usual */
export function leavingWarning(table, usual) {
  return table?.isRated && table.isInDeal
    ? tr("This deal is rated. An easy bot plays your cards, and its result counts as yours.")
    : usual;
}
