// The top of the table's screen.

import { levelName } from "../dialogs/fields.js";
import { askForRedeal, openMenu } from "../dialogs/menu.js";
import { openTalk } from "../dialogs/talk.js";
import { html, roundButton } from "../dom.js";
import { tr } from "../language.js";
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
