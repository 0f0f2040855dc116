// Shows one screen at a time, and makes Back close the top dialog or else go Home.
//
// The table and each open dialog have an entry in the browser's history. Closing one leaves its
// entry for the next to reuse, since going back is asynchronous and would race with what follows.

import { Dialog } from "./dialogs/dialog.js";

/**
 * With no table it is Home.
 * @typedef {object} Route
 * @property {string} [table]
 * @property {boolean} [watch] As a spectator, even for someone who has a seat there.
 * @property {boolean} [isNew] Show the table from its dealing on. This is not in the address.
 */

/** @typedef {(route: Route, signal: AbortSignal) => HTMLElement} Screen It ends with the signal. */

/** @type {Screen} */
let screenFor;
/** @type {Route} */
let current = {};
let lifetime = new AbortController();
/** How many of the page's entries lie behind the present one. */
let depth = 0;

/** @param {Screen} screen */
export function startRouter(screen) {
  screenFor = screen;
  const route = routeOf(location.search);
  depth = history.state?.depth ?? 0;
  // Someone who came by a link has Home behind them too.
  if (!depth) history.replaceState({ depth }, "", addressOf({}));
  addEventListener("popstate", onTraversal);
  Dialog.changes.addEventListener("change", record);
  go(route);
}

/** Ends the present screen, and shows another. @param {Route} route */
export function go(route) {
  lifetime.abort();
  lifetime = new AbortController();
  Dialog.closeAll();
  current = route;
  record();
  document.querySelector("main")?.remove();
  document.body.append(screenFor(route, lifetime.signal));
}

/** @param {string} search @returns {Route} */
export function routeOf(search) {
  const query = new URLSearchParams(search);
  const table = query.get("table");
  return table ? { table, watch: query.has("watch") } : {};
}

/** It never holds a token. @param {Route} route */
export function addressOf({ table, watch }) {
  return table ? `?${new URLSearchParams({ table })}${watch ? "&watch" : ""}` : ".";
}

function record() {
  const layers = (current.table ? 1 : 0) + Dialog.count;
  while (depth < layers) history.pushState({ depth: ++depth }, "", addressOf(current));
  history.replaceState({ depth }, "", addressOf(current));
}

function onTraversal() {
  const before = depth;
  const route = routeOf(location.search);
  depth = history.state?.depth ?? 0;
  if (depth > before) {
    if (addressOf(route) !== addressOf(current)) go(route);
  } else if (Dialog.top) Dialog.top.close();
  else if (current.table) go({});
  else {
    record();
    history.go(-depth - 1); // past the unused entries, to the page before this one
  }
}
