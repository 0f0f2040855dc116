import { openInvitation } from "../dialogs/invitation.js";
import { askToJoin } from "../dialogs/join.js";
import { button, html, refill } from "../dom.js";
import { tr, trn } from "../language.js";

/** @import {Game} from "./game.js" */

/** What the table is waiting for, when that is not a move. */
export class Notice {
  element = html("div", { class: "notice" });
  /** A spectator's way to a seat. */
  joinButton = button(tr("Take a seat"), () => this.#join(), { class: "primary main" });
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  show() {
    const { me, playerId, hasRoom } = this.#game.table;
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
