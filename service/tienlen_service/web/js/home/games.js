// The tables at which the player has a seat, the latest first.

import { CallError, call } from "../api.js";
import { confirm, section } from "../dialogs/dialog.js";
import { labelled, levelName } from "../dialogs/fields.js";
import { button, html, refill, roundButton } from "../dom.js";
import { amount, dateAndTime, joinFacts, tr } from "../language.js";
import { hasLeft, syncSeats } from "../profile-seats.js";
import { go } from "../router.js";
import { giveUpSeat, holdsSeat, leavingWarning } from "../seating.js";
import { forgetSeat, latest, savedSeat } from "../storage.js";
import { dealTitle, readView } from "../view.js";

/** @import {Table} from "../view.js" */

const PAGE_SIZE = 8;

/** If the script does not load, the list goes without the rules. */
function loadRuleTitles() {
  return import("../dialogs/rules.js").then(
    (rules) => rules.loadRuleTitles(),
    () => undefined,
  );
}

export class GameList {
  element = html("div", { class: "games" });
  /** @type {Map<string, Table | undefined>} By id. A table is undefined until it has loaded. */
  #tables = new Map();
  /** @type {((rules: string[]) => string) | undefined} */
  #titleOf;
  #length = PAGE_SIZE;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The table's deal, and the coins of a player who is alone there. @param {string} tableId */
  progressAt(tableId) {
    const table = this.#tables.get(tableId);
    if (!table) return "";
    if (table.isWaiting) return tr("Waiting for players");
    const coins = amount(table.seats.find((seat) => !seat.bot)?.coins ?? 0);
    const facts = [
      table.isRated && tr("Rated"),
      table.hosting.matchOver ? tr("Finished") : dealTitle(table),
      !table.isShared && tr("{coins} coins", { coins }),
    ];
    return joinFacts(facts);
  }

  /** Takes in the profile's seats. If that fails, the list has those that this browser knows. */
  async sync() {
    await syncSeats().catch(() => undefined);
    this.show();
  }

  show() {
    const { seats: all, dailyTable } = latest();
    const seats = all.filter(({ tableId }) => tableId !== dailyTable && holdsSeat(tableId));
    const ids = seats.slice(0, this.#length).map(({ tableId }) => tableId);
    for (const id of ids) if (!this.#tables.has(id)) this.#load(id);
    const more = () => {
      this.#length += PAGE_SIZE;
      this.show();
    };
    refill(
      this.element,
      ids.length &&
        section(
          tr("Your games"),
          html("ul", { class: "stack" }, ...ids.map((id) => this.#row(id))),
          seats.length > ids.length && button(tr("More tables"), more),
        ),
    );
    this.#onChange();
  }

  /** @param {string} tableId */
  async #load(tableId) {
    this.#tables.set(tableId, undefined);
    try {
      // As a spectator, since a look from here does not mean that the player is back.
      const table = readView((await call("GetView", { tableId })).view);
      if (hasLeft(table) || table.isDaily) forgetSeat(tableId);
      if (table.rules.length) this.#titleOf ??= await loadRuleTitles();
      this.#tables.set(tableId, table);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      if (error.reason === "no_such_table") forgetSeat(tableId);
      else if (error.isTemporary && this.element.isConnected)
        this.#tables.delete(tableId); // so that `show` loads it again
      else return;
    }
    this.show();
  }

  /** @param {string} tableId */
  #row(tableId) {
    const table = this.#tables.get(tableId);
    const open = button("", () => go({ table: tableId }), {
      icon: table?.isShared ? "people" : "person",
      class: "grow",
    });
    open.append(
      labelled(this.progressAt(tableId) || tr("Loading…"), table ? this.#about(table) : ""),
    );
    const warning = leavingWarning(table, tr("You give up your seat there, and its coins."));
    const remove = () =>
      confirm(tr("Remove this game"), warning, () => giveUpSeat(tableId).then(() => this.show()));
    return html("li", { class: "row" }, open, roundButton(tr("Remove this game"), "close", remove));
  }

  /** @param {Table} table */
  #about({ id, isShared, seats, level, rules }) {
    const people = seats.filter((seat) => !seat.bot && !seat.vacant).map((seat) => seat.shortName);
    const visitedAt = savedSeat(id)?.visitedAt;
    const facts = [
      visitedAt && dateAndTime(visitedAt),
      isShared ? people.join(", ") : levelName(level),
      rules.length && this.#titleOf?.(rules),
    ];
    return joinFacts(facts);
  }
}
