// The line above the hand, while the player has no move to make.

import { tr } from "../language.js";

/** @param {import("../view.js").Table} table @param {boolean} isOffline */
export function statusOf(table, isOffline) {
  if (isOffline) return { text: tr("Connection lost: reconnecting…"), isUrgent: true };
  if (!table.id) return { text: tr("Connecting…") };
  if (table.hosting.paused) return { text: table.wait, isUrgent: true };
  if (table.allowed.comeBack) return { text: tr("A bot is playing for you."), isUrgent: true };
  return { text: table.isWaiting ? "" : table.wait }; // before the match, the notice says it
}
