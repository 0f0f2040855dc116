// Shows what happens one step at a time, at a pace that can be read and that a tap skips.

import { onAbort } from "../timing.js";

/** @import {Step} from "../view.js" */

export class Playback {
  /** @type {Step[]} */
  #queue = [];
  #isHurried = false;
  #endPause = () => {};
  #show;
  #onIdle;
  isBusy = false;

  /** @param {(step: Step) => Promise<void>} show @param {() => void} onIdle @param {AbortSignal} signal */
  constructor(show, onIdle, signal) {
    this.#show = show;
    this.#onIdle = onIdle;
    onAbort(signal, () => this.#drop());
  }

  /** Whether the steps still to come are shown with no pauses. */
  get isSkipping() {
    return this.#isHurried || document.hidden;
  }

  /** @param {Step[]} steps */
  async add(steps) {
    this.#queue.push(...steps);
    // Other people are not kept waiting for a page that is still telling the last deal.
    if (this.isBusy && steps.some(({ events }) => events.some(({ deal }) => deal))) this.hurry();
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      for (let step = this.#queue.shift(); step; step = this.#queue.shift()) await this.#show(step);
    } finally {
      this.isBusy = this.#isHurried = false;
      this.#onIdle();
    }
  }

  /** Skips every pause until nothing is left to show. */
  hurry() {
    this.#isHurried = this.isBusy;
    this.#endPause();
  }

  /** Drops what is left to show, and shows this instead. @param {Step} step */
  replace(step) {
    this.#drop();
    this.add([step]);
  }

  #drop() {
    this.#queue = [];
    this.hurry();
  }

  /** @param {number} seconds */
  async pause(seconds) {
    if (!this.isSkipping) await this.linger(seconds);
  }

  /** A pause that an earlier tap does not skip, for what nobody should miss. @param {number} seconds */
  async linger(seconds) {
    if (document.hidden) return;
    await new Promise((resolve) => {
      this.#endPause = () => resolve(undefined);
      setTimeout(resolve, seconds * 1000);
    });
  }
}
