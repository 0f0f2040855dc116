// The players around the table: who they are, their cards and coins, and their state.

import { assign, classes, fill, html, icon } from "../dom.js";
import { amount, tr, trn } from "../language.js";
import { avatar, placeName, seatName } from "../people.js";
import { spotOf } from "./motion.js";

/** @import {Seat, Table} from "../view.js" */

/** Where each seat is drawn, in the order of play from the player's own, by the number of seats. */
const SIDES = new Map([
  [2, ["bottom", "top"]],
  [3, ["bottom", "right", "left"]],
  [4, ["bottom", "right", "top", "left"]],
]);
const FEW_CARDS = 2;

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

  /** @param {number} seat */
  boxOf(seat) {
    return (this.#elements[seat] ?? this.#arena).getBoundingClientRect();
  }
}

/** @param {HTMLElement} element @param {Seat} seat @param {string} side @param {Table} table */
function draw(element, seat, side, table) {
  const { frozen, vacant } = seat;
  const isFree = vacant && table.isWaiting;
  const [name, shortName] = isFree
    ? [tr("Free seat"), tr("Free seat")]
    : [seat.name, seatName(seat)];
  const look = {
    "to-move": table.turn === seat.number,
    passed: seat.passed && !table.isDealOver,
    absent: seat.away || seat.isOffline,
  };
  const isHost = seat.isHost && table.isShared;
  const spoken = [
    seat.isMine && tr("You"),
    name,
    (seat.bot || seat.isBot) && tr("bot"),
    isHost && tr("host"),
  ];
  assign(element, {
    class: `seat ${side} ${classes({ ...look, frozen, vacant })}`,
    "aria-label": spoken.filter(Boolean).join(", "),
  });
  fill(
    element,
    html("div", { class: "portrait" }, avatar(seat), isHost && icon("crown", "host")),
    html(
      "div",
      { class: "plate" },
      html("b", { dir: "auto" }, shortName),
      !table.isWaiting && html("span", { class: "coins" }, amount(seat.coins)),
    ),
    !seat.isMine && seat.count > 0 && heldCards(seat.count),
    html("div", { class: "tags" }, ...tags(seat, table)),
  );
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
    seat.isBot && tag(tr("bot")), // it has a name of its own choosing
    seat.frozen && tag(tr("frozen"), "frozen"),
    !seat.frozen && seat.place > 0 && tag(placeName(seat.place), "place"),
    seat.passed && !seat.place && tag(tr("passed")),
    isAway ? tag(tr("away")) : seat.isOffline && tag(tr("offline")),
    seat.wantsRedeal && tag(tr("redeal?")),
    seat.ready && tag(tr("ready")),
  ];
}
