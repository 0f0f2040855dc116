// What the profile part exports: its screens by address, and what Home and a table show of it.

import { codeScreen } from "./code.js";
import { dailyScreen } from "./daily.js";
import { hubScreen } from "./hub.js";
import { invitationScreen } from "./invitation.js";
import { ownScreen } from "./own.js";
import { rankingScreen } from "./ranking.js";
import { ratedScreen } from "./rated.js";

export { barrierScreen } from "./barrier.js";
export { openAddDevice } from "./devices.js";
export { showRatingChange } from "./rating.js";
export { recoveryOffer } from "./recovery.js";

/** @type {Record<string, (value: string, signal: AbortSignal) => HTMLElement>} */
const SCREENS = {
  profile: ownScreen,
  code: codeScreen,
  invite: invitationScreen,
  rated: ratedScreen,
  ranking: rankingScreen,
  daily: dailyScreen,
};

/** Each screen gets the value of the field that names it. @type {import("../router.js").Screen} */
export function profileScreen({ fragment = {} }, signal) {
  const [name = "", value = ""] = Object.entries(fragment)[0] ?? [];
  return (SCREENS[name] ?? hubScreen)(value, signal);
}
