// Follows one table, through lost networks, locked phones and restarted servers.

import { backOff, CallError, call, watchEvents } from "../api.js";
import { tokenFor } from "../seating.js";
import { forgetSeat } from "../storage.js";
import { readView } from "./view.js";

/** @import {CallOptions} from "../api.js" */
/** @import {Table} from "./view.js" */

const QUIET_SECONDS = 15; // after which the page asks whether it has missed something
const LAG_SECONDS = 3; // for which the stream may trail a reply before it counts as dead

/**
 * @typedef {object} Step
 * @property {Api.Event[]} events To be shown one by one.
 * @property {Table} table As it is after them.
 * @property {Api.Event[]} [log] In place of `events`: the whole deal so far, not to be shown.
 */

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
  #listener;
  #stream = new AbortController();
  #sequence = 0;
  #quietTimer = 0;

  /** @param {string} tableId @param {Listener} listener */
  constructor(tableId, listener) {
    this.#tableId = tableId;
    this.#listener = listener;

    // A browser has only six connections to a server. So a hidden tab lets go of its stream when
    // another tab of this page needs one, and until then it can still chime for the player's turn.
    const tabs = new BroadcastChannel("tienlen");
    tabs.onmessage = () => document.hidden && this.close();
    const wake = () => {
      if (!document.hidden) tabs.postMessage("visible");
      this.reconnect();
    };
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    wake();
  }

  /**
   * Makes a call at this table. What it causes arrives by the stream, like everything else.
   * @template {Api.Method} M
   * @param {M} method @param {Api.Request<M>} request @param {CallOptions} options
   */
  async call(method, request, options = {}) {
    const tableId = this.#tableId;
    const token = tokenFor(tableId);
    const reply = await call(method, Object.assign({ tableId }, request), { token, ...options });
    const { view } = /** @type {{view?: Api.View}} */ (reply);
    const { signal } = this.#stream;
    setTimeout(() => {
      if (!signal.aborted && Number(view?.sequence) > this.#sequence) this.reconnect();
    }, LAG_SECONDS * 1000);
    return reply;
  }

  close() {
    this.#stream.abort();
    clearTimeout(this.#quietTimer);
  }

  /** Drops the stream, takes the seat back if need be, and follows the table afresh. */
  async reconnect() {
    this.close();
    this.#stream = new AbortController();
    const { signal } = this.#stream;
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        await this.#returnToSeat();
        await this.#follow(signal, () => {
          failures = 0;
        });
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof CallError)) throw error;
        if (error.isTemporary) this.#listener.onOffline();
        else if (error.reason !== "bad_token") return this.#listener.onGone(error);
        await backOff(failures);
      }
    }
  }

  async #returnToSeat() {
    const tableId = this.#tableId;
    const token = tokenFor(tableId);
    try {
      if (token) await call("JoinTable", { tableId }, { token, attempts: 1 });
    } catch (error) {
      if (!(error instanceof CallError && error.reason === "bad_token")) throw error;
      forgetSeat(tableId);
      this.#listener.onSeatLost(error);
    }
  }

  /** @param {AbortSignal} signal @param {() => void} onNews */
  async #follow(signal, onNews) {
    const request = { tableId: this.#tableId, viewEachMove: true, talk: true };
    /** @type {Api.Event[]} */
    const events = [];
    let isFirst = true;
    for await (const news of watchEvents(request, tokenFor(this.#tableId), signal)) {
      onNews();
      for (const talk of news.talk ?? []) this.#listener.onTalk(talk);
      events.push(...(news.events ?? []));
      if (!news.view) continue;
      const steps = [...(news.moveViews ?? []), news.view].map(readView).map((table) => {
        const count = events.filter(({ sequence }) => Number(sequence) <= table.sequence).length;
        return { events: events.splice(0, count), table };
      });
      this.#sequence = Number(news.view.sequence ?? 0);
      this.#listener.onSteps(steps, isFirst);
      isFirst = false;
      this.#checkWhenQuiet();
    }
  }

  /** A stream on a lost network does not end. It only falls silent. */
  #checkWhenQuiet() {
    clearTimeout(this.#quietTimer);
    const { signal } = this.#stream;
    this.#quietTimer = setTimeout(async () => {
      try {
        await this.call("GetView", { afterSequence: `${this.#sequence}` }, { attempts: 1 });
        if (!signal.aborted) this.#checkWhenQuiet();
      } catch {
        if (!signal.aborted) this.reconnect();
      }
    }, QUIET_SECONDS * 1000);
  }
}
