// The deal that an address names, and the calls about it.

import { CallError, call, newRequestId, refusal } from "../api.js";
import { levels } from "../dialogs/fields.js";
import { hasProfile } from "../identity.js";
import { tr } from "../language.js";
import { enter, skipOnBack } from "../router.js";
import { createTable, giveUpSeat, keepIfWanted, tokenFor } from "../seating.js";
import { latest, save } from "../storage.js";
import { moveOf } from "../view.js";
import { PATIENTLY } from "./common.js";
import { Replay } from "./replay.js";
import { kept } from "./tab-storage.js";

/** @import {Fields} from "./index.js" */

/** @type {Map<string, Promise<Api.Response<"ReviewDeal">>>} Kept so that Back does not wait for a review again. */
const reviews = new Map();

export class Deal {
  #source;

  /** @param {Api.Response<"GetDeal">} reply @param {Api.DealSource} [source] By default, the reply's record. */
  constructor({ replay, dealNumbers = [], pastDealId, finished }, source) {
    this.replay = new Replay(replay);
    this.#source = source ?? { record: this.replay.record, seat: this.replay.seat };
    this.dealNumbers = dealNumbers;
    this.pastDealId = pastDealId;
    this.finished = finished;
  }

  /** @param {Fields} fields */
  static async load(fields) {
    const source = sourceOf(fields);
    // Each history numbers its deals from 1, so another profile would get a different deal.
    if (fields.of && !((await hasProfile()) && fields.of === latest().profileId)) throw notYours();
    const options = { token: tokenFor(source.tableId ?? "") };
    const reply = await call("GetDeal", { deal: source }, options).catch((error) => {
      const isStranger = CallError.is(error, "profile_needed", "token_needed");
      throw isStranger && !error.details.cause ? notYours() : error;
    });
    // Later calls send the one deal's record, and not the whole of a long file.
    return new Deal(reply, source.record ? undefined : { ...source, seat: reply.replay?.seat });
  }

  review() {
    const key = JSON.stringify([this.replay.record, this.replay.seat, this.replay.players]);
    const review = reviews.get(key) ?? call("ReviewDeal", { deal: this.#source }, PATIENTLY);
    reviews.set(key, review);
    review.catch(() => reviews.delete(key));
    return review;
  }

  /** @param {number} moveNumber @param {string[]} [cards] A move to judge. */
  advice(moveNumber, cards) {
    const request = { at: { deal: this.#source, moveNumber }, move: cards && moveOf(cards) };
    return call("GetAdvice", request, PATIENTLY);
  }

  /** What a move is, or why it cannot be made. @param {number} moveNumber @param {string[]} cards */
  async describe(moveNumber, cards) {
    const request = { at: { deal: this.#source, moveNumber }, move: moveOf(cards) };
    const verdict = await call("CheckMove", request, { attempts: 1 });
    return (verdict.legal ? verdict.name : verdict.message) ?? "";
  }

  /** Opens a practice game, which takes the place of the last one. @param {number} atMove @param {AbortSignal} signal */
  async playOn(atMove, signal) {
    const { record: script, dealNumber: atDeal, seat, players } = this.replay;
    const start = { script, atDeal, atMove, seed: newRequestId() }; // the seed deals any unknown hand
    const hasLevel = levels().some(([level]) => players.some(({ bot }) => bot === level));
    const level = hasLevel ? undefined : latest().level;
    const earlier = latest().practiceTable;
    const practiceTable = await createTable({ start, seat, level });
    if (!keepIfWanted(practiceTable, signal)) return;
    save({ practiceTable });
    enter({ table: practiceTable });
    if (!earlier) return;
    giveUpSeat(earlier).catch(() => "it expires by itself");
    skipOnBack(({ table, fragment }) => earlier === (table ?? fragment?.played));
  }
}

/** @param {Fields} fields @returns {Api.DealSource} */
function sourceOf({ deal, share, played, record, number, seat }) {
  const isNumber = (text = "0") => /^\d{1,9}$/.test(text);
  const names = [deal, share, played, record].filter((name) => name !== undefined);
  if (names.length !== 1 || !names[0] || ![deal, number, seat].every((text) => isNumber(text)))
    throw refusal("no_such_deal", tr("this address names no deal"));
  const text = record && kept(`record-${record}`);
  if (text === "")
    throw refusal("no_such_deal", tr("this record is no longer in this tab: open it again"));
  const which = { dealNumber: number, seat: seat ? Number(seat) : undefined };
  return { pastDealId: deal, shareKey: share, tableId: played, record: text, ...which };
}

function notYours() {
  return refusal(
    "no_such_deal",
    tr("this address opens only for whoever played the deal: ask them to share it from its menu"),
  );
}
