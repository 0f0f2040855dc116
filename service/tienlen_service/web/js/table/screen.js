// A table's screen. It joins a session on the server to the board that draws it.

import { Board } from "../board/board.js";
import { listenToKeys } from "../board/keyboard.js";
import { Dialog } from "../dialogs/dialog.js";
import { openInvitation, openPlayed, openWhy } from "../dialogs/on-demand.js";
import { openSettlement } from "../dialogs/settlement.js";
import { openTalk, talkText } from "../dialogs/talk.js";
import { button, html, PRIMARY } from "../dom.js";
import { capitalised, tr } from "../language.js";
import { go } from "../router.js";
import { markAsLatest, stepOut, tokenFor } from "../seating.js";
import { sounds } from "../sound.js";
import { playHere } from "../tabs.js";
import { onAbort } from "../timing.js";
import { toast } from "../toast.js";
import { Attention } from "./attention.js";
import { Bar } from "./bar.js";
import { offers, waitingNotice } from "./offers.js";
import { Session } from "./session.js";
import { statusOf } from "./status.js";

/** @import {Route, Screen} from "../router.js" */
/** @import {Step} from "../view.js" */

/** @type {Screen} */
export function tableScreen(route, signal) {
  const screen = new TableScreen(route, signal);
  screen.start();
  return screen.board.element;
}

class TableScreen {
  #route;
  #signal;
  #session;
  #bar;
  #attention;
  #hasNews = false;
  /** The last deal whose result has been shown unasked. */
  #settledDeal = 0;

  /** @param {Route} route @param {AbortSignal} signal */
  constructor(route, signal) {
    const session = new Session(route.table ?? "", Boolean(route.watch));
    this.#route = route;
    this.#signal = signal;
    this.#session = session;
    this.#bar = new Bar(session);
    this.#attention = new Attention(signal);
    this.board = new Board(
      {
        play: (cards, { turnId }) => session.play(cards, turnId),
        askTutor: (cards) => session.askTutor(cards),
        describe: (cards) => session.describe(cards),
        hints: (search) => session.hints(search),
        why: (cards, raise) => openWhy(session, cards, raise),
        status: (table) => statusOf(table, session.isOffline),
        onEvent: (event) => session.addToLog(event),
        onStep: ({ log }) => {
          if (log) session.log = log;
          this.#showResult();
        },
      },
      signal,
    );
    this.board.element.prepend(this.#bar.element);
  }

  start() {
    const { board } = this;
    const [session, signal] = [this.#session, this.#signal];
    board.addEventListener("change", () => this.#draw());
    board.draw(session.table);
    const enter = () =>
      session.table.isDealOver && !board.playback.isBusy ? session.goOn() : board.keys.enter();
    const t = () => session.table.allowed.talk && openTalk(session);
    const c = () => session.table.dealNumber && openPlayed(session);
    listenToKeys({ ...board.keys, enter, t, c }, signal);
    Dialog.changes.addEventListener("change", () => this.#onDialogs(), { signal });
    if (!this.#route.watch) playHere(this.#route.table ?? "", signal);
    onAbort(signal, () => this.#leave());
    session.connection.follow(
      {
        onSteps: (steps, isFirst) => this.#receive(steps, isFirst),
        onTalk: (talk) => this.#hear(talk),
        onOffline: () => {
          session.isOffline = true;
          board.refresh();
        },
        onSeatLost: ({ details }) =>
          toast(
            details.cause === "removed"
              ? tr("The host has removed you.")
              : tr("You no longer have a seat at this table."),
          ),
        onGone: ({ message }) => {
          const dialog = new Dialog("Tiến lên").show(html("p", {}, capitalised(message)));
          dialog.offer(button(tr("Home"), () => dialog.close(), PRIMARY));
          onAbort(dialog.signal, () => signal.aborted || go({}));
        },
      },
      signal,
    );
  }

  #draw() {
    const { board } = this;
    const { table } = board;
    if (table !== this.#session.table) this.#session.show(table);
    this.#bar.show();
    board.showNotice(...waitingNotice(this.#session));
    board.offer(...offers(this.#session));
    const isInDeal = table.dealNumber > 0 && !table.isDealOver && !table.hosting.paused;
    this.#attention.show(board.turn.mayMove, isInDeal);
  }

  /** @param {Step[]} steps @param {boolean} isFirst */
  #receive(steps, isFirst) {
    const { board } = this;
    const table = steps.at(-1)?.table ?? board.table;
    const events = steps.flatMap((step) => step.events);
    const isNew = this.#route.isNew && !this.#hasNews;
    if (!this.#hasNews && table.playerId && !this.#session.isPractice) markAsLatest(table);
    this.#hasNews = true;
    this.#session.isOffline = false;
    if (!isFirst && events.some(({ deal }) => deal)) this.#keepReaderPresent(table.allowed);
    if (isFirst && !isNew) board.playback.replace({ events: [], table, log: events });
    else if (table.isWaiting && isNew) {
      board.draw(table);
      openInvitation(this.#session);
    } else board.playback.add(steps);
  }

  /** Someone who missed Next deal because they were reading a dialog is brought back at once. @param {Api.Allowed} allowed */
  #keepReaderPresent(allowed) {
    if (!Dialog.top || Dialog.top.isUnasked) return;
    if (allowed.comeBack && !document.hidden) this.#session.comeBack();
  }

  /** The result waits for any dialog that is open. */
  #showResult() {
    const { isDealOver, dealNumber, me } = this.#session.table;
    if (!isDealOver || Dialog.top || this.#settledDeal === dealNumber) return;
    this.#settledDeal = dealNumber;
    if (!me?.ready) openSettlement(this.#session)?.markAsUnasked();
  }

  #onDialogs() {
    // One dialog often closes only for another to open.
    queueMicrotask(() => {
      if (Dialog.top || this.#signal.aborted) return;
      this.board.uncover();
      if (!this.board.playback.isBusy) this.#showResult();
    });
  }

  /** @param {Api.Talk} talk */
  #hear(talk) {
    const text = talkText(talk);
    if (!text) return;
    const session = this.#session;
    const seat = talk.seat === undefined ? undefined : session.table.seats[talk.seat];
    const line = `${talk.name}: ${text}`;
    session.talk.push(talk);
    session.show();
    sounds.talk();
    this.board.announce(line);
    // A dialog hides the bubble and the log, and only the Talk dialog shows the line itself.
    if (Dialog.top?.element.matches(".talk")) return;
    if (seat && !Dialog.top) this.board.bubbles.say(seat.number, seat.shortName, text);
    else toast(line, Boolean(Dialog.top));
  }

  /** The seat is kept. Among friends a bot plays it meanwhile: at once, unless the deal is rated. */
  #leave() {
    const { id, me, playerId, isShared, isWaiting, isRated } = this.#session.table;
    if (me && playerId && isShared && !isWaiting && !isRated && tokenFor(id)) stepOut(id);
  }
}
