// The first screen.

import { CallError, call } from "./api.js";
import { cardFace } from "./cards.js";
import { chooseLanguage } from "./dialogs/menu.js";
import { openNewTable } from "./dialogs/new-table.js";
import { openPublicTables } from "./dialogs/public-tables.js";
import { openRules } from "./dialogs/rules.js";
import { assign, button, html } from "./dom.js";
import { amount, languageName, tr } from "./language.js";
import { createTable, tokenFor } from "./seating.js";
import { soundButton } from "./sound.js";
import { forgetSeat, saved } from "./storage.js";
import { readView } from "./table/view.js";

/** @import {EnterTable} from "./main.js" */

const FAN = ["Js", "Qd", "Kc", "As", "2h"];

/** @param {EnterTable} enterTable */
export function showHome(enterTable) {
  const playNow = async () => {
    if (await savedTable(saved.soloTable)) return enterTable(saved.soloTable);
    enterTable(await createTable({ humans: 1, level: saved.level }), { isNew: true });
  };
  const play = button(tr("Play now"), playNow, { class: "primary" });
  const ways = html(
    "nav",
    { class: "ways" },
    play,
    button(tr("Open a table for friends"), () => openNewTable(enterTable, 4), { icon: "people" }),
    button(tr("Join or watch"), () => openPublicTables(enterTable), { icon: "eye", class: "half" }),
    button(tr("Rules and tips"), () => openRules([]), { icon: "book", class: "half" }),
  );
  const fan = FAN.map((card, at) => assign(cardFace(card), { "--offset": at - 2 }));
  const languageButton = button(languageName, chooseLanguage, { icon: "globe" });
  const screen = html(
    "main",
    { class: "home" },
    html("header", {}, languageButton, soundButton()),
    html("div", { class: "fan", "aria-hidden": true }, ...fan),
    html(
      "hgroup",
      {},
      html("h1", { lang: "vi" }, "Tiến lên"),
      html("p", {}, tr("Vietnam's favourite card game")),
    ),
    ways,
  );
  document.body.append(screen);

  savedTable(saved.soloTable).then((table) => {
    if (!table) return;
    const coins = amount(table.seats[0]?.coins ?? 0);
    const progress = tr("Deal {number} · {coins} coins", { number: table.dealNumber, coins });
    play.replaceChildren(tr("Continue"), html("small", {}, progress));
  });
  savedTable(saved.sharedTable).then((table) => {
    if (table) play.after(button(tr("Back to your friends"), () => enterTable(table.id)));
  });
}

/** A table at which the player has a seat, unless it has expired. @param {string} tableId */
async function savedTable(tableId) {
  if (!tokenFor(tableId)) return undefined;
  try {
    // As a spectator, since a look from here does not mean that the player is back.
    return readView((await call("GetView", { tableId })).view);
  } catch (error) {
    if (!(error instanceof CallError && error.reason === "no_such_table")) throw error;
    forgetSeat(tableId);
    return undefined;
  }
}
