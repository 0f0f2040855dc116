// The hints for the player's turn. The coach searches while the player thinks.

import { cardsOf } from "./view.js";

/** @import {Game} from "./game.js" */

const PATIENCE_SECONDS = 1.5; // for a search that is still running when the player asks

export class Hints {
  #game;
  /** @type {Promise<string[][] | undefined>} */
  #search = Promise.resolve(undefined);
  /** @type {string[][] | undefined} Fixed once the first is shown, so that they go round in order. */
  #moves;
  #shown = 0;
  #isSearching = false;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** To be called as a turn starts. */
  prepare() {
    const { allowed, legalMoves } = this.#game.table;
    const isChoice = legalMoves.length > 1;
    this.#shown = 0;
    this.#moves = isChoice ? undefined : legalMoves;
    this.#search = Promise.resolve(allowed.hints && isChoice ? this.#trySearch() : undefined);
  }

  /** The best move, and then each of the others. */
  async next() {
    const search = this.#search;
    const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_SECONDS * 1000));
    /** @type {string[][]} */
    const moves = this.#moves ?? (await Promise.race([search, timeout])) ?? (await this.#ask({}));
    if (search !== this.#search) return []; // the turn has gone
    this.#moves = moves;
    return moves[this.#shown++ % moves.length] ?? [];
  }

  /**
   * If it gives nothing, as on a busy server, the instant hint takes its place. One runs at a time,
   * or those that wait for a server's compiler would take all of the browser's six connections.
   */
  async #trySearch() {
    if (this.#isSearching) return undefined;
    this.#isSearching = true;
    const moves = await this.#ask({ search: true }).catch(() => undefined);
    this.#isSearching = false;
    return moves;
  }

  /** @param {Api.Request<"GetHints">} request */
  async #ask(request) {
    const { moves = [] } = await this.#game.connection.call("GetHints", request, { attempts: 1 });
    return moves.map(cardsOf);
  }
}
