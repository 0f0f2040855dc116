// The menu of a past deal, and sharing it.

import { call } from "../api.js";
import { confirm, Dialog, section } from "../dialogs/dialog.js";
import { pageUrl, showLink } from "../dialogs/link.js";
import { moveList } from "../dialogs/menu.js";
import { keyList, openRules } from "../dialogs/rules.js";
import { assign, button, html, saveFile } from "../dom.js";
import { tr } from "../language.js";
import { shortNames } from "../people.js";
import { go, replace } from "../router.js";
import { toast } from "../toast.js";

/** @import {Viewer} from "./viewer.js" */

/** @param {Viewer} viewer */
export function openDealMenu(viewer) {
  const { deal, fields, number } = viewer;
  const { replay, pastDealId, dealNumbers } = deal;
  const dialog = new Dialog(tr("This deal"));
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) => button(label, dialog.closing(action), { icon });
  const items = [
    pastDealId && item(tr("Share this move"), "share", () => openSharing(pastDealId, number)),
    item(tr("Cards played"), "cards", () => viewer.openCardsPlayed()),
    item(tr("This deal's moves"), "list", () => openMoves(replay.eventsUntil(number))),
    item(tr("Rules and tips"), "book", () => openRules(replay.rules)),
    item(tr("Download the record"), "download", () =>
      saveFile("tienlen-deal.txt", [replay.record]),
    ),
    item(tr("Home"), "home", () => go({})),
  ];
  const names = shortNames(replay.players.map(({ displayName = "" }) => displayName));
  const seats = names.map((name, seat) => {
    const sit = () => replace({ fragment: { ...fields, seat: `${seat}` } });
    const isTaken = seat === replay.seat;
    return assign(button(name, sit, { class: isTaken ? "primary" : "" }), {
      "aria-pressed": isTaken,
    });
  });
  dialog.show(
    html("nav", { class: "tiles" }, ...items),
    section(tr("Whose seat"), html("div", { class: "buttons" }, ...seats)),
    dealNumbers.length > 1 && dealChoice(viewer),
    matchMedia("(hover: hover)").matches && keys(),
  );
}

/** @param {Viewer} viewer */
function dealChoice({ deal, address }) {
  const options = deal.dealNumbers.map((number) => {
    const selected = number === deal.replay.dealNumber;
    return html("option", { value: number, selected }, tr("Deal {number}", { number }));
  });
  const label = tr("Another deal of this record");
  const select = html("select", { class: "grow", "aria-label": label }, ...options);
  const open = () => replace({ fragment: { ...address, number: select.value } });
  return html("div", { class: "row" }, select, button(tr("Open"), open));
}

function keys() {
  return keyList([
    ["← →", tr("Step")],
    ["N", tr("Next mistake")],
    ["Y", tr("Why?")],
    ["A", tr("Show all hands")],
    ["R", tr("Review")],
    ["C", tr("Cards played")],
  ]);
}

/** @param {string} pastDealId @param {number} moveNumber */
function openSharing(pastDealId, moveNumber) {
  const dialog = new Dialog(tr("Share this move"));
  const withdraw = async () => {
    await call("WithdrawShare", { pastDealId });
    dialog.close();
    toast(tr("The link no longer works."));
  };
  const label = tr("Withdraw the link");
  const ask = () => confirm(label, tr("Every link to this deal stops working."), withdraw);
  dialog.load(async () => {
    const { link = "", qrRows = [] } = await call("ShareDeal", { pastDealId, moveNumber, pageUrl });
    const advice = tr(
      "The link opens this deal at move {number} for anyone, with its hands and its players' names. It gives nothing else.",
      { number: moveNumber },
    );
    return [showLink(dialog, link, qrRows, advice), button(label, ask)];
  });
}

/** @param {Api.Event[]} events */
function openMoves(events) {
  new Dialog(tr("This deal's moves")).show(moveList(events));
}
