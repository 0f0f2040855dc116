// The clock: a ring with the seconds left, on whoever must move. Between deals it is on the player.
// While a dialog is open, the player's own clock is shown in its heading.

import { Dialog } from "../dialogs/dialog.js";
import { assign, classes, html } from "../dom.js";
import { tr } from "../language.js";
import { sounds } from "../sound.js";
import { onAbort } from "../timing.js";
import { toast } from "../toast.js";

/** @import {Board} from "./board.js" */

const URGENT_SECONDS = 10;
const TICKING_SECONDS = 5;

export class Clock {
  #ring = html("span", { role: "timer" });
  #lastSecond = 0;
  #lastTurn = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const timer = setInterval(() => this.show(), 250);
    onAbort(board.signal, () => clearInterval(timer));
  }

  show() {
    const { table, seats } = this.#board;
    const { clock, allowed } = table;
    const seat = table.isDealOver ? table.me?.number : table.turn;
    if (!clock || seat === undefined) return this.#ring.remove();
    const left = Math.max(0, clock.endsAt - Date.now()) / 1000;
    const seconds = Math.ceil(left);
    const label = tr("{seconds} s left", { seconds });
    assign(this.#ring, {
      class: classes({ clock: true, urgent: seconds <= URGENT_SECONDS }),
      "aria-label": label,
      "--left": left / clock.seconds,
    });
    this.#ring.textContent = `${seconds}`;
    const heading = seat === table.me?.number && Dialog.top?.element.querySelector("h2");
    if (heading) heading.after(this.#ring);
    else seats.portraitOf(seat)?.append(this.#ring);

    if (allowed.play && seconds !== this.#lastSecond) {
      if (seconds === URGENT_SECONDS) this.#board.announce(label);
      if (seconds <= TICKING_SECONDS) sounds.tick();
    }
    this.#lastSecond = seconds;
    if (!allowed.play || table.turnId === this.#lastTurn) return;
    this.#lastTurn = table.turnId;
    if (heading) toast(tr("Your turn"));
  }
}
