// Drills: the choice of a theme, and then one position after another.

import { CallError, call } from "../api.js";
import { button, html, PRIMARY } from "../dom.js";
import { ensureProfile } from "../identity.js";
import { capitalised, dateAndTime, tr, trn } from "../language.js";
import { emptyState, headline, hero, note, Page, panel } from "../page.js";
import { back, enter, replace } from "../router.js";
import { regionOf } from "../rule-list.js";
import { saved } from "../storage.js";
import { moveOf } from "../view.js";
import { compilingNote, PATIENTLY } from "./common.js";
import { Deal } from "./deal.js";
import { Question } from "./question.js";
import { rulesPanel } from "./rules-panel.js";
import { keep, kept } from "./tab-storage.js";

/** @import {Fields} from "./index.js" */

const SET_SIZE = 10;

/** The answers of the present set, which a reload keeps. @returns {{id: string, correct: boolean}[]} */
function answers() {
  return JSON.parse(kept("drills") || "[]");
}

/** Starts a set. @param {Fields} fragment Its `drill` is the theme, or is empty for any. */
export function startDrills(fragment, open = enter) {
  keep("drills", "");
  open({ fragment });
}

/** The rules of the fresh positions: by default, those that Play now uses. @param {Fields} fields */
function rulesIn({ rules }) {
  return rules ? rules.split(" ") : [regionOf(saved.form.rules)];
}

/** @param {number} due */
function dueText(due) {
  return due ? trn("{count} drill is due", "{count} drills are due", due) : tr("Nothing is due");
}

/** @param {Fields} fields @param {AbortSignal} signal */
export function drillsScreen(fields, signal) {
  const page = new Page(tr("Drills"), signal);
  const rules = rulesIn(fields);
  const start = (/** @type {string} */ theme) =>
    startDrills({ drill: theme, ...(fields.rules && { rules: fields.rules }) });
  const changeRules = (/** @type {string[]} */ chosen) =>
    replace({ fragment: { drills: "", rules: chosen.join(" ") || "standard" } });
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
      button(title, () => start(name), { icon: "target" }),
    );
    page.show(
      hero(
        headline(dueText(due)),
        html("p", {}, about),
        button(tr("Start"), () => start(""), PRIMARY),
        later && note(later),
      ),
      panel(tr("By theme"), html("div", { class: "tiles" }, ...choices)),
      rulesPanel(tr("Rules of the fresh positions"), rules, changeRules),
    );
  };
  const load = () => ensureProfile().then(() => call("GetDrills", { prepare: true, rules }));
  return page.load(load, show).element;
}

/** @param {Fields} fields @param {AbortSignal} signal */
export function drillScreen(fields, signal) {
  const page = new Page(tr("Drills"), signal);
  const earlier = answers();
  if (earlier.length >= SET_SIZE) return page.show(score(fields)).element;
  const request = {
    theme: fields.drill,
    rules: rulesIn(fields),
    skipIds: earlier.map(({ id }) => id),
  };

  /** @param {Api.Response<"NextDrill">} drill */
  const show = ({ drillId, originText = "", replay }) => {
    if (!drillId) return page.show(emptyState(tr("No more positions of this kind were found.")));
    /** @type {import("./question.js").Setting["mark"]} */
    const mark = async (cards) => {
      const answer = { drillId, move: cards && moveOf(cards) };
      /** @type {Api.Response<"AnswerDrill">} */
      const reply = await call("AnswerDrill", answer, PATIENTLY).catch((error) => {
        // Another tab or device has solved it meanwhile, so the answer is marked but not saved.
        if (CallError.is(error, "no_such_drill")) return deal.advice(deal.replay.end, cards);
        throw error;
      });
      const { marking = {}, theme, returnText } = reply;
      keep("drills", JSON.stringify([...earlier, { id: drillId, correct: marking.correct }]));
      const notes = [theme && tr("Theme: {title}", { title: theme.title ?? "" }), returnText];
      return { marking, notes, onward: [tr("Next"), () => replace({ fragment: fields })] };
    };
    // A drill's record does not say who played, so the other seats are drawn as bots.
    const players = replay?.players?.map((one, at) =>
      at === replay.seat ? one : { ...one, bot: "any" },
    );
    const deal = new Deal({ replay: { ...replay, players } });
    const title = tr("Drill {number} of {total}", { number: earlier.length + 1, total: SET_SIZE });
    const setting = { title, facts: capitalised(originText), mark };
    return new Question(deal, deal.replay.end, setting, signal);
  };
  const load = () => ensureProfile().then(() => call("NextDrill", request, PATIENTLY));
  return page.load(load, show, compilingNote()).element;
}

/** @param {Fields} fields */
function score(fields) {
  const all = answers();
  const solved = all.filter(({ correct }) => correct).length;
  const marks = all.map(({ correct }) => html("i", { class: correct ? "gain" : "loss" }));
  const missed = all.length - solved;
  return hero(
    headline(tr("Solved: {solved} of {count}.", { solved, count: all.length })),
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
    button(tr("Another set"), () => startDrills(fields, replace), PRIMARY),
    button(tr("Done"), back),
  );
}
