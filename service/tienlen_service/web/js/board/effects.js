// What each event looks and sounds like. The table is drawn as the server sees it after each step,
// so nothing here decides anything.

import { cardRow } from "../cards.js";
import { html, icon } from "../dom.js";
import { capitalised, signed, tr } from "../language.js";
import { seatName } from "../people.js";
import { sounds } from "../sound.js";
import { shield } from "../stray-input.js";
import { toast } from "../toast.js";
import { lineUpAt } from "../view.js";
import { arrive, burst, fly, shake, spotOf, throwCoins } from "./motion.js";

/** @import {Board} from "./board.js" */
/** @import {Step, Table} from "../view.js" */

const MOVE_SECONDS = 0.85;
const MOMENT_SECONDS = 2.2;

/** @param {Board} board @param {Step} step @param {(event: Api.Event) => void} onEvent */
export async function showEvents(board, { events, table }, onEvent) {
  for (const event of events) {
    const { deal, play, pass, round, payment, finish, frozen, instantWin, text = "" } = event;
    const mover = (play ?? pass)?.seat;
    if (mover !== undefined) await waitForMove(board, mover);
    if (board.signal.aborted) return;
    onEvent(event);
    if (deal) await showDeal(board, table);
    else if (play) await showPlay(board, event, events, table);
    else if (pass) showPass(board, pass);
    else if (round) await showRound(board, round);
    else if (payment) await showPayment(board, payment);
    else if (finish) await showFinish(board, finish);
    else if (frozen) await showFreeze(board, event, events);
    else if (instantWin) await showInstantWin(board, event, events);
    else if (event.dealEnd) await board.playback.pause(0.9);
    else if (text && !event.ready && !event.matchEnd) toast(capitalised(text), false);
  }
}

/** Pauses before another seat's move. The pause is shorter for a person, who has already taken time. @param {Board} board @param {number} seat */
async function waitForMove({ table, playback }, seat) {
  const mover = table.seats[seat];
  const isOut = table.me && !table.hand.length;
  if (mover?.isMine && !mover.away) return;
  await playback.pause(MOVE_SECONDS * (isOut || !mover?.bot ? 0.6 : 1));
}

/** @param {Board} board @param {Table} table */
async function showDeal(board, table) {
  board.hand.show([], []);
  board.pile.clear();
  board.draw({ ...table, allowed: { ...table.allowed, play: false } });
  const deck = { ...spotOf(board.pile.element), width: 40 };
  sounds.deal();
  for (const [at, card] of table.hand.entries()) {
    const face = board.hand.faceOf(card);
    if (face) arrive(face, deck, 1 + at * 55);
  }
  for (const { number, count } of table.seats.filter((seat) => !seat.isMine)) {
    for (let card = 0; card < count; card += 2) {
      const timing = { duration: 380, delay: card * 55 + number * 25 };
      fly(html("i", { class: "back" }), deck, board.seats.spotOf(number), timing, 180);
    }
  }
  await board.playback.pause(0.9);
}

/** @param {Board} board @param {Api.Event} event @param {Api.Event[]} events @param {Table} table */
async function showPlay(board, event, events, table) {
  const { play = {}, banner } = event;
  const { seat = 0 } = play;
  const { hand, seats, pile } = board;
  const from = (/** @type {string} */ card) => {
    const face = hand.faceOf(card);
    return face ? spotOf(face) : seats.spotOf(seat);
  };
  pile.add(play, seatName(lineUpAt(event, table)[seat]), seats.sideOf(seat), from);
  sounds.play();
  board.amendSeat(seat, { count: table.seats[seat]?.count ?? 0 });
  hand.show(table.hand, table.groups);
  if (!banner) return;
  await board.playback.pause(0.45);
  sounds.chop();
  shake(board.element);
  // A chop that is priced at nothing has no payment.
  const { text = "" } = events.find(({ payment }) => payment?.reason === "chop") ?? event;
  await showMoment(board, "chop", banner, text, play.cards);
}

/** @param {Board} board @param {{seat?: number}} pass */
function showPass(board, { seat = 0 }) {
  sounds.pass();
  board.amendSeat(seat, { passed: true });
}

/** @param {Board} board @param {{leader?: number}} round */
async function showRound(board, { leader = 0 }) {
  await board.playback.pause(0.7);
  sounds.sweep();
  board.pile.clear(board.seats.spotOf(leader));
}

/** @param {Board} board @param {Api.PaymentEvent} payment */
async function showPayment(board, { payer = 0, payee = 0, coins }) {
  await board.playback.pause(0.45);
  if (board.playback.isSkipping) return;
  const [from, to] = [board.seats.spotOf(payer), board.seats.spotOf(payee)];
  sounds.coins();
  throwCoins(from, to);
  floatAmount(from, -Number(coins));
  floatAmount(to, Number(coins));
}

/** @param {{x: number, y: number}} spot @param {number} coins */
function floatAmount({ x, y }, coins) {
  const label = html("b", { class: coins > 0 ? "gain" : "loss" }, signed(coins));
  fly(label, { x, y: y + 30 }, { x, y: y - 10 }, { duration: 1300, easing: "linear" });
}

/** @param {Board} board @param {{seat?: number, place?: number}} finish */
async function showFinish(board, { seat = 0, place = 0 }) {
  board.amendSeat(seat, { place });
  if (place !== 1 || seat !== board.table.me?.number) return;
  await board.playback.pause(0.45);
  celebrate();
  await showMoment(board, "win", tr("You win!"), "");
}

/** Seats that freeze together share one moment. @param {Board} board @param {Api.Event} event @param {Api.Event[]} events */
async function showFreeze(board, event, events) {
  if (event !== events.find(({ frozen }) => frozen)) return;
  const seats = events.flatMap(({ frozen }) => frozen?.seat ?? []);
  const names = seats.map((seat) => seatName(lineUpAt(event, board.table)[seat])).join(", ");
  await board.playback.pause(0.45);
  for (const seat of seats) board.amendSeat(seat, { frozen: true });
  sounds.freeze();
  burst(() => icon("snow"));
  await showMoment(board, "freeze", event.banner ?? "", `${names} · ${tr("no card played")}`);
}

/** @param {Board} board @param {Api.Event} event @param {Api.Event[]} events */
async function showInstantWin(board, event, events) {
  const { instantWin: { seat = 0, name = "" } = {}, banner = "" } = event;
  const cards = events.find(({ dealEnd }) => dealEnd)?.dealEnd?.hands?.[seat]?.cards;
  const text = `${seatName(lineUpAt(event, board.table)[seat])} · ${capitalised(name)}`;
  celebrate();
  await showMoment(board, "win", banner, text, cards);
}

function celebrate() {
  sounds.win();
  burst(() => html("i", { class: "coin" }));
}

/**
 * @param {Board} board @param {string} kind @param {string} title @param {string} text
 * @param {string[]} [cards]
 */
async function showMoment(board, kind, title, text, cards) {
  const parts = [html("strong", {}, title), cards && cardRow(cards), text && html("p", {}, text)];
  const band = html("div", { class: "band" }, ...parts);
  const moment = html("div", { class: `moment ${kind}`, "aria-hidden": true }, band);
  if (board.signal.aborted) return;
  board.element.append(moment);
  await board.playback.linger(MOMENT_SECONDS + (cards?.length ?? 0) / 10);
  moment.remove();
  shield(board.turn.actions);
}
