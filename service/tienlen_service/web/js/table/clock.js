// The clock: a ring around whoever must move, and the seconds left once they are few.

import { assign, classes, html } from "../dom.js";
import { tr } from "../language.js";
import { sounds } from "../sound.js";

/** @import {Game} from "./game.js" */

const URGENT_SECONDS = 10;
const TICKING_SECONDS = 5;

export class Clock {
  /** The seconds left, for the top of the screen. */
  element = html("span", { class: "seconds", role: "timer" });
  #ring = html("i");
  #lastSecond = 0;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    setInterval(() => this.show(), 250);
  }

  show() {
    const { table, seats } = this.#game;
    const { clock, turn, allowed } = table;
    this.element.hidden = !clock;
    if (!clock) return this.#ring.remove();
    const left = Math.max(0, clock.endsAt - Date.now()) / 1000;
    const seconds = Math.ceil(left);
    const urgent = seconds <= URGENT_SECONDS;
    assign(this.#ring, { class: classes({ clock: true, urgent }), "--left": left / clock.seconds });
    if (turn === undefined) this.#ring.remove();
    else seats.portraitOf(turn)?.append(this.#ring);
    this.element.textContent = tr("{seconds} s", { seconds });
    this.element.classList.toggle("urgent", urgent);

    if (allowed.play && seconds !== this.#lastSecond) {
      if (seconds === URGENT_SECONDS) this.#game.announce(tr("{seconds} s left", { seconds }));
      if (seconds <= TICKING_SECONDS) sounds.tick();
    }
    this.#lastSecond = seconds;
  }
}
