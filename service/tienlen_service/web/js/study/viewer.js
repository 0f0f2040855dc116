// A past deal on the board, to step through.

import { Board } from "../board/board.js";
import { cardChips } from "../cards.js";
import { Dialog } from "../dialogs/dialog.js";
import { assign, button, html, roundButton } from "../dom.js";
import { amount, capitalised, dateAndTime, signed, tr, trn } from "../language.js";
import { Page } from "../page.js";
import { placeName } from "../people.js";
import { amendAddress, enter } from "../router.js";
import { toast } from "../toast.js";
import { openAdvice } from "./advice.js";
import { openCardsPlayed } from "./cards-played.js";
import { Deal } from "./deal.js";
import { openDealMenu } from "./deal-menu.js";
import { drawPosition, mount } from "./position-board.js";
import { playedText } from "./prose.js";
import { mistakesOf, nextAmong } from "./replay.js";
import { showReview } from "./review.js";
import { Timeline } from "./timeline.js";

/** @import {Fields} from "./index.js" */

/** @param {Fields} fields @param {AbortSignal} signal */
export function viewerScreen(fields, signal) {
  const show = (/** @type {Deal} */ deal) => new Viewer(deal, fields, signal);
  return new Page(tr("A past deal"), signal).load(() => Deal.load(fields), show).element;
}

export class Viewer {
  #title = html("h1");
  #hands = roundButton(tr("Show all hands"), "eye", () => this.#toggleHands());
  #review = roundButton(tr("The coach's review"), "chart", () => this.#openReview());
  #mistake = button("", () => (this.#verdict?.mistake ? this.#retry() : this.#nextMistake()));
  #ask = button("", () => (this.#isOwnTurn ? this.#why() : this.#nextOwnTurn()));
  #playOn = button(tr("Play on"), () => this.#startPractice());
  /** @type {Api.Response<"ReviewDeal">} Empty until it has come. */
  #findings = {};
  #timeline;
  #board;

  /** @param {Deal} deal @param {Fields} fields @param {AbortSignal} signal */
  constructor(deal, { move, hands, ...address }, signal) {
    this.deal = deal;
    /** The fields that name the deal. */
    this.address = address;
    this.number = deal.replay.clamp(move);
    this.showsHands = hands !== undefined;
    this.#timeline = new Timeline(deal.replay.end, (number) => this.#goTo(number));
    const unused = () => Promise.reject(new Error("no move is made here"));
    const status = () => ({ text: this.#caption() });
    this.#board = new Board({ play: unused, describe: unused, hints: unused, status }, signal);
    const choices = html("div", { class: "choices" }, this.#mistake, this.#ask, this.#playOn);
    this.#board.element.classList.add("viewer");
    this.#board.turn.actions.replaceWith(this.#timeline.element, choices);
    this.#goTo(this.number);
    const more = roundButton(tr("More"), "more", () => openDealMenu(this));
    const controls = [this.#hands, this.#review, more];
    const facts = [this.#origin(), deal.replay.rulesText];
    mount(this.#board, { title: this.#title, facts, controls, keys: this.#keys() });
    this.#loadReview().catch(() => "the review's own dialog says why");
  }

  /** The fields of the present address. @returns {Fields} */
  get fields() {
    return { ...this.address, move: `${this.number}`, ...(this.showsHands && { hands: "" }) };
  }

  get #isOwnTurn() {
    return this.deal.replay.ownTurns.includes(this.number);
  }

  get #verdict() {
    return this.#findings.verdicts?.find(({ moveNumber }) => moveNumber === this.number);
  }

  get #mistakes() {
    return mistakesOf(this.#findings).map(({ moveNumber = 0 }) => moveNumber);
  }

  openCardsPlayed() {
    const board = this.#board;
    openCardsPlayed(board, () => [board.table, this.deal.replay.eventsUntil(this.number)]);
  }

  /** Whose deal it is, or else when it was played. */
  #origin() {
    const { finished, replay } = this.deal;
    const whose = "share" in this.address || "seat" in this.address;
    const name = replay.players[replay.seat]?.displayName ?? "";
    if (whose) return tr("In the seat of {name}", { name });
    return finished
      ? dateAndTime(Date.parse(finished))
      : tr("Deal {number}", { number: replay.dealNumber });
  }

  #keys() {
    const { hand } = this.#board;
    const step = (/** @type {number} */ by) =>
      hand.element.matches(":focus-within") ? hand.moveFocus(by) : this.#goTo(this.number + by);
    return {
      arrowleft: () => step(-1),
      arrowright: () => step(1),
      home: () => this.#goTo(1),
      end: () => this.#goTo(this.deal.replay.end),
      n: () => this.#nextMistake(),
      y: () => this.#isOwnTurn && this.#why(),
      a: () => this.#toggleHands(),
      c: () => this.openCardsPlayed(),
      r: () => this.#openReview(),
    };
  }

  /** @param {number | undefined} wanted */
  #goTo(wanted) {
    if (wanted === undefined) return;
    const { replay } = this.deal;
    this.number = replay.clamp(wanted);
    this.#draw();
    this.#board.hand.select(this.#isOwnTurn ? replay.playedAt(this.number) : []);
    // A screen reader hears the slider's own text while that has the focus.
    if (!this.#timeline.hasFocus) this.#board.announce(this.#spoken());
    amendAddress(this.fields);
  }

  #draw() {
    const [board, { replay }] = [this.#board, this.deal];
    drawPosition(board, replay, this.number);
    board.element.classList.toggle("open-hands", this.showsHands);
    if (this.showsHands) this.#drawHands();
    this.#title.textContent = board.table.isDealOver
      ? tr("The end")
      : tr("Move {number}", { number: this.number });
    this.#timeline.show(this.number, this.#spoken());
    const isMistake = Boolean(this.#verdict?.mistake);
    assign(this.#hands, { "aria-pressed": this.showsHands });
    board.element.classList.toggle("at-mistake", isMistake);
    this.#mistake.classList.toggle("primary", isMistake);
    relabel(this.#mistake, isMistake ? tr("Try again") : tr("Next mistake"), this.#mistakes.length);
    relabel(this.#ask, this.#isOwnTurn ? tr("Why?") : tr("My next move"), replay.ownTurns.length);
    assign(this.#playOn, { "aria-disabled": !this.#mayPlayOn });
  }

  #drawHands() {
    for (const [seat, cards] of this.deal.replay.handsAt(this.number).entries()) {
      if (seat === this.deal.replay.seat) continue;
      const unseen = (this.#board.table.seats[seat]?.count ?? 0) - cards.length;
      const rest =
        unseen > 0 && html("small", {}, trn("{count} unknown", "{count} unknown", unseen));
      const shown = html("div", { class: "shown" }, cardChips(cards), rest);
      this.#board.seats.portraitOf(seat)?.parentElement?.append(shown);
    }
  }

  /** What the seat did here if it was to move, or else what has just happened. */
  #caption() {
    const { replay } = this.deal;
    if (!this.#isOwnTurn || this.number === replay.end) return this.#lastEvents();
    const played = playedText(replay.playedAt(this.number));
    const { mistake, loss, repeatOf } = this.#verdict ?? {};
    const coins = amount(Number(loss), 1);
    if (mistake) return [played, tr("That lost {coins} coins.", { coins })].join(" ");
    if (!repeatOf) return played;
    return [played, tr("The same mistake as move {number}.", { number: repeatOf })].join(" ");
  }

  #lastEvents() {
    const { replay } = this.deal;
    const events = replay.eventsAt(this.number);
    const end = events.find(({ dealEnd }) => dealEnd)?.dealEnd;
    if (!end)
      return events
        .slice(0, 2)
        .map(({ text = "" }) => sentence(text))
        .join(" ");
    const place = placeName(end.places?.[replay.seat] ?? 0);
    return tr("Your result: {place}, {coins} coins.", {
      place,
      coins: signed(Number(end.net?.[replay.seat])),
    });
  }

  #spoken() {
    const events = this.deal.replay.eventsAt(this.number).map(({ text = "" }) => sentence(text));
    const own = this.#isOwnTurn && this.number < this.deal.replay.end ? [this.#caption()] : [];
    return [...events, sentence(this.#title.textContent ?? ""), ...own].join(" ");
  }

  async #loadReview() {
    const findings = await this.deal.review();
    if (this.#board.signal.aborted) return findings;
    this.#findings = findings;
    this.#timeline.mark(this.#mistakes);
    assign(this.#review, { "data-count": this.#mistakes.length || undefined });
    this.#draw();
    return findings;
  }

  #openReview() {
    const show = (/** @type {number} */ number) => {
      Dialog.closeAll();
      this.#goTo(number);
    };
    showReview(() => this.#loadReview(), { show, retry: (number) => this.#retry(number) });
  }

  #toggleHands() {
    this.showsHands = !this.showsHands;
    this.#draw();
    amendAddress(this.fields);
  }

  /** With no mistake to go to, it opens the review, which is still loading or has found none. */
  #nextMistake() {
    if (this.#mistakes.length) this.#goTo(nextAmong(this.#mistakes, this.number));
    else this.#openReview();
  }

  #nextOwnTurn() {
    this.#goTo(nextAmong(this.deal.replay.ownTurns, this.number));
  }

  /** Asks about the raised cards, which at first are those that were played. */
  #why() {
    const { number, deal } = this;
    const raised = this.#board.hand.selection;
    const played = number < deal.replay.end ? deal.replay.playedAt(number) : undefined;
    openAdvice((cards) => deal.advice(number, cards), raised.length ? raised : played);
  }

  #retry(number = this.number) {
    enter({ fragment: { ...this.address, try: `${number}` } });
  }

  get #mayPlayOn() {
    const { isDealOver, me } = this.#board.table;
    return !isDealOver && !me?.place;
  }

  async #startPractice() {
    if (this.#mayPlayOn) await this.deal.playOn(this.number, this.#board.signal);
    else toast(tr("Your part in the deal is over here. Step back to play on."));
  }
}

/** Changes a button in place, so that it keeps the focus. @param {HTMLElement} element @param {string} label @param {unknown} isOn */
function relabel(element, label, isOn) {
  if (element.textContent !== label) element.textContent = label;
  element.classList.toggle("idle", !isOn);
}

/** @param {string} text */
function sentence(text) {
  return capitalised(/[.!?]$/.test(text) ? text : `${text}.`);
}
