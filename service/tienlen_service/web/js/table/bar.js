// The top of the table's screen.

import { levelName } from "../dialogs/fields.js";
import { askForRedeal, openMenu } from "../dialogs/menu.js";
import { openPlayed } from "../dialogs/on-demand.js";
import { openTalk } from "../dialogs/talk.js";
import { assign, html, roundButton } from "../dom.js";
import { joinFacts, tr } from "../language.js";
import { back } from "../router.js";
import { soundButton } from "../sound.js";
import { dealTitle } from "../view.js";

/** @import {Session} from "./session.js" */

export class Bar {
  #title = html("h1", {}, "Tiến lên");
  #facts = html("p");
  #redeal = roundButton(tr("Redeal"), "redeal", () => askForRedeal(this.#session));
  #talk = assign(
    roundButton(tr("Talk"), "talk", () => openTalk(this.#session)),
    { id: "open-talk" },
  );
  #played = roundButton(tr("Cards played"), "cards", () => openPlayed(this.#session));
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const menu = roundButton(tr("Menu"), "menu", () => openMenu(session));
    const heading = html("hgroup", {}, this.#title, this.#facts);
    const controls = [this.#redeal, this.#played, soundButton(), this.#talk];
    const leave = session.isPractice && roundButton(tr("Back"), "back", back);
    this.element = html("header", { class: "bar" }, leave, menu, heading, ...controls);
  }

  show() {
    const { table, isPractice } = this.#session;
    const { allowed, hosting, isShared, seats } = table;
    this.#title.textContent = table.dealNumber ? dealTitle(table) : "Tiến lên";
    const facts = [
      table.id && !table.me && !table.playerId && tr("Watching"),
      table.isRated && tr("Rated"),
      table.isDaily ? tr("Deals of the day") : !isShared && !isPractice && levelName(table.level),
      isShared && hosting.hints && tr("Hints on"),
      isPractice ? tr("Does not count") : table.arranged && tr("Chosen cards"),
    ];
    this.#facts.textContent = joinFacts(facts);
    const isAsked = seats.some((seat) => seat.wantsRedeal) && !table.me?.wantsRedeal;
    // Among friends it is in the menu, until one of them asks.
    this.#redeal.hidden =
      !allowed.redeal || isPractice || table.isDealOver || (isShared && !isAsked);
    this.#redeal.classList.toggle("primary", isAsked);
    this.#played.hidden = isShared || !table.dealNumber;
    this.#talk.hidden = !isShared;
  }
}
