// The top of the table's screen, and the notice in its middle.

import { levelName } from "../dialogs/fields.js";
import { openInvitation } from "../dialogs/invitation.js";
import { askToJoin } from "../dialogs/join.js";
import { askForRedeal, openMenu } from "../dialogs/menu.js";
import { openTalk } from "../dialogs/talk.js";
import { button, html, refill, roundButton } from "../dom.js";
import { tr, trn } from "../language.js";
import { soundButton } from "../sound.js";

/** @import {Game} from "./game.js" */
/** @import {Table} from "./view.js" */

export class Bar {
  #title = html("h1", {}, "Tiến lên");
  #facts = html("p");
  #redeal = roundButton(tr("Redeal"), "redeal", () => askForRedeal(this.#game));
  #talk = roundButton(tr("Talk"), "talk", () => openTalk(this.#game));
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    const menu = roundButton(tr("Menu"), "menu", () => openMenu(game));
    const heading = html("hgroup", {}, this.#title, this.#facts);
    const controls = [this.#redeal, this.#talk, soundButton()];
    this.element = html("header", { class: "bar" }, menu, heading, ...controls);
  }

  show() {
    const { table } = this.#game;
    const { allowed, hosting, isShared, seats } = table;
    this.#title.textContent = title(table);
    const facts = [
      !table.me && !table.playerId && tr("Watching"),
      !isShared && levelName(table.level),
      isShared && hosting.hints && tr("Hints on"),
      table.arranged && tr("Chosen cards"),
    ];
    this.#facts.textContent = facts.filter(Boolean).join(" · ");
    const isAsked = seats.some((seat) => seat.wantsRedeal) && !table.me?.wantsRedeal;
    // Among friends it is in the menu, until one of them asks.
    this.#redeal.hidden = !allowed.redeal || table.isDealOver || (isShared && !isAsked);
    this.#redeal.classList.toggle("primary", isAsked);
    this.#talk.hidden = !isShared;
  }
}

/** @param {Table} table */
function title({ dealNumber, isDealOver, hosting: { deals, dealsFinished = 0 } }) {
  if (!dealNumber) return "Tiến lên";
  if (!deals) return tr("Deal {number}", { number: dealNumber });
  return tr("Deal {number}", { number: `${dealsFinished + (isDealOver ? 0 : 1)}/${deals}` });
}

/** What the table is waiting for, when that is not a move. */
export class Notice {
  element = html("div", { class: "notice" });
  /** A spectator's way to a seat. */
  joinButton = button(tr("Take a seat"), () => this.#join(), { class: "primary join" });
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  show() {
    const { me, playerId, seats, hosting } = this.#game.table;
    const hasRoom = hosting.admitsLatecomers || seats.some((seat) => seat.vacant);
    this.joinButton.hidden = Boolean(me || playerId) || !hasRoom;
    refill(this.element, ...this.#parts());
  }

  #parts() {
    const { table, connection } = this.#game;
    const { allowed, hosting } = table;
    const line = (/** @type {string} */ text) => html("p", {}, text);
    const primary = { class: "primary" };
    if (table.isWaiting) {
      const count = table.seats.filter((seat) => seat.vacant).length;
      const invite = () => openInvitation(this.#game);
      return [
        line(trn("Waiting for {count} more player…", "Waiting for {count} more players…", count)),
        button(tr("Invite friends"), invite, { ...primary, icon: "share" }),
        allowed.start &&
          button(tr("Start now, with bots"), () => connection.call("StartMatch", {})),
      ];
    }
    if (hosting.paused) {
      const resume = () => connection.call("UpdateTable", { paused: false });
      return [
        line(tr("The game is paused.")),
        allowed.manage && button(tr("Resume"), resume, primary),
      ];
    }
    if (!allowed.comeBack) return [];
    const comeBack = () => connection.call("JoinTable", {});
    return [line(tr("A bot is playing for you.")), button(tr("I am back"), comeBack, primary)];
  }

  #join() {
    askToJoin(this.#game.table.id, () => this.#game.connection.reconnect());
  }
}
