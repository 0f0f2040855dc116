// Fetches what a first game does not need. A part is js/NAME/ with its own styles and catalogue.

import { button, fill, html, PRIMARY } from "./dom.js";
import { loadMessages, tr } from "./language.js";

/** @import {Screen} from "./router.js" */

const SLOW_SECONDS = 5;

/** @type {Record<string, Promise<unknown>>} */
const parts = {};

/**
 * Gives a module of a part, once the part's styles and messages have come too. The module may
 * run before they do, so it must not call `tr` as it loads.
 * @template T @param {"profile" | "study"} name @param {Promise<T>} module
 */
async function withPart(name, module) {
  parts.page ??= loadStyles("page");
  parts[name] ??= Promise.all([loadStyles(name), loadMessages(`${name}.`)]);
  return (await Promise.all([module, parts.page, parts[name]]))[0];
}

export const loadProfile = () => withPart("profile", import("./profile/index.js"));
export const loadStudy = () => withPart("study", import("./study/index.js"));

/** @param {string} name */
function loadStyles(name) {
  return new Promise((onload, onerror) => {
    document.head.append(
      html("link", { rel: "stylesheet", href: `css/${name}.css`, onload, onerror }),
    );
  });
}

/** A screen that shows a spinner until its script has come. @param {() => Promise<Screen>} load @returns {Screen} */
export function screenOnDemand(load) {
  return (route, signal) => {
    const standIn = html("main", { class: "stand-in stack" }, waiting());
    load().then(
      (screen) => signal.aborted || standIn.replaceWith(screen(route, signal)),
      () => fill(standIn, ...loadingFailure()),
    );
    return standIn;
  };
}

/** `slowNote` is added if the wait goes on for long. */
export function waiting(text = tr("Loading…"), slowNote = "") {
  const status = html("p", { class: "waiting", role: "status" }, text);
  if (slowNote) setTimeout(() => status.append(html("small", {}, slowNote)), SLOW_SECONDS * 1000);
  return status;
}

/** A browser may remember a failed import, so only a reload is sure to try again. */
export function loadingFailure() {
  const text = tr("This part of the game did not load. Check your connection, then reload.");
  const reload = button(tr("Reload"), () => location.reload(), PRIMARY);
  return [html("p", { role: "alert" }, text), reload];
}
