// Follows one table, through lost networks, locked phones, hidden tabs and restarted servers.

import { backOff, CallError, call, pollEvents, QUIETLY, watchEvents } from "../api.js";
import { holdsSeat, returnToSeat, tokenFor } from "../seating.js";
import { announceStream, onAnotherStream } from "../tabs.js";
import { onAbort } from "../timing.js";
import { takeSteps } from "../view.js";

/** @import {CallOptions} from "../api.js" */
/** @import {Step} from "../view.js" */

const QUIET_SECONDS = 15; // after which the page asks whether it has missed something
const LAG_SECONDS = 3; // for which the stream may trail a reply before it counts as dead

/**
 * @typedef {object} Listener
 * @property {(steps: Step[], isFirst: boolean) => void} onSteps The first steps of each new stream
 *   tell the current deal from its start.
 * @property {(talk: Api.Talk) => void} onTalk
 * @property {() => void} onOffline
 * @property {(error: CallError) => void} onSeatLost The player goes on as a spectator.
 * @property {(error: CallError) => void} onGone The table can no longer be followed.
 */

export class Connection {
  #tableId;
  #isWatching;
  /** @type {Listener | undefined} Set while the table is being followed. */
  #listener;
  #stream = new AbortController();
  #isPolling = false;
  #sequence = 0;
  #quietTimer = 0;

  /** @param {string} tableId @param {boolean} isWatching Never use the player's seat there. */
  constructor(tableId, isWatching) {
    this.#tableId = tableId;
    this.#isWatching = isWatching;
  }

  get isFollowing() {
    return Boolean(this.#listener);
  }

  get #token() {
    return this.#isWatching ? "" : tokenFor(this.#tableId);
  }

  /** @param {Listener} listener @param {AbortSignal} signal Ends the following. */
  follow(listener, signal) {
    this.#listener = listener;
    onAbort(signal, () => {
      this.#listener = undefined;
      this.#dropStream();
    });
    // A browser has only six connections to a server. So when another tab opens a stream, a hidden
    // one polls instead. That still keeps the seat and notices the player's turn, but misses talk.
    onAnotherStream(() => {
      if (!document.hidden || this.#isPolling) return;
      this.#isPolling = true;
      this.reconnect();
    }, signal);
    const stream = () => {
      this.#isPolling = false;
      announceStream();
      this.reconnect();
    };
    document.addEventListener("visibilitychange", () => document.hidden || stream(), { signal });
    for (const type of ["online", "offline"]) {
      addEventListener(type, () => this.reconnect(), { signal });
    }
    stream();
  }

  /**
   * Makes a call at this table. What it causes arrives by the stream, like everything else.
   * @template {Api.Method} M
   * @param {M} method @param {Api.Request<M>} request @param {CallOptions} options
   */
  async call(method, request, options = {}) {
    const addressed = Object.assign({ tableId: this.#tableId }, request);
    const reply = await call(method, addressed, { token: this.#token, ...options });
    const { view } = /** @type {{view?: Api.View}} */ (reply);
    const { signal } = this.#stream;
    setTimeout(() => {
      if (!signal.aborted && Number(view?.sequence) > this.#sequence) this.reconnect();
    }, LAG_SECONDS * 1000);
    return reply;
  }

  /** Drops the stream, takes the seat back if need be, and follows the table afresh. */
  async reconnect() {
    const listener = this.#listener;
    if (!listener) return;
    this.#dropStream();
    this.#stream = new AbortController();
    const { signal } = this.#stream;
    let hasLostSeat = false;
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        // A tab that nobody is looking at must not say that the player is back.
        if (!document.hidden || hasLostSeat || !this.#token) await this.#returnToSeat();
        await this.#read(listener, signal, () => {
          failures = 0;
        });
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof CallError)) throw error;
        hasLostSeat = CallError.is(error, "bad_token", "bad_profile");
        if (error.isTemporary) listener.onOffline();
        else if (!hasLostSeat) return listener.onGone(error);
        await backOff(failures);
      }
    }
  }

  #dropStream() {
    this.#stream.abort();
    clearTimeout(this.#quietTimer);
  }

  async #returnToSeat() {
    try {
      if (!this.#isWatching && holdsSeat(this.#tableId)) await returnToSeat(this.#tableId);
    } catch (error) {
      if (!CallError.is(error, "bad_token")) throw error;
      this.#listener?.onSeatLost(error);
    }
  }

  /** @param {Listener} listener @param {AbortSignal} signal @param {() => void} onNews */
  async #read(listener, signal, onNews) {
    const source = this.#isPolling ? pollEvents : watchEvents;
    /** @type {Api.Event[]} */
    const events = [];
    let isFirst = true;
    for await (const news of source(this.#tableId, this.#token, signal)) {
      if (signal.aborted) return;
      onNews();
      for (const talk of news.talk ?? []) listener.onTalk(talk);
      events.push(...(news.events ?? []));
      if (!news.view) continue;
      this.#sequence = Number(news.view.sequence ?? 0);
      listener.onSteps(takeSteps(events, [...(news.moveViews ?? []), news.view]), isFirst);
      isFirst = false;
      if (!this.#isPolling) this.#checkWhenQuiet();
    }
  }

  /** A stream on a lost network does not end. It only falls silent. */
  #checkWhenQuiet() {
    clearTimeout(this.#quietTimer);
    const { signal } = this.#stream;
    this.#quietTimer = setTimeout(async () => {
      try {
        const request = { afterSequence: `${this.#sequence}` };
        await this.call("GetView", request, { ...QUIETLY, seconds: 5 });
        if (!signal.aborted) this.#checkWhenQuiet();
      } catch {
        if (signal.aborted) return;
        this.#listener?.onOffline();
        this.reconnect();
      }
    }, QUIET_SECONDS * 1000);
  }
}
