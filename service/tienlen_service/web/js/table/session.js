// The player's stay at a table on the server: what has been shown of it, and the calls made there.
// The dialogs know a table only through this.

import { CallError } from "../api.js";
import { tr } from "../language.js";
import { loadStudy } from "../parts.js";
import { back, go } from "../router.js";
import { saved } from "../storage.js";
import { cardsOf, moveOf, readView } from "../view.js";
import { Connection } from "./connection.js";

/** @import {Table} from "../view.js" */

/** It sends "change" whenever the table has been drawn or talk heard. */
export class Session extends EventTarget {
  /** The table as it is drawn. */
  table = readView();
  /** @type {Api.Event[]} The events of the current deal that have been shown. */
  log = [];
  /** @type {Api.Talk[]} What has been said since the player came. */
  talk = [];
  isOffline = false;

  /** @param {string} tableId @param {boolean} isWatching */
  constructor(tableId, isWatching) {
    super();
    this.connection = new Connection(tableId, isWatching);
    /** Whether the table plays on from a past deal, and so ends with that deal. */
    this.isPractice = tableId === saved.practiceTable;
  }

  get mayHaveTutor() {
    return Boolean(this.table.allowed.hints) && !this.table.isShared;
  }

  /** Whether this is a table of the day's deals, with none left to play. */
  get hasEndedDay() {
    const { isDaily, hasLapsed, hosting } = this.table;
    return isDaily && Boolean(hasLapsed || hosting.matchOver);
  }

  get onwardLabel() {
    if (this.table.hasLapsed) return tr("Deals of the day"); // those of the new day
    if (this.hasEndedDay) return tr("The day's results");
    return this.isPractice ? tr("Done") : tr("Next deal");
  }

  /** @param {Table} table */
  show(table = this.table) {
    this.table = table;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Api.Event} event */
  addToLog(event) {
    if (event.deal) this.log = [];
    this.log.push(event);
  }

  /** Whether to make the move. With no tutor there is no promise to wait for. @param {string[]} cards */
  askTutor(cards) {
    if (!saved.tutor || !this.mayHaveTutor || this.table.legalMoves.length < 2) return undefined;
    return loadStudy().then(
      (study) => study.consultTutor(this, cards),
      () => true,
    );
  }

  /** @param {string[]} cards @param {string} turnId */
  async play(cards, turnId) {
    try {
      await this.connection.call("Play", { turnId, move: moveOf(cards) });
    } catch (error) {
      if (CallError.is(error, "stale_turn")) this.connection.reconnect();
      throw error;
    }
  }

  /** What a move is, or why it cannot be made. @param {string[]} cards */
  async describe(cards) {
    if (this.isOffline) return "";
    const request = { move: moveOf(cards) };
    const verdict = await this.connection.call("CheckMove", request, { attempts: 1 });
    return (verdict.legal ? verdict.name : verdict.message) ?? "";
  }

  /** @param {boolean} search */
  async hints(search) {
    const request = search ? { search } : {};
    const options = { attempts: 1, inBackground: search };
    const { moves = [] } = await this.connection.call("GetHints", request, options);
    return moves.map(cardsOf);
  }

  /** Says that the player is ready for the next deal, or for a rematch. */
  async goOn() {
    const { allowed, dealNumber } = this.table;
    const request = { dealNumber: `${dealNumber}` };
    if (this.isPractice) back();
    else if (this.hasEndedDay) go({ fragment: { daily: "" } });
    else if (allowed.rematch) await this.connection.call("Rematch", request);
    else if (allowed.nextDeal) await this.connection.call("NextDeal", request);
  }

  comeBack() {
    return this.connection.call("JoinTable", {});
  }
}
