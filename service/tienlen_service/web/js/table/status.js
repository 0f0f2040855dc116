// The line above the hand, while the player has no move to make.

import { tr } from "../language.js";

/** @param {import("../view.js").Table} table @param {boolean} isOffline */
export function statusOf(table, isOffline) {
  if (isOffline) return { text: tr("Connection lost: reconnecting…"), isUrgent: true };
  if (!table.id) return { text: tr("Connecting…") };
  if (table.hosting.paused) return { text: tr("The game is paused."), isUrgent: true };
  if (table.allowed.comeBack) return { text: tr("A bot is playing for you."), isUrgent: true };
  return { text: waitingLine(table) };
}

/** @param {import("../view.js").Table} table */
function waitingLine({ seats, turn, me, playerId, hosting, isDealOver }) {
  if (!me && playerId) {
    return hosting.admitsLatecomers
      ? tr("You get the next seat that is free at a new deal.")
      : tr("You watch until the host lets you in.");
  }
  const awaited = seats.filter((seat) =>
    isDealOver ? me?.ready && !seat.ready && !seat.away && !seat.bot : seat.number === turn,
  );
  const names = awaited
    .filter((seat) => !seat.isMine && !seat.vacant)
    .map((seat) => seat.shortName);
  return names.length ? tr("Waiting for {name}…", { name: names.join(", ") }) : "";
}
