// Shows one screen at a time, and makes Back close the top dialog or else leave the screen.
//
// Each screen above Home and each open dialog has an entry in the browser's history. Closing one
// leaves its entry for the next to reuse, since going back is asynchronous and would race with what
// follows.

import { Dialog } from "./dialogs/dialog.js";

/**
 * With no table and no fragment it is Home.
 * @typedef {object} Route
 * @property {string} [table]
 * @property {boolean} [watch] As a spectator, even for someone who has a seat there.
 * @property {boolean} [isNew] Show the table from its dealing on. This is not in the address.
 * @property {Record<string, string>} [fragment] The fields after "#". The first names a screen.
 */

/** @typedef {(route: Route, signal: AbortSignal) => HTMLElement} Screen The signal aborts when it is left. */

const AMEND_SECONDS = 0.35; // Safari allows 100 changes of the history in 30 seconds

/** @type {Screen} */
let screenFor;
/** @type {Route} */
let current = {};
/** @type {Route[]} The screens between Home and the present one, to which Back returns. */
let trail = [];
let lifetime = new AbortController();
/** How many of the page's entries lie behind the present one. */
let depth = 0;
let amending = 0;

/** @param {Screen} screen */
export function startRouter(screen) {
  screenFor = screen;
  const [route, { state }] = [routeOf(location), history];
  depth = state?.depth ?? 0;
  // Someone who came by a link has Home behind them too.
  if (!depth) history.replaceState({ depth }, "", addressOf({}));
  addEventListener("popstate", onTraversal);
  Dialog.changes.addEventListener("change", writeHistory);
  go(route, state?.trail);
}

/** Ends the present screen, and shows another. @param {Route} route @param {Route[]} behind */
export function go(route, behind = []) {
  lifetime.abort();
  lifetime = new AbortController();
  Dialog.closeAll();
  [current, trail] = [route, behind];
  writeHistory();
  document.querySelector("main")?.remove();
  document.body.append(screenFor(route, lifetime.signal));
}

/** Shows a screen from which Back returns to the present one. @param {Route} route */
export function enter(route) {
  go(route, isHome() ? [] : [...trail, { ...current, isNew: false }]);
}

/** A button's action that enters the screen at `#name`. @param {string} name */
export function opening(name) {
  return () => enter({ fragment: { [name]: "" } });
}

/** Shows a screen in the place of the present one. @param {Route} route */
export function replace(route) {
  go(route, trail);
}

/** Starts the present screen again. */
export function redraw() {
  replace({ ...current, isNew: false });
}

/** Has Back skip the screens that can no longer be shown. @param {(route: Route) => boolean} isGone */
export function skipOnBack(isGone) {
  trail = trail.filter((route) => !isGone(route));
  writeHistory();
}

export function back() {
  go(trail.at(-1) ?? {}, trail.slice(0, -1));
}

/** Changes the address of the present screen, which stays. @param {Record<string, string>} fragment */
export function amendAddress(fragment) {
  current = { fragment };
  amending ||= setTimeout(writeHistory, AMEND_SECONDS * 1000);
}

/** @param {{search: string, hash?: string}} address @returns {Route} */
export function routeOf({ search, hash = "" }) {
  if (hash.length > 1) return { fragment: Object.fromEntries(new URLSearchParams(hash.slice(1))) };
  const query = new URLSearchParams(search);
  const table = query.get("table");
  return table ? { table, watch: query.has("watch") } : {};
}

/** An address never holds a seat's token. @param {Route} route */
export function addressOf({ table, watch, fragment }) {
  if (fragment) return `.#${new URLSearchParams(fragment)}`.replace(/=(&|$)/g, "$1");
  return table ? `?${new URLSearchParams({ table })}${watch ? "&watch" : ""}` : ".";
}

function isHome() {
  return !current.table && !current.fragment;
}

function writeHistory() {
  clearTimeout(amending);
  amending = 0;
  const layers = trail.length + (isHome() ? 0 : 1) + Dialog.count;
  // Only the top entry is rewritten later, so a recovery link must not stay in one below it.
  if (depth < layers && location.hash.startsWith("#code="))
    history.replaceState(history.state, "", ".#code");
  while (depth < layers) history.pushState({ depth: ++depth, trail }, "", addressOf(current));
  history.replaceState({ depth, trail }, "", addressOf(current));
}

function onTraversal() {
  const before = depth;
  const route = routeOf(location);
  depth = history.state?.depth ?? before + 1; // a link that differs only after "#" has no state
  if (depth > before) {
    if (addressOf(route) !== addressOf(current)) go(route, history.state?.trail);
    else writeHistory();
  } else if (Dialog.top) Dialog.top.close();
  else if (!isHome()) back();
  else {
    writeHistory();
    history.go(-depth - 1); // past the unused entries, to the page before this one
  }
}
