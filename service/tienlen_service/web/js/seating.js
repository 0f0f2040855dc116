// Getting a seat, keeping its token, and leaving it.

import { CallError, call, newRequestId } from "./api.js";
import { forgetSeat, latest, save, saved, savedSeat, saveSeat } from "./storage.js";
import { playsInAnotherTab } from "./tabs.js";

const KEEP_PLACE_SECONDS = 900; // a phone suspends a hidden tab, which then cannot renew its lease

/** @type {Promise<unknown>} */
let steppingOut = Promise.resolve();

/** Opens a hosted table, and returns its id. @param {Api.Request<"CreateTable">} settings */
export async function createTable(settings) {
  const requestId = newRequestId();
  const request = { ...settings, requestId, ...identity(), hosted: true };
  const { view, token = "" } = await call("CreateTable", request, { attempts: 4 });
  const tableId = view?.tableId ?? "";
  saveSeat({ tableId, requestId, token });
  return tableId;
}

/** Takes a seat, or waits for one as a latecomer. @param {string} tableId */
export async function joinTable(tableId) {
  if (tokenFor(tableId)) return; // another tab has joined meanwhile
  const requestId = savedSeat(tableId)?.requestId ?? newRequestId();
  saveSeat({ tableId, requestId, token: "" });
  const request = { tableId, requestId, ...identity(), keepPlaceSeconds: KEEP_PLACE_SECONDS };
  const { token = "" } = await call("JoinTable", request, { attempts: 4 });
  saveSeat({ tableId, requestId, token });
}

function identity() {
  if (!latest().deviceId) save({ deviceId: newRequestId() });
  return { name: saved.name, deviceId: saved.deviceId };
}

/** It is empty for a spectator. @param {string} tableId */
export function tokenFor(tableId) {
  return savedSeat(tableId)?.token ?? "";
}

/** Makes a table the one that Home offers first. @param {string} tableId @param {boolean} isShared */
export function markAsLatest(tableId, isShared) {
  const seat = savedSeat(tableId);
  if (!seat) return;
  saveSeat({ ...seat, visitedAt: Date.now() });
  save(isShared ? { sharedTable: tableId } : { soloTable: tableId });
}

/** Lets a bot play the seat until the player returns, unless they are there in another tab. @param {string} tableId */
export function stepOut(tableId) {
  const options = { token: tokenFor(tableId), attempts: 1, seconds: 3, inBackground: true };
  steppingOut = playsInAnotherTab(tableId)
    .then((isThere) => (isThere ? undefined : call("LeaveTable", { tableId }, options)))
    .catch(() => "the table's clock will do it instead");
}

/** @param {string} tableId @param {string} token */
export async function returnToSeat(tableId, token) {
  await steppingOut; // or a quick return could be undone by it
  await call("JoinTable", { tableId }, { token, attempts: 1, inBackground: true });
}

/** If it fails, the player still has the seat. @param {string} tableId */
export async function giveUpSeat(tableId) {
  const seat = savedSeat(tableId);
  if (!seat) return;
  forgetSeat(tableId); // first, or a tab whose stream ends would take the seat back
  try {
    await call("LeaveTable", { tableId, giveUp: true }, { token: seat.token, attempts: 3 });
  } catch (error) {
    if (error instanceof CallError && ["bad_token", "no_such_table"].includes(error.reason)) return;
    saveSeat(seat);
    throw error;
  }
}
