// The table's menu, and the small dialogs that it leads to.

import { allPages } from "../api.js";
import { assign, button, html, saveFile } from "../dom.js";
import { capitalised, LANGUAGES, language, languageName, tr } from "../language.js";
import { go } from "../router.js";
import { giveUpSeat, leavingWarning } from "../seating.js";
import { save, saved } from "../storage.js";
import { canNotify } from "../table/attention.js";
import { toast } from "../toast.js";
import { confirm, Dialog } from "./dialog.js";
import { levelChoice, toggle } from "./fields.js";
import {
  openAddDevice,
  openInvitation,
  openNewTable,
  openPlayed,
  openPlayers,
  openReview,
  openRules,
  openStandings,
} from "./on-demand.js";

/** @import {Session} from "../table/session.js" */

/** @param {Session} session */
export function openMenu(session) {
  const { table, connection } = session;
  const { allowed, isShared, isDealOver, me } = table;
  const dialog = new Dialog(tr("Menu"));
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) => button(label, dialog.closing(action), { icon });
  /** @param {string} level */
  const setLevel = (level) => {
    if (!isShared) save({ level });
    return connection.call("SetLevel", { level });
  };
  const items = [
    (isShared || allowed.manage) && item(tr("Players"), "people", () => openPlayers(session)),
    !session.isPractice &&
      !table.isDaily &&
      item(tr("Invite friends"), "share", () => openInvitation(session)),
    !table.isWaiting && item(tr("Standings"), "cup", () => openStandings(session)),
    allowed.review && item(tr("Review the last deal"), "chart", () => openReview(session)),
    !table.isWaiting && item(tr("This deal's moves"), "list", () => openMoves(session)),
    !table.isWaiting && item(tr("Cards played"), "cards", () => openPlayed(session)),
    item(tr("Rules and tips"), "book", () => openRules(table.rules)),
    allowed.record && item(tr("Download the record"), "download", () => downloadRecord(session)),
    allowed.redeal && !isDealOver && item(tr("Redeal"), "redeal", () => askForRedeal(session)),
    me && !isShared && item(tr("New game"), "plus", () => openNewTable(false)),
    // By way of Home, a bot would play the hand meanwhile.
    me && isShared && saved.profileId && item(tr("Add a device"), "plus", openAddDevice),
    item(languageName(), "globe", chooseLanguage),
    item(tr("Home"), "home", () => go({})),
    isShared && allowed.leave && item(tr("Give up my seat"), "leave", () => askToLeave(session)),
  ];
  dialog.show(
    allowed.setLevel && table.level && levelChoice(table.level, setLevel),
    html("nav", { class: "tiles" }, ...items),
    me && autopassToggle(),
    session.mayHaveTutor && tutorToggle(),
    me && isShared && canNotify && notifyToggle(),
  );
}

function autopassToggle() {
  const note = tr("Passes for you when you have nothing to play.");
  return toggle(tr("Autopass"), saved.autopass, (autopass) => save({ autopass }), note);
}

function tutorToggle() {
  const note = tr("Stops you before a costly move.");
  return toggle(tr("Tutor"), saved.tutor, (tutor) => save({ tutor }), note);
}

/* eslint-disable compat/compat, no-restricted-properties -- `canNotify` has checked */
function notifyToggle() {
  const onChange = async (/** @type {boolean} */ isOn) => {
    const notify = isOn && (await Notification.requestPermission()) === "granted";
    save({ notify });
    if (notify === isOn) return;
    field.querySelector("input")?.click();
    toast(tr("The browser does not allow notifications from this page."));
  };
  const note = tr("Tells you of your turn while this tab is hidden.");
  const field = toggle(tr("Notifications"), saved.notify, onChange, note);
  return field;
}
/* eslint-enable */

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

/** @param {Session} session */
export function askForRedeal({ table, connection }) {
  const withdraw = Boolean(table.me?.wantsRedeal);
  const vote = () => connection.call("Redeal", { dealNumber: `${table.dealNumber}`, withdraw });
  const question = table.isShared
    ? tr("This deal is abandoned if everyone at the table agrees.")
    : tr("This deal is abandoned, and new cards are dealt.");
  confirm(withdraw ? tr("Withdraw my request") : tr("Redeal"), question, vote);
}

/** @param {Session} session */
function askToLeave({ table, connection }) {
  confirm(
    tr("Give up my seat"),
    leavingWarning(table, tr("A bot takes over, and someone else may take your seat.")),
    async () => {
      try {
        await giveUpSeat(table.id);
      } catch (error) {
        connection.reconnect();
        throw error;
      }
      go({});
    },
  );
}

/** @param {Session} session */
function openMoves(session) {
  const dialog = new Dialog(tr("This deal's moves"));
  dialog.follow(session, () => dialog.show(moveList(session.log)));
}

/** The latest first. @param {Api.Event[]} events */
export function moveList(events) {
  const lines = events.map(({ text }) => text && html("li", {}, capitalised(text)));
  return html("ol", { class: "stack payments" }, ...lines.reverse());
}

/** @param {Session} session */
async function downloadRecord({ connection }) {
  const pages = await allPages((pageToken) => connection.call("GetRecord", { pageToken }));
  const download = `tienlen-${new Date().toISOString().slice(0, 10)}.txt`;
  saveFile(download, pages);
  toast(tr("To watch it again: {command}", { command: `tienlen replay ${download}` }));
}
