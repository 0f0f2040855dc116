// The players around the table: who they are, their cards and coins, the clock and what they say.

import { assign, classes, fill, html, icon, svg } from "../dom.js";
import { amount, tr, trn } from "../language.js";
import { spotOf } from "./motion.js";

/** @import {Seat, Table} from "./view.js" */

/** Where each seat is drawn, in the order of play from the player's own, by the number of seats. */
const SIDES = new Map([
  [2, ["bottom", "top"]],
  [3, ["bottom", "right", "left"]],
  [4, ["bottom", "right", "top", "left"]],
]);
const FEW_CARDS = 2;
const BUBBLE_SECONDS = 5;

/** @param {{number: number, name: string, bot?: string, vacant?: boolean, isNameless?: boolean}} player */
export function avatar({ number, name, bot, vacant, isNameless }) {
  const botFace = () => svg("svg", { viewBox: "0 0 24 24" }, svg("use", { href: "#bot" }));
  const initial = name.match(/[\p{L}\p{N}]\p{M}*/u)?.[0].toUpperCase();
  const attributes = { class: "avatar", "data-seat": number, "aria-hidden": true };
  return html(
    "span",
    attributes,
    bot ? botFace() : (!vacant && !isNameless && initial) || icon("person"),
  );
}

/** @param {number} place */
export function placeName(place) {
  return [tr("1st"), tr("2nd"), tr("3rd"), tr("4th")][place - 1] ?? "";
}

/** A seat's name in a list, where the player looks for their own. @param {Seat | undefined} seat */
export function seatName(seat) {
  return seat?.isMine ? tr("You") : (seat?.name ?? "");
}

export class Seats {
  /** @type {HTMLElement[]} By seat. */
  #elements = [];
  /** @type {string[]} By seat. */
  #sides = [];
  #arena;
  #screen;

  /** @param {HTMLElement} arena Holds the other seats. @param {HTMLElement} screen Holds the player's. */
  constructor(arena, screen) {
    this.#arena = arena;
    this.#screen = screen;
  }

  /** @param {Table} table */
  show(table) {
    const { seats, me } = table;
    for (const seat of seats) {
      const fromMe = (seat.number - (me?.number ?? 0) + seats.length) % seats.length;
      const side = SIDES.get(seats.length)?.[fromMe] ?? "";
      const element = this.#elements[seat.number] ?? html("div", { role: "group" });
      if (side !== this.#sides[seat.number]) {
        (side === "bottom" ? this.#screen : this.#arena).append(element);
      }
      this.#elements[seat.number] = element;
      this.#sides[seat.number] = side;
      draw(element, seat, side, table);
    }
  }

  /** @param {number} seat */
  sideOf(seat) {
    return this.#sides[seat] ?? "";
  }

  /** Where the seat's coins are. @param {number} seat */
  spotOf(seat) {
    return spotOf(this.#elements[seat]?.querySelector(".avatar") ?? this.#arena);
  }

  /** The seat's face and clock. @param {number} seat */
  portraitOf(seat) {
    return this.#elements[seat]?.querySelector(".portrait");
  }

  /** @param {number} seat @param {string} text */
  say(seat, text) {
    const bubble = html("p", { class: "bubble", "aria-hidden": true }, text);
    this.#elements[seat]?.querySelector(".bubble")?.remove();
    this.#elements[seat]?.append(bubble);
    setTimeout(() => bubble.remove(), (BUBBLE_SECONDS + text.length / 30) * 1000);
  }
}

/** @param {HTMLElement} element @param {Seat} seat @param {string} side @param {Table} table */
function draw(element, seat, side, table) {
  const { frozen, vacant } = seat;
  const name = vacant && table.isWaiting ? tr("Free seat") : seat.name;
  const look = {
    "to-move": table.turn === seat.number,
    passed: seat.passed && !table.isDealOver,
    absent: seat.away || seat.isOffline,
  };
  const isHost = seat.isHost && table.isShared;
  const spoken = [seat.isMine && tr("You"), name, seat.bot && tr("bot"), isHost && tr("host")];
  assign(element, {
    class: `seat ${side} ${classes({ ...look, frozen, vacant })}`,
    "aria-label": spoken.filter(Boolean).join(", "),
  });
  const parts = [
    html("div", { class: "portrait" }, avatar(seat), isHost && icon("crown", "host")),
    html(
      "div",
      { class: "plate" },
      html("b", { dir: "auto" }, seat.isMine ? tr("You") : name),
      !table.isWaiting && html("span", { class: "coins" }, amount(seat.coins)),
    ),
    !seat.isMine && seat.count > 0 && heldCards(seat.count),
    html("div", { class: "tags" }, ...tags(seat, table)),
  ];
  // A bubble stays where it is, since putting it back would start its animation again.
  for (const old of element.querySelectorAll(":scope > :not(.bubble)")) old.remove();
  element.prepend(...fill(html("div"), ...parts).children);
}

/** @param {number} count */
function heldCards(count) {
  const backs = Array.from({ length: count }, (_, at) =>
    html("i", { class: "back", "--offset": at - (count - 1) / 2 }),
  );
  const attributes = {
    class: classes({ held: true, few: count <= FEW_CARDS }),
    role: "img",
    "aria-label": trn("{count} card", "{count} cards", count),
  };
  return html("div", attributes, ...backs, html("b", {}, `${count}`));
}

/** @param {Seat} seat @param {Table} table */
function tags(seat, table) {
  const tag = (/** @type {string} */ text, kind = "") =>
    html("span", { class: `tag ${kind}` }, text);
  const isAway = seat.away || (seat.vacant && !table.isWaiting);
  return [
    seat.frozen && tag(tr("frozen"), "frozen"),
    !seat.frozen && seat.place > 0 && tag(placeName(seat.place), "place"),
    seat.passed && !seat.place && tag(tr("passed")),
    isAway ? tag(tr("away")) : seat.isOffline && tag(tr("offline")),
    seat.wantsRedeal && tag(tr("redeal?")),
    seat.ready && tag(tr("ready")),
  ];
}
