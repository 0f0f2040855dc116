// What people say, in bubbles that move out of the way of whatever the player must see.

import { assign, html } from "../dom.js";
import { toast } from "../toast.js";
import { findRoom } from "./bubble-layout.js";

/** @import {Seats} from "./seats.js" */

const SECONDS_SHOWN = 5;
const CHARACTERS_PER_SECOND = 30;
const KEPT_IN_SIGHT =
  ".play:last-child, .caption, .held, .held b, .plate, .avatar, .tag, .hand .card, .prompt span," +
  " .button, .notice, h1";

export class Bubbles {
  /** @type {Map<number, HTMLElement>} By seat. */
  #shown = new Map();
  #screen;
  #seats;

  /** @param {HTMLElement} screen @param {Seats} seats */
  constructor(screen, seats) {
    this.#screen = screen;
    this.#seats = seats;
  }

  /** @param {number} seat @param {string} name @param {string} text */
  say(seat, name, text) {
    const attributes = { class: "bubble", "data-seat": seat, "aria-hidden": true };
    const bubble = html("p", attributes, html("bdi", {}, `${name}:`), " ", text);
    this.#shown.get(seat)?.remove();
    this.#shown.set(seat, bubble);
    this.#screen.append(bubble);
    setTimeout(() => bubble.remove(), (SECONDS_SHOWN + text.length / CHARACTERS_PER_SECOND) * 1000);
    this.arrange();
  }

  /** A bubble for which there is no room becomes a toast. */
  arrange() {
    const bubbles = [...this.#shown].filter(([, bubble]) => bubble.isConnected);
    if (!bubbles.length) return;
    const parts = [...this.#screen.querySelectorAll(KEPT_IN_SIGHT)];
    /** @type {import("./bubble-layout.js").Box[]} */
    const obstacles = parts.map((part) => part.getBoundingClientRect());
    for (const [seat, bubble] of bubbles) {
      const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
      const screen = { width: innerWidth, height: innerHeight };
      const room = findRoom(size, this.#seats.boxOf(seat), obstacles, screen);
      if (room) {
        obstacles.push(room);
        assign(bubble, { "--x": `${room.x}px`, "--y": `${room.y}px` });
      } else {
        bubble.remove();
        toast(bubble.textContent ?? "", false);
      }
    }
  }
}
