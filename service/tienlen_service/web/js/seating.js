// Getting a seat, and keeping its token.

import { call, newRequestId } from "./api.js";
import { save, saved, savedSeat, saveSeat } from "./storage.js";

/** Opens a hosted table, and returns its id. @param {Api.Request<"CreateTable">} settings */
export async function createTable(settings) {
  const requestId = newRequestId();
  const request = { ...settings, requestId, name: saved.name, hosted: true };
  const { view, token = "" } = await call("CreateTable", request, { attempts: 4 });
  const tableId = view?.tableId ?? "";
  save(settings.humans === 1 ? { soloTable: tableId } : { sharedTable: tableId });
  saveSeat({ tableId, requestId, token });
  return tableId;
}

/** Takes a seat, or waits for one as a latecomer. @param {string} tableId */
export async function joinTable(tableId) {
  const requestId = savedSeat(tableId)?.requestId ?? newRequestId();
  saveSeat({ tableId, requestId, token: "" });
  const request = { tableId, requestId, name: saved.name };
  const { token = "" } = await call("JoinTable", request, { attempts: 4 });
  save({ sharedTable: tableId });
  saveSeat({ tableId, requestId, token });
}

/** It is empty for a spectator. @param {string} tableId */
export function tokenFor(tableId) {
  return savedSeat(tableId)?.token ?? "";
}

/** The page's address for a table. It never holds a token. @param {string} tableId */
export function addressOf(tableId, watching = false) {
  return `?${new URLSearchParams({ table: tableId })}${watching ? "&watch" : ""}`;
}
