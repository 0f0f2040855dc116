// What the player can do at the table, other than move.

import { askToJoin, openInvitation } from "../dialogs/on-demand.js";
import { openSettlement } from "../dialogs/settlement.js";
import { button, html, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { go } from "../router.js";
import { holdsSeat } from "../seating.js";

/** @import {Session} from "./session.js" */

/** For the middle of a table whose match has not begun. @param {Session} session */
export function waitingNotice(session) {
  const { table, connection } = session;
  if (!table.isWaiting) return [];
  return [
    html("p", {}, table.wait),
    button(tr("Invite friends"), () => openInvitation(session), { ...PRIMARY, icon: "share" }),
    table.allowed.start &&
      button(tr("Start now, with bots"), () => connection.call("StartMatch", {})),
  ];
}

/** The buttons under the hand. @param {Session} session */
export function offers(session) {
  const result = () => openSettlement(session);
  return [session.table.isDealOver && button(tr("Result"), result), mainOffer(session)];
}

/** @param {Session} session */
function mainOffer(session) {
  const { id, allowed, hosting, me, playerId, hasRoom } = session.table;
  const offer = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, action, PRIMARY);
  if (!me && !playerId) {
    if (holdsSeat(id)) return offer(tr("Back to my seat"), () => go({ table: id }));
    return hasRoom && offer(tr("Take a seat"), () => askToJoin(id));
  }
  if (hosting.paused && allowed.manage) {
    return offer(tr("Resume"), () => session.connection.call("UpdateTable", { paused: false }));
  }
  if (allowed.rematch) return offer(tr("Rematch"), () => session.goOn());
  if (allowed.nextDeal || session.hasEndedDay)
    return offer(session.onwardLabel, () => session.goOn());
  return allowed.comeBack && offer(tr("I am back"), () => session.comeBack());
}
