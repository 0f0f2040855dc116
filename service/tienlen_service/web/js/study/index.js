// What the study part exports: its screens by address, and the dialogs that a table opens.

import { openCardsPlayed } from "./cards-played.js";
import { drillScreen, drillsScreen } from "./drills.js";
import { hubScreen } from "./hub.js";
import { pastDealsScreen } from "./past-deals.js";
import { positionScreen } from "./position-form.js";
import { progressScreen } from "./progress.js";
import { recordScreen } from "./record-form.js";
import { retryScreen } from "./retry.js";
import { viewerScreen } from "./viewer.js";

export { consultTutor, openWhy } from "./coach.js";
export { openReview } from "./review.js";

/** @typedef {Record<string, string>} Fields Those of the address's fragment. */

/** @type {Record<string, (fields: Fields, signal: AbortSignal) => HTMLElement>} */
const SCREENS = {
  study: hubScreen,
  deals: pastDealsScreen,
  drills: drillsScreen,
  drill: drillScreen,
  progress: progressScreen,
  position: positionScreen,
  open: recordScreen,
};

/** Any other address names a deal. @type {import("../router.js").Screen} */
export function studyScreen({ fragment = {} }, signal) {
  const ofDeal = "try" in fragment ? retryScreen : viewerScreen;
  return (SCREENS[Object.keys(fragment)[0] ?? ""] ?? ofDeal)(fragment, signal);
}

/** @param {import("../table/session.js").Session} session */
export function openPlayed(session) {
  openCardsPlayed(session, () => [session.table, session.log]);
}
