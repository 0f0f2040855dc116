// The coach at a table: Why, and the tutor.

import { CallError, QUIETLY } from "../api.js";
import { Dialog } from "../dialogs/dialog.js";
import { assign, button, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { onAbort } from "../timing.js";
import { moveOf } from "../view.js";
import { openAdvice } from "./advice.js";
import { PATIENTLY } from "./common.js";
import { prose } from "./prose.js";

/** @import {Session} from "../table/session.js" */

/**
 * @param {Session} session @param {string[] | undefined} cards
 * @param {(cards: string[]) => unknown} [raise]
 */
export function openWhy(session, cards, raise) {
  /** @type {import("./advice.js").Ask} */
  const ask = (move) =>
    session.connection.call("GetAdvice", { move: move && moveOf(move) }, PATIENTLY);
  closeAfterTurn(openAdvice(ask, cards, raise), session);
}

/** Whether to make the move. The player is asked if the tutor stops it. @param {Session} session @param {string[]} cards */
export async function consultTutor(session, cards) {
  const { turnId } = session.table;
  const warning = await warningOf(session, cards);
  if (session.table.turnId !== turnId || !session.connection.isFollowing) return false;
  if (!warning) return true;
  const dialog = new Dialog(tr("Tutor")).show(prose(warning, "headline"));
  assign(dialog.element, { "aria-label": `${tr("Tutor")}: ${warning}` });
  let isInsistent = false;
  const insist = () => {
    isInsistent = true;
    dialog.close();
  };
  dialog.ignoreEarlierInput();
  dialog.offer(
    button(tr("Why?"), () => openWhy(session, cards)),
    button(tr("Play it anyway"), insist),
    button(tr("Think again"), () => dialog.close(), PRIMARY),
  );
  closeAfterTurn(dialog, session);
  await new Promise((closed) => onAbort(dialog.signal, () => closed(undefined)));
  return isInsistent;
}

/** @param {Session} session @param {string[]} cards */
async function warningOf({ connection }, cards) {
  const options = { ...QUIETLY, seconds: 15 };
  try {
    return (await connection.call("AskTutor", { move: moveOf(cards) }, options)).warning;
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    return tr("The tutor could not look at this move just now.");
  }
}

/** Closes the dialog if the clock or another device makes the move. @param {Dialog} dialog @param {Session} session */
function closeAfterTurn(dialog, session) {
  const { turnId } = session.table;
  dialog.follow(session, () => session.table.turnId === turnId || dialog.close());
}
