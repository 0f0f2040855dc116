// The hints for the player's turn. The coach searches while the player thinks.

import { sleep } from "../timing.js";

/** @import {Table} from "../view.js" */

const PATIENCE_SECONDS = 1.5; // for a search that is still running when the player asks

export class Hints {
  #ask;
  /** @type {Promise<string[][] | undefined>} */
  #search = Promise.resolve(undefined);
  /** @type {string[][] | undefined} Fixed once the first is shown, so that they go round in order. */
  #moves;
  #shown = 0;
  #cancellations = 0;
  #isSearching = false;

  /** @param {(search: boolean) => Promise<string[][]>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** To be called as a turn starts. @param {Pick<Table, "allowed" | "legalMoves">} table */
  prepare({ allowed, legalMoves }) {
    const isChoice = legalMoves.length > 1;
    this.cancel();
    this.#shown = 0;
    this.#moves = isChoice ? undefined : legalMoves;
    this.#search = Promise.resolve(allowed.hints && isChoice ? this.#trySearch() : undefined);
  }

  /** Drops the hints that have been asked for and have not come yet. */
  cancel() {
    this.#cancellations++;
  }

  /** The best move, and then each of the others. There is none if it is cancelled meanwhile. */
  async next() {
    const cancellations = this.#cancellations;
    /** @type {string[][]} */
    const moves =
      this.#moves ??
      (await Promise.race([this.#search, sleep(PATIENCE_SECONDS)])) ??
      (await this.#ask(false));
    if (cancellations !== this.#cancellations) return undefined;
    this.#moves ??= moves;
    const total = this.#moves.length;
    const at = this.#shown++ % total;
    return { cards: this.#moves[at] ?? [], number: at + 1, total };
  }

  /**
   * If the search fails, as on a busy server, the instant hint is used. Only one runs at a time, or
   * those that wait while the server compiles would take all of the browser's six connections.
   */
  async #trySearch() {
    if (this.#isSearching) return undefined;
    this.#isSearching = true;
    const moves = await this.#ask(true).catch(() => undefined);
    this.#isSearching = false;
    return moves;
  }
}
