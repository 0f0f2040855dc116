// The table's menu, and the small dialogs that it leads to.

import { assign, button, html } from "../dom.js";
import { capitalised, LANGUAGES, language, languageName, tr } from "../language.js";
import { addressOf } from "../seating.js";
import { forgetSeat, save } from "../storage.js";
import { toast } from "../toast.js";
import { confirm, Dialog } from "./dialog.js";
import { levelChoice } from "./fields.js";
import { openInvitation } from "./invitation.js";
import { openNewTable } from "./new-table.js";
import { openPlayers } from "./players.js";
import { openReview } from "./review.js";
import { openRules } from "./rules.js";
import { openStandings } from "./standings.js";

/** @import {Game} from "../table/game.js" */

/** @param {Game} game */
export function openMenu(game) {
  const { table, connection } = game;
  const { allowed, isShared, isDealOver, me } = table;
  const dialog = new Dialog(tr("Menu"));
  const hasFinishedDeal = table.hosting.dealsFinished || isDealOver || table.dealNumber > 1;
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) => button(label, dialog.closing(action), { icon });
  /** @param {string} level */
  const setLevel = (level) => {
    if (!isShared) save({ level });
    return connection.call("SetLevel", { level });
  };
  const items = [
    isShared && item(tr("Players"), "people", () => openPlayers(game)),
    item(tr("Invite friends"), "share", () => openInvitation(game)),
    hasFinishedDeal && item(tr("Standings"), "cup", () => openStandings(game)),
    hasFinishedDeal && me && item(tr("Review the last deal"), "chart", () => openReview(game)),
    !table.isWaiting && item(tr("This deal's moves"), "list", () => openMoves(game)),
    item(tr("Rules and tips"), "book", () => openRules(table.rules)),
    hasFinishedDeal && item(tr("Download the record"), "download", () => downloadRecord(game)),
    allowed.redeal && !isDealOver && item(tr("Redeal"), "redeal", () => askForRedeal(game)),
    me && !isShared && item(tr("New game"), "plus", () => openNewTable(loadTable, 1)),
    item(languageName, "globe", chooseLanguage),
    item(tr("Home"), "home", () => goHome(game)),
    isShared && allowed.leave && item(tr("Give up my seat"), "leave", () => askToLeave(game)),
  ];
  dialog.show(
    allowed.setLevel && table.level && levelChoice(table.level, setLevel),
    html("nav", { class: "tiles" }, ...items),
  );
}

export function chooseLanguage() {
  const choices = Object.entries(LANGUAGES).map(([code, name]) => {
    const choose = () => {
      save({ language: code });
      location.reload();
    };
    return assign(button(name, choose, { class: code === language ? "primary" : "" }), {
      lang: code,
    });
  });
  new Dialog(tr("Language")).show(html("div", { class: "stack" }, ...choices));
}

/** @param {Game} game */
export function askForRedeal({ table, connection }) {
  const withdraw = Boolean(table.me?.wantsRedeal);
  const vote = () => connection.call("Redeal", { dealNumber: `${table.dealNumber}`, withdraw });
  const question = table.isShared
    ? tr("This deal is abandoned if everyone at the table agrees.")
    : tr("This deal is abandoned, and new cards are dealt.");
  confirm(withdraw ? tr("Withdraw my request") : tr("Redeal"), question, vote);
}

/** @param {Game} game */
function askToLeave({ table, connection }) {
  confirm(
    tr("Give up my seat"),
    tr("A bot takes over, and someone else may take your seat."),
    async () => {
      connection.close();
      await connection.call("LeaveTable", { giveUp: true }, { attempts: 3 });
      forgetSeat(table.id);
      location.assign(".");
    },
  );
}

/** The seat is kept. Among friends a bot plays it meanwhile. @param {Game} game */
async function goHome({ table, connection }) {
  connection.close();
  const stepsOut = table.isShared && table.me && table.playerId && !table.isWaiting;
  try {
    if (stepsOut) await connection.call("LeaveTable", {}, { attempts: 1, seconds: 3 });
  } finally {
    location.assign(".");
  }
}

/** @param {string} tableId */
function loadTable(tableId) {
  location.assign(addressOf(tableId));
}

/** @param {Game} game */
function openMoves(game) {
  const dialog = new Dialog(tr("This deal's moves"));
  dialog.follow(game, () => {
    const lines = game.log.map(({ text }) => text && html("li", {}, capitalised(text)));
    dialog.show(html("ol", { class: "stack payments" }, ...lines.reverse()));
  });
}

/** @param {Game} game */
async function downloadRecord({ connection }) {
  const pages = [];
  let pageToken = "";
  do {
    const page = await connection.call("GetRecord", { pageToken });
    pages.push(page.text ?? "");
    pageToken = page.nextPageToken ?? "";
  } while (pageToken);
  const href = URL.createObjectURL(new Blob(pages, { type: "text/plain" }));
  const download = `tienlen-${new Date().toISOString().slice(0, 10)}.txt`;
  html("a", { href, download }).click();
  toast(tr("To watch it again: {command}", { command: `tienlen replay ${download}` }));
}
