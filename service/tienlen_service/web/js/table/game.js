// The table's screen. It joins the server's news to the parts that draw it.

import { Dialog } from "../dialogs/dialog.js";
import { openInvitation } from "../dialogs/invitation.js";
import { openSettlement } from "../dialogs/settlement.js";
import { talkText } from "../dialogs/talk.js";
import { button, html } from "../dom.js";
import { capitalised, tr } from "../language.js";
import { sounds } from "../sound.js";
import { toast } from "../toast.js";
import { Bar } from "./bar.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { showEvents } from "./effects.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { Notice } from "./notice.js";
import { Pile } from "./pile.js";
import { Playback } from "./playback.js";
import { Seats, seatName } from "./seats.js";
import { Turn } from "./turn.js";
import { readView } from "./view.js";

/** @import {Step} from "./connection.js" */
/** @import {Seat, Table} from "./view.js" */

const MOST_ANNOUNCEMENTS = 30;

/** It sends "change" whenever it has drawn the table or heard talk, for the dialogs that follow it. */
export class Game extends EventTarget {
  /** The table as it is drawn, which trails the server's while moves are being shown. */
  table = readView();
  /** @type {Api.Event[]} The events of the current deal that have been shown. */
  log = [];
  /** @type {Api.Talk[]} What has been said since the page opened. */
  talk = [];
  isOffline = false;

  element = html("main", { class: "game" });
  hand = new Hand(() => this.turn.onSelection());
  pile = new Pile();
  playback = new Playback(
    (step) => this.#showStep(step),
    () => this.turn.show(),
  );
  turn = new Turn(this);
  #arena = html("div", { class: "arena" });
  seats = new Seats(this.#arena, this.element);
  #bar = new Bar(this);
  #notice = new Notice(this);
  #clock = new Clock(this);
  #announcements = html("div", { class: "spoken", role: "log" });
  /** The last deal whose result has been shown unasked. */
  #settledDeal = 0;
  #isNew;

  /** @param {string} tableId @param {boolean} isNew Show it from its dealing on. */
  constructor(tableId, isNew) {
    super();
    this.#isNew = isNew;
    this.#arena.append(this.pile.element, this.#notice.element);
    this.turn.actions.lastElementChild?.append(this.#notice.joinButton);
    this.element.append(
      html("div", { class: "felt" }),
      this.#bar.element,
      this.#arena,
      this.turn.prompt,
      this.hand.element,
      this.turn.actions,
      this.#announcements,
    );
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && !target.closest("button")) this.playback.hurry();
    });
    listenToKeys(this);
    this.draw(this.table);
    this.connection = new Connection(tableId, {
      onSteps: (steps, isFirst) => this.#receive(steps, isFirst),
      onTalk: (talk) => this.#hear(talk),
      onOffline: () => {
        this.isOffline = true;
        this.turn.show();
      },
      onSeatLost: ({ isRemoval }) =>
        toast(
          isRemoval
            ? tr("The host has removed you.")
            : tr("You no longer have a seat at this table."),
        ),
      onGone: ({ message }) => {
        const dialog = new Dialog("Tiến lên").show(html("p", {}, capitalised(message)));
        dialog.offer(button(tr("Home"), () => dialog.close(), { class: "primary" }));
        dialog.element.addEventListener("close", () => location.assign("."));
      },
    });
  }

  /** @param {Table} table */
  draw(table) {
    this.table = table;
    const { toBeat, owner = 0 } = table;
    this.element.classList.toggle("no-hand", !table.me || table.isWaiting);
    this.seats.show(table);
    this.hand.show(table.hand, table.groups);
    if (toBeat) this.pile.add(toBeat, seatName(table.seats[owner]), this.seats.sideOf(owner));
    else if (!table.isDealOver) this.pile.clear();
    for (const part of [this.#bar, this.#notice, this.#clock, this.turn]) part.show();
    this.dispatchEvent(new Event("change"));
  }

  /** Shows one change at once, ahead of the rest of its step. @param {number} number @param {Partial<Seat>} changes */
  amendSeat(number, changes) {
    const { table } = this;
    const seats = table.seats.map((seat) =>
      seat.number === number ? { ...seat, ...changes } : seat,
    );
    this.table = { ...table, seats, turn: undefined, allowed: { ...table.allowed, play: false } };
    this.seats.show(this.table);
    this.turn.show();
  }

  /** Adds an event to the log, and reads it out. @param {Api.Event} event */
  record(event) {
    if (event.deal) this.log = [];
    this.log.push(event);
    if (event.text) this.announce(event.text);
  }

  /** Tells a screen reader. @param {string} text */
  announce(text) {
    const region = this.#announcements;
    region.append(html("p", {}, text));
    if (region.children.length > MOST_ANNOUNCEMENTS) region.firstElementChild?.remove();
  }

  showResult() {
    openSettlement(this);
  }

  /** Says that the player is ready for the next deal, or for a rematch. */
  async goOn() {
    const { allowed, dealNumber } = this.table;
    const request = { dealNumber: `${dealNumber}` };
    if (allowed.rematch) await this.connection.call("Rematch", request);
    else if (allowed.nextDeal) await this.connection.call("NextDeal", request);
  }

  /** @param {Step[]} steps @param {boolean} isFirst */
  #receive(steps, isFirst) {
    this.isOffline = false;
    const table = steps.at(-1)?.table ?? this.table;
    if (isFirst && !this.#isNew) {
      this.playback.replace({ events: [], table, log: steps.flatMap(({ events }) => events) });
    } else if (table.isWaiting && this.#isNew) {
      this.draw(table);
      openInvitation(this);
    } else this.playback.add(steps);
    this.#isNew = false;
  }

  /** @param {Step} step */
  async #showStep(step) {
    const { table, log } = step;
    if (log) this.log = log;
    if (table.dealNumber !== this.table.dealNumber && log) this.pile.clear();
    await showEvents(this, step);
    this.draw(table);
    if (table.isDealOver && this.#settledDeal !== table.dealNumber) {
      this.#settledDeal = table.dealNumber;
      if (!Dialog.top && !table.me?.ready) this.showResult();
    }
  }

  /** @param {Api.Talk} talk */
  #hear(talk) {
    const text = talkText(talk);
    if (!text) return;
    this.talk.push(talk);
    sounds.talk();
    this.seats.say(talk.seat ?? 0, text);
    const line = `${talk.name}: ${text}`;
    this.announce(line);
    // A dialog hides the bubble and the log, and only that of the talk has the line itself.
    if (Dialog.top?.matches(":not(.talk)")) toast(line);
    this.dispatchEvent(new Event("change"));
  }
}
