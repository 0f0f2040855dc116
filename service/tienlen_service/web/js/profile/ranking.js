// Everyone with a rated deal, by rating, with the built-in bots among them.

import { BRIEFLY, call } from "../api.js";
import { choice, levelName, showChosen } from "../dialogs/fields.js";
import { netCoins } from "../dialogs/ranking.js";
import { textField } from "../dialogs/text-fields.js";
import { button, classes, fill, html, PRIMARY } from "../dom.js";
import { checkProfile } from "../identity.js";
import { tr, trn } from "../language.js";
import { emptyState, note, Page } from "../page.js";
import { amendAddress, opening } from "../router.js";
import { dayName, fetchClub, nameCell } from "./common.js";

/** @import {Child} from "../dom.js" */

/** @param {string} first The date from which deals count, if any. @param {AbortSignal} signal */
export function rankingScreen(first, signal) {
  const page = new Page(tr("Ranking"), signal);
  /** @param {string} since */
  const list = (since) => {
    const load = () =>
      Promise.all([call("GetRanking", { since }, BRIEFLY), fetchClub(), checkProfile()]);
    page.load(load, ([reply, { marks = [] }]) => page.show(...listing(since, reply, marks)));
  };
  const choose = (/** @type {string} */ since) => {
    amendAddress({ ranking: since });
    list(since);
  };
  page.scroller.prepend(periodFields(first, choose));
  list(first);
  return page.element;
}

/** @param {string} first @param {(since: string) => void} onChoose */
function periodFields(first, onChoose) {
  const now = new Date();
  const month = `${now.getFullYear()}-${`${now.getMonth() + 1}`.padStart(2, "0")}-01`;
  const date = textField(tr("Since"), {
    type: "date",
    value: first,
    min: "2000-01-01",
    max: "9999-12-31",
  });
  /** @type {[string, string][]} */
  const periods = [
    ["", tr("All time")],
    [month, tr("This month")],
  ];
  const usual = choice(tr("Period"), periods, first, (since) => {
    date.input.value = since;
    onChoose(since);
  });
  date.input.addEventListener("change", () => {
    if (!date.input.validity.valid) return; // a year that is still being typed
    showChosen(usual, date.text());
    onChoose(date.text());
  });
  return html("div", { class: "period" }, usual, date.element);
}

/** @param {string} since @param {Api.Response<"GetRanking">} first @param {Api.Mark[]} marks */
function listing(since, { ranking = [], nextPageToken: pageToken, own }, marks) {
  if (!ranking.length) {
    const text = since
      ? tr("Nobody has finished a rated deal since {day}.", { day: dayName(since) })
      : tr("Nobody has finished a rated deal.");
    return [emptyState(text, button(tr("Rated play"), opening("rated"), PRIMARY))];
  }
  const body = html("tbody");
  const more = button(tr("Show more"), async () => {
    const reply = await call("GetRanking", { since, pageToken }, BRIEFLY);
    const next = reply.ranking?.[0]?.rank;
    ranking.push(...(reply.ranking ?? []));
    pageToken = reply.nextPageToken;
    draw();
    body.querySelector(/** @type {"tr"} */ (`[data-rank="${next}"]`))?.focus();
  });
  const draw = () => {
    const isOwn = (/** @type {Api.Ranked} */ one) => one.profile?.id === own?.profile?.id;
    const pointsOf = (/** @type {Api.Ranked | undefined} */ one) =>
      one?.profile?.rating?.points ?? 0;
    const floor = pageToken ? pointsOf(ranking.at(-1)) : -Infinity;
    const rows = [
      ...ranking.map((one) => ({ points: pointsOf(one), row: personRow(one, isOwn(one)) })),
      ...marks.map((mark) => ({ points: mark.points ?? 0, row: markRow(mark) })),
    ]
      .filter(({ points }) => points >= floor)
      .sort((a, b) => b.points - a.points);
    fill(body, ...rows.map(({ row }) => row), own && !ranking.some(isOwn) && personRow(own, true));
    more.hidden = !pageToken;
  };
  draw();
  const heads = [
    html("span", { class: "spoken" }, tr("Rank")),
    tr("Player"),
    tr("Rating"),
    tr("Coins a deal"),
  ];
  const head = html(
    "thead",
    {},
    html("tr", {}, ...heads.map((text) => html("th", { scope: "col" }, text))),
  );
  return [
    html(
      "div",
      { class: "stack narrow" },
      html("table", { class: "ranks", "aria-label": tr("Ranking") }, head, body),
      more,
      ranking.some(({ profile }) => profile?.rating?.provisional) &&
        note(tr("A rating with ? is provisional.")),
      since &&
        note(
          tr("Deals and coins are counted from {day}. The ratings are today's.", {
            day: dayName(since),
          }),
        ),
    ),
  ];
}

/** @param {Api.Ranked} ranked @param {boolean} isOwn */
function personRow({ rank = 0, profile = {}, deals = "0", coinsPerDeal = 0 }, isOwn) {
  const { points = 0, margin = 0, provisional } = profile.rating ?? {};
  const doubt = provisional && html("span", { role: "img", "aria-label": tr("provisional") }, "?");
  return row(
    { class: classes({ mine: isOwn, first: rank === 1 }), "data-rank": rank, tabindex: -1 },
    `${rank}`,
    nameCell(profile, trn("{count} deal", "{count} deals", Number(deals))),
    [html("b", {}, `${points}`, doubt), html("small", { class: "muted" }, `± ${margin}`)],
    netCoins(Number(coinsPerDeal), 1),
  );
}

/** @param {Api.Mark} mark */
function markRow({ level = "", points = 0 }) {
  return row({ class: "landmark" }, "", [`${levelName(level)} · ${tr("bot")}`], [`${points}`], "");
}

/** @param {import("../dom.js").Attributes} attributes @param {string} rank @param {Child[]} name @param {Child[]} rating @param {Child} coins */
function row(attributes, rank, name, rating, coins) {
  const cells = [
    html("th", { scope: "row" }, ...name),
    html("td", {}, ...rating),
    html("td", {}, coins),
  ];
  return html("tr", attributes, html("td", {}, rank), ...cells);
}
