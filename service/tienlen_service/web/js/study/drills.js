// Drills: the choice of a theme, and then one position after another.

import { call } from "../api.js";
import { button, html } from "../dom.js";
import { ensureProfile } from "../identity.js";
import { capitalised, dateAndTime, tr, trn } from "../language.js";
import { emptyState, Page, panel } from "../page.js";
import { back, enter, replace } from "../router.js";
import { moveOf } from "../view.js";
import { Deal } from "./deal.js";
import { compilingExcuse, PATIENTLY } from "./page.js";
import { Question } from "./question.js";
import { keep, kept } from "./tab-storage.js";

/** @import {Fields} from "./index.js" */

const SET_SIZE = 10;

/** The answers of the present set, which a reload keeps. @returns {{id: string, correct: boolean}[]} */
function answers() {
  return JSON.parse(kept("drills") || "[]");
}

/** Starts a set of drills. @param {string} theme Empty for any. */
export function startDrills(theme, open = enter) {
  keep("drills", "");
  open({ fragment: { drill: theme } });
}

/** @param {number} due */
export function dueText(due) {
  return due ? trn("{count} drill is due", "{count} drills are due", due) : tr("Nothing is due");
}

/** @param {Fields} _ @param {AbortSignal} signal */
export function drillsScreen(_, signal) {
  const page = new Page(tr("Drills"), signal);
  /** @param {Api.Response<"GetDrills">} drills */
  const show = ({ due = 0, waiting = 0, nextDue, themes = [] }) => {
    const about = due
      ? tr("Your own mistakes come first, and then fresh positions.")
      : tr(
          "Once a deal is reviewed, its mistakes come here. Meanwhile, there are fresh positions.",
        );
    const later =
      nextDue &&
      trn(
        "{count} position comes back later, from {date}.",
        "{count} positions come back later, from {date}.",
        waiting,
        { date: dateAndTime(Date.parse(nextDue)) },
      );
    const choices = themes.map(({ name = "", title = "" }) =>
      button(title, () => startDrills(name), { icon: "target" }),
    );
    page.show(
      html(
        "section",
        { class: "panel stack hero" },
        html("h2", { class: "headline" }, dueText(due)),
        html("p", {}, about),
        button(tr("Start"), () => startDrills(""), { class: "primary" }),
        later && html("p", { class: "muted" }, later),
      ),
      panel(tr("By theme"), html("div", { class: "tiles" }, ...choices)),
    );
  };
  return page.load(() => ensureProfile().then(() => call("GetDrills", { prepare: true })), show)
    .element;
}

/** @param {Fields} fields @param {AbortSignal} signal */
export function drillScreen({ drill: theme = "" }, signal) {
  const page = new Page(tr("Drills"), signal);
  const earlier = answers();
  if (earlier.length >= SET_SIZE) return page.show(score(theme)).element;
  const request = { theme, skipIds: earlier.map(({ id }) => id) };

  /** @param {Api.Response<"NextDrill">} drill */
  const show = ({ drillId, originText = "", replay }) => {
    if (!drillId) return page.show(emptyState(tr("No more positions of this kind were found.")));
    /** @type {import("./question.js").Setting["mark"]} */
    const mark = async (cards) => {
      const answer = { drillId, move: cards && moveOf(cards) };
      const { marking = {}, ...after } = await call("AnswerDrill", answer, PATIENTLY);
      keep("drills", JSON.stringify([...earlier, { id: drillId, correct: marking.correct }]));
      const notes = [tr("Theme: {title}", { title: after.theme?.title ?? "" }), after.returnText];
      return {
        marking,
        notes,
        onward: [tr("Next"), () => replace({ fragment: { drill: theme } })],
      };
    };
    // A drill's record does not say who played, and its other seats have the bots' names.
    const players = replay?.players?.map((one, at) =>
      at === replay.seat ? one : { ...one, bot: "any" },
    );
    const deal = new Deal({ replay: { ...replay, players } });
    const title = tr("Drill {number} of {total}", { number: earlier.length + 1, total: SET_SIZE });
    const setting = { title, facts: capitalised(originText), mark };
    return new Question(deal, deal.replay.end, setting, signal);
  };
  const load = () => ensureProfile().then(() => call("NextDrill", request, PATIENTLY));
  return page.load(load, show, compilingExcuse()).element;
}

/** @param {string} theme */
function score(theme) {
  const all = answers();
  const solved = all.filter(({ correct }) => correct).length;
  const marks = all.map(({ correct }) => html("i", { class: correct ? "gain" : "loss" }));
  const missed = all.length - solved;
  return html(
    "section",
    { class: "panel stack hero" },
    html(
      "h2",
      { class: "headline" },
      tr("Solved: {solved} of {count}.", { solved, count: all.length }),
    ),
    html("div", { class: "marks" }, ...marks),
    missed &&
      html(
        "p",
        {},
        trn(
          "The one that you missed will come back.",
          "Those that you missed will come back.",
          missed,
        ),
      ),
    button(tr("Another set"), () => startDrills(theme, replace), { class: "primary" }),
    button(tr("Done"), back),
  );
}
