// Turns the server's view into the table that the page draws. JSON leaves out every field that has
// its default, and writes 64-bit numbers as text; the rest of the page need not know.

import { tr } from "./language.js";
import { shortNames } from "./people.js";

/** @typedef {ReturnType<typeof readView>} Table */
/** @typedef {Table["seats"][number]} Seat */

/**
 * @typedef {object} Step
 * @property {Api.Event[]} events To be shown one by one.
 * @property {Table} table As it is after them.
 * @property {Api.Event[]} [log] In place of `events`: the whole deal so far, not to be shown.
 */

/** @param {Api.View} view */
export function readView(view = {}) {
  const { deal = {}, hosting = {}, players = [] } = view;
  const short = shortNames(players.map(({ displayName = "" }) => displayName));
  const seats = players.map((player, number) => ({
    ...player,
    number,
    name: player.displayName ?? "",
    shortName: short[number] ?? "",
    isNameless: !player.name,
    isMine: number === view.seat,
    isHost: number === hosting.host,
    isOffline: Boolean(player.id && !player.connected),
    coins: Number(deal.coins?.[number] ?? 0),
    count: deal.counts?.[number] ?? 0,
    place: deal.places?.[number] ?? 0,
    passed: deal.passed?.[number] ?? false,
    frozen: deal.frozen?.[number] ?? false,
  }));
  const people = seats.filter((seat) => !seat.bot);
  const isWaiting = view.phase === "PHASE_WAITING";
  const hasRoom = view.state === "open";
  return {
    id: view.tableId ?? "",
    sequence: Number(view.sequence ?? 0),
    turnId: view.turnId ?? "0",
    /** The player's own seat. A spectator or a latecomer has none. */
    me: seats.find((seat) => seat.isMine),
    playerId: view.playerId ?? 0,
    seats,
    isShared: people.length + (hosting.latecomers?.length ?? 0) > 1,
    /** "open", "full", "closed" or "over". */
    state: view.state ?? "",
    /** Whether a newcomer would get a seat, now or at the next deal. */
    hasRoom,
    /** Whether a newcomer may at least wait for a seat. */
    mayJoin: hasRoom || Boolean(view.hosting && !isWaiting && !hosting.closed),
    isWaiting,
    isDealOver: view.phase === "PHASE_DEAL_OVER",
    isInDeal: view.phase === "PHASE_PLAYING",
    isRated: view.kind === "rated",
    /** Whether it plays today's deals. */
    isDaily: view.kind === "daily",
    /** Whether the day ended before its deals were finished. */
    hasLapsed: view.wait?.reason === "day_over",
    rules: view.rules ?? [],
    arranged: view.arranged ?? false,
    level: view.level ?? "",
    turnSeconds: Number(view.turnSeconds ?? 0),
    /** Whom the player is waiting for, and why. */
    wait: view.wait?.text ?? "",
    lastDealPlayed: Number(view.lastDealPlayed ?? 0),
    allowed: view.allowed ?? {},
    isHosted: Boolean(view.hosting),
    hosting,
    dealNumber: Number(deal.number ?? 0),
    turn: deal.turn,
    hand: deal.hand ?? [],
    groups: (deal.groups ?? []).map(({ cards = [] }) => cards),
    legalMoves: (deal.legalMoves ?? []).map(cardsOf),
    toBeat: deal.table,
    owner: deal.owner,
    opensWithLowest: Boolean(deal.lowestOpens && !deal.history?.length),
    clock:
      view.secondsLeft === undefined
        ? undefined
        : {
            endsAt: Date.now() + 1000 * Number(view.secondsLeft),
            seconds: Number(view.turnSeconds),
          },
  };
}

/** Pairs each view with the events that led to it, and takes those out of `events`. @param {Api.Event[]} events @param {Api.View[]} views @returns {Step[]} */
export function takeSteps(events, views) {
  return views.map(readView).map((table) => {
    const count = events.filter(({ sequence }) => Number(sequence) <= table.sequence).length;
    return { events: events.splice(0, count), table };
  });
}

/** @param {Table} table */
export function dealTitle({ dealNumber, hosting: { deals, currentDeal = dealNumber } }) {
  const number = deals ? `${currentDeal}/${deals}` : currentDeal;
  return tr("Deal {number}", { number });
}

/**
 * The seats as they were when an event happened. Others may sit there by now.
 * @param {Api.Event} event @param {Table} table
 */
export function lineUpAt({ names = [], ownSeat }, { seats }) {
  const short = shortNames(names);
  return seats.map((seat) => {
    const { number } = seat;
    const name = names[number] ?? seat.name;
    const stranger = name === seat.name ? {} : { bot: "", isBot: false, isNameless: false };
    const shortName = short[number] ?? seat.shortName;
    return { ...seat, ...stranger, name, shortName, vacant: false, isMine: number === ownSeat };
  });
}

/** A move's cards. The pass has none. @param {Api.Move | undefined} move */
export function cardsOf(move) {
  return move?.play?.cards ?? [];
}

/** @param {string[]} cards @returns {Api.Move} */
export function moveOf(cards) {
  return cards.length ? { play: { cards } } : { pass: {} };
}
