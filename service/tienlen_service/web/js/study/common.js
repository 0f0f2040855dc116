// What the study screens share, beyond the frame in ../page.js.

import { CallError } from "../api.js";
import { button, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { emptyState } from "../page.js";
import { go } from "../router.js";

/** @param {string} text */
export function noDeals(text) {
  return emptyState(
    text,
    button(tr("Go and play"), () => go({}), PRIMARY),
  );
}

/** Someone with no profile has nothing yet, which is no failure. @param {unknown} error */
export function nothingYet(error) {
  if (CallError.is(error, "profile_needed")) return {};
  throw error;
}

/**
 * The options of a call that waits for the coach, which a new server must first compile. The
 * attempts are few, so that a lost connection is reported before the wait is blamed on compiling.
 */
export const PATIENTLY = { seconds: 300, attempts: 4, inBackground: true };

export function compilingNote() {
  return tr("The first answer can take a minute, while the server compiles the coach.");
}
