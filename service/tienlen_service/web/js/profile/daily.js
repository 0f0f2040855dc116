// A day's deals: the way to play today's, and everyone's results.

import { BRIEFLY, call, QUIETLY } from "../api.js";
import { levelName } from "../dialogs/fields.js";
import { netCoins } from "../dialogs/ranking.js";
import { loadRuleTitles } from "../dialogs/rules.js";
import { assign, button, classes, html, PRIMARY, refill, roundButton } from "../dom.js";
import { checkProfile } from "../identity.js";
import { capitalised, dateAndTime, joinFacts, tr } from "../language.js";
import { headline, hero, note, Page, panel } from "../page.js";
import { amendAddress, enter } from "../router.js";
import { createTable } from "../seating.js";
import { saved } from "../storage.js";
import { sleep } from "../timing.js";
import { toast } from "../toast.js";
import { dayName, fetchClub, nameCell, nameIfNone } from "./common.js";

/** @typedef {Api.Response<"GetDaily">} Day */
/** @import {Child} from "../dom.js" */

const POLL_SECONDS = 2;
const DAY_MILLISECONDS = 86_400_000;

/** @param {string} first An earlier date, or nothing for today. @param {AbortSignal} signal */
export function dailyScreen(first, signal) {
  const page = new Page(tr("Deals of the day"), signal);
  /** @param {string} asked @param {string} arrow The id of the button that led here, if any. */
  const open = (asked, arrow = "") => {
    const load = () =>
      Promise.all([
        call("GetDaily", {}, BRIEFLY),
        asked ? call("GetDaily", { day: asked }, BRIEFLY) : undefined,
        fetchClub(),
        loadRuleTitles(),
        checkProfile(),
      ]);
    return page.load(load, ([today, earlier, { rules = [] }, titleOf]) => {
      const day = earlier ?? today;
      const isToday = day.day === today.day;
      const results = html("div", { class: "narrow" }, resultsPanel(day, isToday));
      const own = day.shareText
        ? finished(day)
        : isToday
          ? toPlay(day, titleOf(rules), signal)
          : missed(day);
      page.show(hero(dayChoice(day.day ?? "", today.day ?? "", step), ...own), results);
      if (arrow) document.getElementById(isToday ? "day-before" : arrow)?.focus();
      awaitExpert(day, isToday, results);
    });
  };
  /** @param {string} day @param {string} arrow */
  const step = (day, arrow) => {
    amendAddress({ daily: day });
    open(day, arrow);
  };
  return open(first).element;
}

/** Keeps the results up to date until the expert bot has played. @param {Day} day @param {boolean} isToday @param {HTMLElement} results */
async function awaitExpert(day, isToday, results) {
  let latest = day;
  while (latest.expertPending) {
    await sleep(POLL_SECONDS);
    if (!results.isConnected) return;
    latest = await call("GetDaily", { day: day.day }, QUIETLY).catch(() => latest);
    refill(results, resultsPanel(latest, isToday));
  }
}

/** @param {string} day @param {string} today @param {(day: string, arrow: string) => void} onStep */
function dayChoice(day, today, onStep) {
  /** @param {string} id @param {string} label @param {number} days */
  const arrow = (id, label, days) => {
    const other = new Date(Date.parse(day) + days * DAY_MILLISECONDS).toISOString().slice(0, 10);
    const step = () => onStep(other === today ? "" : other, id);
    const element = roundButton(label, days < 0 ? "back" : "next", step);
    return assign(element, { id, disabled: other > today });
  };
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  const date = dayName(day, { weekday: "long", day: "numeric", month: "long", year });
  return html(
    "div",
    { class: "row day" },
    arrow("day-before", tr("The day before"), -1),
    html("div", { class: "grow" }, headline(capitalised(date))),
    arrow("day-after", tr("The day after"), 1),
  );
}

/** @param {Day} day @param {string} rules @param {AbortSignal} signal */
function toPlay({ deals = 0, ownNets = [], tableId, ends = "" }, rules, signal) {
  const name = nameIfNone();
  const play = async () => {
    const table = await createTable({ daily: true }, name?.text());
    if (!signal.aborted) enter({ table, isNew: !tableId });
  };
  const until = tr("You can stop and go on until {time}.", { time: dateAndTime(Date.parse(ends)) });
  return [
    tableId
      ? netsRow(ownNets, deals, "slots")
      : html(
          "p",
          {},
          tr(
            "Everyone gets the same {count} hands, against hard bots. You have one attempt, with no hints.",
            { count: deals },
          ),
        ),
    !tableId && name?.element,
    button(tableId ? tr("Continue") : tr("Start"), play, PRIMARY),
    note(joinFacts([rules, until])),
  ];
}

/** @param {Day} day */
function finished({ deals = 0, ownNets = [], shareText = "" }) {
  const text = html("p", { class: "box result-text" }, shareText);
  const copy = () => {
    getSelection()?.selectAllChildren(text);
    // `navigator.clipboard` does not exist on plain HTTP.
    if (document.execCommand("copy")) toast(tr("Your result is copied."));
  };
  return [
    html(
      "p",
      { class: "points" },
      html("span", { class: "spoken" }, `${tr("Coins")} `),
      netCoins(sum(ownNets)),
    ),
    netsRow(ownNets, deals, "slots"),
    text,
    button(tr("Copy my result"), copy, { icon: "share" }),
  ];
}

/** @param {Day} day */
function missed({ deals = 0, ownNets = [] }) {
  if (!ownNets.length) return [note(tr("You finished no deal that day."))];
  return [netsRow(ownNets, deals, "slots"), note(tr("The day ended before you had finished."))];
}

/** @param {Day} day @param {boolean} isToday */
function resultsPanel({ results = [], expertNets = [], expertPending, shareText }, isToday) {
  if (!results.length) {
    const text = isToday ? tr("Nobody has finished them yet.") : tr("Nobody has finished them.");
    return panel(tr("Results"), note(text));
  }
  const rows = results.map(({ rank = 0, profile = {}, net = "0", nets = [] }) => {
    const look = classes({ mine: profile.id === saved.profileId, first: rank === 1 });
    return resultRow(`${rank}`, nameCell(profile), Number(net), nets, look);
  });
  if (expertNets.length) {
    const name = [
      html("b", {}, levelName("expert")),
      " ",
      html("span", { class: "tag" }, tr("bot")),
    ];
    const net = sum(expertNets);
    const above = results.filter((result) => Number(result.net ?? 0) >= net).length;
    rows.splice(above, 0, resultRow("", name, net, expertNets, "landmark"));
  }
  return panel(
    tr("Results"),
    html("ol", { class: "stack day-results" }, ...rows),
    expertPending && note(tr("The expert bot is still playing them.")),
    isToday &&
      !shareText &&
      note(tr("Once you have finished, you see each deal, and the expert bot's result.")),
  );
}

/** @param {string} rank @param {Child[]} name @param {number} net @param {string[]} nets @param {string} look */
function resultRow(rank, name, net, nets, look) {
  const total = html(
    "div",
    { class: "row" },
    html("span", { class: "position" }, rank),
    html("div", { class: "grow" }, ...name),
    netCoins(net),
  );
  return html("li", { class: `box ${look}` }, total, nets.length > 0 && netsRow(nets, nets.length));
}

/** The coins of each deal, and a blank for each that is still to play. @param {string[]} nets @param {number} deals */
function netsRow(nets, deals, look = "") {
  const cells = Array.from({ length: deals }, (_, at) =>
    html(
      "li",
      {},
      html("small", { class: look ? "muted" : "spoken" }, tr("Deal {number}", { number: at + 1 })),
      at < nets.length ? netCoins(Number(nets[at])) : "–",
    ),
  );
  return html("ol", { class: `nets ${look}` }, ...cells);
}

/** @param {string[]} nets */
function sum(nets) {
  return nets.reduce((total, net) => total + Number(net), 0);
}
