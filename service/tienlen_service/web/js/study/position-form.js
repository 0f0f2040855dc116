// Sets up a position by tapping cards and counts, and asks the coach about it.

import { call } from "../api.js";
import { cardChips, cardName } from "../cards.js";
import { choice, showChosen, toggle } from "../dialogs/fields.js";
import { assign, button, fill, html, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { Page } from "../page.js";
import { amendAddress, replace } from "../router.js";
import { toast } from "../toast.js";
import { moveOf } from "../view.js";
import { openAdvice } from "./advice.js";
import { PATIENTLY } from "./common.js";
import { deckGrid } from "./deck.js";
import { MOST_CARDS, Position } from "./position.js";
import { rulesPanel } from "./rules-panel.js";

/** @import {Place} from "./position.js" */

/** @param {import("./index.js").Fields} fields @param {AbortSignal} signal */
export function positionScreen(fields, signal) {
  return new PositionForm(new Position(fields), signal).page.element;
}

class PositionForm {
  /** @type {Place} Where a tapped card goes. */
  #target = "hand";
  /** @type {Record<Place, string>} */
  #names = { hand: tr("Your hand"), beat: tr("To beat"), gone: tr("Already played") };
  /** @type {(() => unknown)[]} Each updates one control in place, since a redraw would lose the focus. */
  #updates = [];
  #position;

  /** @param {Position} position @param {AbortSignal} signal */
  constructor(position, signal) {
    this.#position = position;
    const counts = html(
      "div",
      { class: "buttons" },
      ...position.seats.map((seat) => this.#count(seat)),
    );
    const legend = html("legend", {}, tr("Cards that the others hold, in turn after you"));
    this.page = new Page(tr("Set up a position"), signal).show(
      html(
        "div",
        { class: "panel stack" },
        html("fieldset", {}, legend, counts),
        ...this.#cards(),
        ...this.#round(),
      ),
      rulesPanel(tr("Rules"), position.rules, (rules) =>
        replace({ fragment: { position: "", ...position.fields, rules: rules.join(" ") } }),
      ),
    );
    const clear = () => replace({ fragment: { position: "", rules: position.rules.join(" ") } });
    this.page.footer.append(
      button(tr("Clear"), clear),
      button(tr("Get the advice"), () => this.#ask(), PRIMARY),
    );
    for (const update of this.#updates) update();
  }

  #changed() {
    for (const update of this.#updates) update();
    amendAddress({ position: "", ...this.#position.fields });
  }

  #cards() {
    const position = this.#position;
    const places = /** @type {[Place, string][]} */ (Object.entries(this.#names));
    const target = choice(tr("Tap cards to add them to"), places, this.#target, (place) => {
      this.#target = place;
    });
    const grid = deckGrid(tr("The deck"), (card, chip) => {
      const cell = html(
        "button",
        { type: "button", "data-card": card, onclick: () => this.#tap(card) },
        chip,
      );
      this.#updates.push(() => {
        const place = position.placeOf(card);
        const label = cardName(card) + (place ? `: ${this.#names[place]}` : "");
        assign(cell, {
          class: `cell is-${place ?? "unseen"}`,
          "aria-label": label,
          "aria-pressed": Boolean(place),
        });
      });
      return cell;
    });
    const blanks = {
      hand: tr("No card yet"),
      beat: tr("Nothing: it is your lead"),
      gone: tr("Optional. The 2s and aces matter most."),
    };
    const rows = places.flatMap(([place, name]) => {
      const cards = html("dd");
      this.#updates.push(() => {
        const chosen = position.cardsIn(place);
        fill(cards, chosen.length ? cardChips(chosen) : blanks[place]);
      });
      return [html("dt", {}, html("i", { class: `cell is-${place}` }), name), cards];
    });
    return [target, grid, html("dl", { class: "chosen" }, ...rows)];
  }

  /** @param {string} card */
  #tap(card) {
    this.#position.toggle(card, this.#target);
    this.#changed();
  }

  /** @param {number} seat */
  #count(seat) {
    const { counts } = this.#position;
    const options = Array.from({ length: MOST_CARDS + 1 }, (_, count) =>
      html("option", { selected: count === counts[seat - 1] }, count ? `${count}` : tr("Out")),
    );
    const select = html("select", {}, ...options);
    select.addEventListener("change", () => {
      counts[seat - 1] = select.selectedIndex;
      this.#changed();
    });
    return html("label", { class: "count" }, tr("Seat {seat}", { seat }), select);
  }

  /** Who made the play to beat, and who has passed. */
  #round() {
    const position = this.#position;
    const seats = position.seats.map(
      (seat) => /** @type {[number, string]} */ ([seat, tr("Seat {seat}", { seat })]),
    );
    const owner = choice(tr("Who made the play to beat"), seats, 0, (seat) => {
      position.by = seat;
      this.#changed();
    });
    const passes = position.seats.map((seat) => {
      const field = toggle(
        tr("Seat {seat} has passed", { seat }),
        position.passed.has(seat),
        (isOn) => {
          position.passed[isOn ? "add" : "delete"](seat);
          this.#changed();
        },
      );
      this.#updates.push(() => assign(field, { hidden: !position.mayHavePassed.includes(seat) }));
      return field;
    });
    this.#updates.push(() => {
      owner.hidden = !position.owner || seats.length === 1;
      showChosen(owner, position.owner);
    });
    return [owner, ...passes];
  }

  #ask() {
    const { remembered } = this.#position;
    if (!remembered.hand.length) return toast(tr("Tap the cards of your hand first."));
    return openAdvice((cards) =>
      call("GetAdvice", { remembered, move: cards && moveOf(cards) }, PATIENTLY),
    );
  }
}
