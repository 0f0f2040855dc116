// The deal that an address names, and the calls about it.

import { CallError, call, newRequestId } from "../api.js";
import { levels } from "../dialogs/fields.js";
import { tr } from "../language.js";
import { enter } from "../router.js";
import { createTable, giveUpSeat, tokenFor } from "../seating.js";
import { latest, save } from "../storage.js";
import { moveOf } from "../view.js";
import { PATIENTLY } from "./page.js";
import { Replay } from "./replay.js";
import { kept } from "./tab-storage.js";

/** @import {Fields} from "./index.js" */

/** @type {Map<string, Promise<Api.Response<"ReviewDeal">>>} So that Back finds a review ready. */
const reviews = new Map();

export class Deal {
  #source;

  /** @param {Api.Response<"GetDeal">} reply @param {Api.DealSource} [source] By default, its record. */
  constructor({ replay, dealNumbers = [], pastDealId, finished }, source) {
    this.replay = new Replay(replay);
    this.#source = source ?? { record: this.replay.record, seat: this.replay.seat };
    this.dealNumbers = dealNumbers;
    this.pastDealId = pastDealId;
    this.finished = finished;
  }

  /** @param {Fields} fields */
  static async load({ deal, share, played, record, number, seat }) {
    const which = { dealNumber: number, seat: seat ? Number(seat) : undefined };
    const text = record === undefined ? undefined : kept(`record-${record}`);
    if (text === "") throw refusal(tr("this record is no longer in this tab: open it again"));
    if (![deal, number, seat].every((field) => /^\d{0,15}$/.test(field ?? "")))
      throw refusal(tr("this address names no deal"));
    const source = { pastDealId: deal, shareKey: share, tableId: played, record: text, ...which };
    const reply = await call("GetDeal", { deal: source }, { token: tokenFor(played ?? "") });
    // A long record is not sent again with each question.
    return new Deal(reply, text ? undefined : { ...source, seat: reply.replay?.seat });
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

  /** Opens a practice game, which takes the place of the last one. @param {number} atMove */
  async playOn(atMove) {
    const { record: script, dealNumber: atDeal, seat, players } = this.replay;
    const start = { script, atDeal, atMove, seed: newRequestId() }; // it deals any unknown hand
    const hasLevel = levels().some(([level]) => players.some(({ bot }) => bot === level));
    const level = hasLevel ? undefined : latest().level;
    const earlier = latest().practiceTable;
    const practiceTable = await createTable({ start, seat, level });
    save({ practiceTable });
    if (earlier) giveUpSeat(earlier).catch(() => "it expires by itself");
    enter({ table: practiceTable });
  }
}

/** @param {string} message */
function refusal(message) {
  return new CallError({ message, details: [{ debug: { reason: "no_such_deal" } }] });
}
