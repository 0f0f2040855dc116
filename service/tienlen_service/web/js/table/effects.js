// What each event looks and sounds like. The table is drawn as the server sees it after each step,
// so nothing here decides anything.

import { cardRow } from "../cards.js";
import { html, icon } from "../dom.js";
import { capitalised, signed, tr } from "../language.js";
import { sounds } from "../sound.js";
import { toast } from "../toast.js";
import { arrive, burst, fly, shake, spotOf, throwCoins } from "./motion.js";
import { seatName } from "./seats.js";

/** @import {Step} from "./connection.js" */
/** @import {Game} from "./game.js" */
/** @import {Table} from "./view.js" */

const MOVE_SECONDS = 0.85;
const MOMENT_SECONDS = 2.2;

/** @param {Game} game @param {Step} step */
export async function showEvents(game, { events, table }) {
  for (const event of events) {
    const { deal, play, pass, round, payment, finish, frozen, instantWin, text = "" } = event;
    const mover = (play ?? pass)?.seat;
    if (mover !== undefined) await waitForMove(game, mover);
    game.record(event);
    if (deal) await showDeal(game, table);
    else if (play) showPlay(game, play, table);
    else if (pass) showPass(game, pass);
    else if (round) await showRound(game, round);
    else if (payment) await showPayment(game, payment, event);
    else if (finish) await showFinish(game, finish);
    else if (frozen) await showFreeze(game, event, events);
    else if (instantWin) await showInstantWin(game, event, events);
    else if (event.dealEnd) await game.playback.pause(0.9);
    else if (text && !event.ready && !event.matchEnd) toast(capitalised(text), false);
  }
}

/** A person has taken their time already, unless the page is behind. @param {Game} game @param {number} seat */
async function waitForMove({ table, playback }, seat) {
  const mover = table.seats[seat];
  const isOut = table.me && !table.hand.length;
  if (mover?.isMine && !mover.away) return;
  await playback.pause(MOVE_SECONDS * (isOut || !mover?.bot ? 0.6 : 1));
}

/** @param {Game} game @param {Table} table */
async function showDeal(game, table) {
  game.hand.show([], []);
  game.pile.clear();
  game.draw({ ...table, allowed: { ...table.allowed, play: false } });
  const deck = { ...spotOf(game.pile.element), width: 40 };
  sounds.deal();
  for (const [at, card] of table.hand.entries()) {
    const face = game.hand.faceOf(card);
    if (face) arrive(face, deck, 1 + at * 55);
  }
  for (const { number, count } of table.seats.filter((seat) => !seat.isMine)) {
    for (let card = 0; card < count; card += 2) {
      const timing = { duration: 380, delay: card * 55 + number * 25 };
      fly(html("i", { class: "back" }), deck, game.seats.spotOf(number), timing, 180);
    }
  }
  await game.playback.pause(0.9);
}

/** @param {Game} game @param {Api.PlayEvent} play @param {Table} table */
function showPlay(game, play, table) {
  const { seat = 0 } = play;
  const { hand, seats, pile } = game;
  const from = (/** @type {string} */ card) => {
    const face = hand.faceOf(card);
    return face ? spotOf(face) : seats.spotOf(seat);
  };
  pile.add(play, seatName(table.seats[seat]), seats.sideOf(seat), from);
  sounds.play();
  game.amendSeat(seat, { count: table.seats[seat]?.count ?? 0 });
  hand.show(table.hand, table.groups);
}

/** @param {Game} game @param {{seat?: number}} pass */
function showPass(game, { seat = 0 }) {
  sounds.pass();
  game.amendSeat(seat, { passed: true });
}

/** @param {Game} game @param {{leader?: number}} round */
async function showRound(game, { leader = 0 }) {
  await game.playback.pause(0.7);
  sounds.sweep();
  game.pile.clear(game.seats.spotOf(leader));
}

/** @param {Game} game @param {Api.PaymentEvent} payment @param {Api.Event} event */
async function showPayment(game, { payer = 0, payee = 0, coins }, { banner, text = "" }) {
  await game.playback.pause(0.45);
  if (banner) {
    sounds.chop();
    shake(game.element);
    const bomb = game.log.findLast(({ play }) => play)?.play?.cards;
    await showMoment(game, "chop", banner, text, bomb);
  }
  if (game.playback.isSkipping) return;
  const [from, to] = [game.seats.spotOf(payer), game.seats.spotOf(payee)];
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

/** @param {Game} game @param {{seat?: number, place?: number}} finish */
async function showFinish(game, { seat = 0, place = 0 }) {
  game.amendSeat(seat, { place });
  if (place !== 1 || seat !== game.table.me?.number) return;
  await game.playback.pause(0.45);
  celebrate();
  await showMoment(game, "win", tr("You win!"), "");
}

/** Seats that freeze together share one moment. @param {Game} game @param {Api.Event} event @param {Api.Event[]} events */
async function showFreeze(game, event, events) {
  if (event !== events.find(({ frozen }) => frozen)) return;
  const seats = events.flatMap(({ frozen }) => frozen?.seat ?? []);
  const names = seats.map((seat) => seatName(game.table.seats[seat])).join(", ");
  await game.playback.pause(0.45);
  for (const seat of seats) game.amendSeat(seat, { frozen: true });
  sounds.freeze();
  burst(() => icon("snow"));
  await showMoment(game, "freeze", event.banner ?? "", `${names} · ${tr("no card played")}`);
}

/** @param {Game} game @param {Api.Event} event @param {Api.Event[]} events */
async function showInstantWin(
  game,
  { instantWin: { seat = 0, name = "" } = {}, banner = "" },
  events,
) {
  const cards = events.find(({ dealEnd }) => dealEnd)?.dealEnd?.hands?.[seat]?.cards;
  const text = `${seatName(game.table.seats[seat])} · ${capitalised(name)}`;
  celebrate();
  await showMoment(game, "win", banner, text, cards);
}

function celebrate() {
  sounds.win();
  burst(() => html("i", { class: "coin" }));
}

/**
 * @param {Game} game @param {string} kind @param {string} title @param {string} text
 * @param {string[]} [cards]
 */
async function showMoment(game, kind, title, text, cards) {
  const parts = [html("strong", {}, title), cards && cardRow(cards), text && html("p", {}, text)];
  const band = html("div", { class: "band" }, ...parts);
  const moment = html("div", { class: `moment ${kind}`, "aria-hidden": true }, band);
  moment.addEventListener("pointerdown", () => game.playback.hurry());
  document.body.append(moment);
  await game.playback.linger(MOMENT_SECONDS + (cards?.length ?? 0) / 10);
  moment.remove();
}
