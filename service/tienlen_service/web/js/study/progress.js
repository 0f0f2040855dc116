// What the player's deals and their reviews add up to.

import { call, QUIETLY } from "../api.js";
import { chart } from "../dialogs/chart.js";
import { labelled } from "../dialogs/fields.js";
import { netCoins } from "../dialogs/ranking.js";
import { assign, button, html, refill } from "../dom.js";
import { amount, capitalised, joinFacts, language, tr, trn } from "../language.js";
import { note, Page, panel, percent, tiles, totalTiles } from "../page.js";
import { placeName } from "../people.js";
import { sleep } from "../timing.js";
import { noDeals, nothingYet } from "./common.js";
import { startDrills } from "./drills.js";
import { bars, splitBars } from "./figures.js";

const POLL_SECONDS = 3;
const MOST_KINDS = 5;

/** @typedef {Api.Response<"GetProgress">} Progress */
/** @typedef {Api.Response<"GetStatistics">} Statistics */

/** @param {import("./index.js").Fields} _ @param {AbortSignal} signal */
export function progressScreen(_, signal) {
  const page = new Page(tr("Progress"), signal);
  /** @returns {Promise<[Progress, Statistics, Api.Response<"GetClub">]>} */
  const load = () =>
    Promise.all([
      call("GetProgress", {}).catch(nothingYet),
      call("GetStatistics", {}).catch(nothingYet),
      call("GetClub", {}),
    ]);
  return page.load(load, ([progress, statistics, { marks = [] }]) => {
    const { total = {} } = statistics;
    if (!total.deals)
      return page.show(
        noDeals(tr("Finish a few deals, and the coach will show what your mistakes cost.")),
      );
    const pending = html("p", { class: "pending", role: "status" });
    const reviewed = html("div", { class: "contents" });
    const panels = [reviewed, rating(statistics, marks), ...results(statistics)];
    page.show(totalTiles(total), pending, html("div", { class: "panels" }, ...panels));
    return pollProgress(progress, signal, (latest) => {
      const { notReviewed = 0 } = latest;
      const text = trn(
        "The coach has {count} deal to review…",
        "The coach has {count} deals to review…",
        notReviewed,
      );
      assign(pending, { hidden: !notReviewed });
      if (pending.textContent !== text) pending.textContent = text; // or it is read out at each poll
      const focused = reviewed.querySelector(":focus")?.id;
      refill(reviewed, ...(latest.losses ? [losses(latest), kinds(latest), luck(latest)] : []));
      if (focused) document.getElementById(focused)?.focus();
    });
  }).element;
}

/** Shows the progress again while reviews come in. @param {Progress} first @param {AbortSignal} signal @param {(progress: Progress) => void} show */
async function pollProgress(first, signal, show) {
  let progress = first;
  show(progress);
  while (progress.notReviewed) {
    await sleep(POLL_SECONDS);
    if (signal.aborted) return;
    if (document.hidden) continue;
    progress = await call("GetProgress", {}, QUIETLY).catch(() => progress);
    show(progress);
  }
}

/** @param {Progress} progress */
function losses({ losses = [], trend = [], trendText = "", rates = [] }) {
  const title = tr("Coins lost to mistakes, per deal");
  const rows = rates.map(({ name = "", level, coins = 0 }) => ({
    name: capitalised(name),
    value: Number(coins),
    text: amount(Number(coins), 1),
    isOwn: !level,
  }));
  const ticks = trend.map((_, at) => losses.length - trend.length + at + 1);
  const options = { marks: rows.filter(({ isOwn }) => !isOwn), format: amount };
  return panel(
    title,
    trend.length > 1 && note(trendText),
    ...(trend.length > 1
      ? chart(title, [{ seat: 0, values: trend.map(Number) }], ticks, options)
      : []),
    bars(rows),
    note(tr("Lower is better. All deals count at the standard prices.")),
  );
}

/** @param {Progress} progress */
function luck({ split }) {
  return split && panel(tr("Luck and skill"), splitBars(split), html("p", {}, split.text));
}

/** @param {Progress} progress */
function kinds({ kinds = [] }) {
  const rows = kinds
    .slice(0, MOST_KINDS)
    .map(({ code, name = "", times = 0, coins, theme = "" }) => {
      const cost = tr("{coins} coins", { coins: amount(Number(coins), 1) });
      const drill = assign(
        button(tr("Drill"), () => startDrills({ drill: theme })),
        {
          id: `drill-${code}`,
          "aria-label": `${tr("Drill")}: ${name}`,
        },
      );
      return html("li", { class: "row" }, labelled(name, `×${times} · ${cost}`), drill);
    });
  const list = rows.length
    ? html("ol", { class: "stack" }, ...rows)
    : html("p", {}, tr("No clear mistake."));
  return panel(tr("Your commonest mistakes"), list);
}

/** @param {Statistics} statistics @param {Api.Mark[]} bots */
function rating({ ratings = [] }, bots) {
  const title = tr("Your rating");
  const now = ratings.at(-1)?.rating;
  if (!now) return panel(title, html("p", {}, tr("Play rated deals to get one.")));
  const values = ratings.map(({ rating }) => rating?.points ?? 0);
  const ticks = ratings.map(({ day }) =>
    new Date(`${day}T12:00`).toLocaleDateString(language, { day: "numeric", month: "numeric" }),
  );
  const marks = bots.map(({ name = "", points = 0 }) => ({
    name: capitalised(name),
    value: points,
  }));
  const about = joinFacts([now.text, now.provisional && tr("provisional")]);
  return panel(
    title,
    html("p", { class: "headline" }, `${amount(now.points ?? 0)} ± ${amount(now.margin ?? 0)}`),
    html("p", { class: "muted centred" }, capitalised(about)),
    ...chart(title, [{ seat: 2, values }], ticks, { marks, format: amount, hasZero: false }),
  );
}

/** @param {Statistics} statistics */
function results({ total = {}, levels = [], winnings = [] }) {
  const won = tr("Coins won, deal by deal");
  const values = [0, ...winnings.map(Number)];
  const places = (total.places ?? []).map((count, at) => ({
    name: capitalised(placeName(at + 1)),
    value: Number(count),
    text: `${amount(Number(count))} · ${percent(Number(count) / Number(total.deals))}`,
  }));
  const byLevel = levels.map(({ levelName = "", deals = "0", net = "0" }) => {
    const count = trn("{count} deal", "{count} deals", Number(deals));
    const mean = netCoins(Number(net) / (Number(deals) || 1), 1);
    return html("li", { class: "row" }, labelled(capitalised(levelName), count), mean);
  });
  /** @type {[string, string | undefined][]} */
  const counts = [
    [tr("Chops made"), total.chops],
    [tr("Times chopped"), total.chopped],
    [tr("Instant wins"), total.instantWins],
    [tr("Players frozen"), total.freezes],
    [tr("Times frozen"), total.frozen],
  ];
  return [
    panel(won, ...chart(won, [{ seat: 0, values }], [...values.keys()])),
    panel(tr("Places"), bars(places)),
    panel(tr("Coins per deal, by level"), html("ul", { class: "stack" }, ...byLevel)),
    panel(
      tr("Chops and freezes"),
      tiles(counts.map(([name, n]) => [name, amount(Number(n ?? 0))])),
    ),
  ];
}
