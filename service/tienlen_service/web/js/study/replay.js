// Reads the server's replay of a deal. A position has the number of the move that comes next.

import { readView } from "../view.js";

export class Replay {
  #steps;

  /** @param {Api.Replay} replay */
  constructor({
    steps = [],
    seat = 0,
    players = [],
    rules = [],
    record = "",
    rulesText = "",
  } = {}) {
    this.#steps = steps;
    this.seat = seat;
    this.players = players;
    this.rules = rules;
    this.record = record;
    this.rulesText = rulesText;
    this.dealNumber = `${steps[0]?.deal?.number ?? 1}`;
    /** The position after the last move. */
    this.end = steps.length;
  }

  /** The nearest position to what an address says. @param {string | number | undefined} number */
  clamp(number) {
    return Math.min(Math.max(Math.trunc(Number(number)) || 1, 1), this.end);
  }

  /** @param {number} number @param {Api.Allowed} allowed */
  tableAt(number, allowed = {}) {
    const { deal = {} } = this.#steps[number - 1] ?? {};
    return readView({
      seat: this.seat,
      players: this.players,
      rules: this.rules,
      phase: deal.turn === undefined ? "PHASE_DEAL_OVER" : "PHASE_PLAYING",
      turnId: `${number}`,
      deal: { ...deal, lowestOpens: deal.lowestOpens && number === 1 },
      allowed,
    });
  }

  /** By seat. @param {number} number */
  handsAt(number) {
    return (this.#steps[number - 1]?.hands ?? []).map(({ cards = [] }) => cards);
  }

  /** What the move just before the position caused. @param {number} number */
  eventsAt(number) {
    return this.#steps[number - 1]?.events ?? [];
  }

  /** @param {number} number */
  eventsUntil(number) {
    return this.#steps.slice(0, number).flatMap(({ events = [] }) => events);
  }

  /** The plays of the round in progress. @param {number} number */
  roundAt(number) {
    const events = this.eventsUntil(number);
    const start = events.findLastIndex(({ round }) => round) + 1;
    return events.slice(start).flatMap(({ play }) => play ?? []);
  }

  /** The cards that were played from the position: none for a pass. @param {number} number */
  playedAt(number) {
    return this.eventsAt(number + 1)[0]?.play?.cards ?? [];
  }

  /** The positions in which the seat is to move. */
  get ownTurns() {
    return this.#steps.flatMap(({ deal }, at) => (deal?.legalMoves ? [at + 1] : []));
  }
}

/** The first of the positions after this one, or else the first of all. @param {number[]} numbers @param {number} number */
export function nextAmong(numbers, number) {
  return numbers.find((other) => other > number) ?? numbers[0];
}

/** @param {Api.Response<"ReviewDeal">} review */
export function mistakesOf({ verdicts = [] }) {
  return verdicts.filter(({ mistake }) => mistake);
}
