// The player's history, latest first.

import { call } from "../api.js";
import { levelName } from "../dialogs/fields.js";
import { netCoins } from "../dialogs/ranking.js";
import { button, classes, html, icon } from "../dom.js";
import { hasProfile } from "../identity.js";
import { capitalised, joinFacts, language, signed, tr } from "../language.js";
import { Page } from "../page.js";
import { markedName, placeName, shortNames } from "../people.js";
import { enter } from "../router.js";
import { latest } from "../storage.js";
import { onAbort } from "../timing.js";
import { noDeals, nothingYet } from "./common.js";

const PAGE_SIZE = 20;

/** Where the reader left the list for a deal, so that Back returns there. */
let bookmark = { count: 0, scrollTop: 0, id: "" };

/** @param {import("./index.js").Fields} _ @param {AbortSignal} signal */
export function pastDealsScreen(_, signal) {
  const page = new Page(tr("Past deals"), signal);
  const last = bookmark;
  /** @type {Api.PastDeal[]} */
  const deals = [];
  let pageToken = "";
  let opened = "";
  onAbort(signal, () => {
    bookmark = { count: opened ? deals.length : 0, scrollTop: page.scroller.scrollTop, id: opened };
  });
  const open = (/** @type {string} */ id) => {
    opened = id;
    enter({ fragment: { deal: id, of: latest().profileId } });
  };
  const fetchMore = async () => {
    /** @type {Api.Response<"ListDeals">} */
    const reply = await call("ListDeals", { pageSize: PAGE_SIZE, pageToken }).catch(nothingYet);
    deals.push(...(reply.deals ?? []));
    pageToken = reply.nextPageToken ?? "";
  };
  /** @param {string | undefined} id The deal that takes the focus. */
  const show = (id) => {
    const more = async () => {
      const count = deals.length;
      await fetchMore();
      show(deals[count]?.id);
    };
    page.show(
      deals.length
        ? list(deals, open)
        : noDeals(tr("You have not finished a deal yet. Each one that you do is kept here.")),
      pageToken && html("div", { class: "stack narrow" }, button(tr("Earlier deals"), more)),
    );
    page.content.querySelector(/** @type {"button"} */ (`[data-id="${id}"]`))?.focus();
  };
  const load = async () => {
    await hasProfile(); // a deal's address needs the id, which Safari may have evicted
    do await fetchMore();
    while (pageToken && deals.length < last.count);
  };
  return page.load(load, () => {
    show(last.id);
    if (last.id) page.scroller.scrollTop = last.scrollTop;
  }).element;
}

/** @param {Api.PastDeal[]} deals @param {(id: string) => unknown} open */
function list(deals, open) {
  /** @type {Map<string, HTMLElement[]>} */
  const days = new Map();
  for (const deal of deals) {
    const day = new Date(deal.finished ?? 0).toLocaleDateString(language, { dateStyle: "full" });
    days.set(day, [...(days.get(day) ?? []), html("li", {}, row(deal, open))]);
  }
  const sections = [...days].flatMap(([day, rows]) => [
    html("h2", {}, capitalised(day)),
    html("ol", { class: "stack" }, ...rows),
  ]);
  return html("div", { class: "stack narrow" }, ...sections);
}

/** @param {Api.PastDeal} deal @param {(id: string) => unknown} open */
function row(deal, open) {
  const { id = "", place = 0, net = "0", review, kind, shared, ratingChange } = deal;
  const time = new Date(deal.finished ?? 0).toLocaleTimeString(language, { timeStyle: "short" });
  const kinds = new Map([
    ["rated", `${tr("Rated")} ${ratingChange === undefined ? "" : signed(ratingChange)}`],
    ["daily", tr("Deals of the day")],
  ]);
  const facts = joinFacts([time, kinds.get(kind ?? ""), shared && tr("Shared")]);
  const look = review ? (review.mistakes ? "loss" : "gain") : "muted";
  const element = button("", () => open(id), { class: "entry row" });
  element.dataset.id = id;
  element.append(
    html("span", { class: classes({ medal: true, first: place === 1 }) }, placeName(place)),
    html(
      "span",
      { class: "grow" },
      html("bdi", {}, opponents(deal)),
      html("small", { class: "muted" }, facts),
      html("small", { class: look }, capitalised(review?.text ?? tr("not reviewed yet"))),
    ),
    netCoins(Number(net)),
    icon("next"),
  );
  return element;
}

/** The other people by name, and the bots by their level. @param {Api.PastDeal} deal */
function opponents({ names = [], bots = [], isBot = [], seat }) {
  const people = shortNames(names)
    .map((name, at) => markedName(name, isBot[at]))
    .filter((_, at) => at !== seat && !bots[at]);
  const levels = [...new Set(bots.filter(Boolean))].map(levelName).join(", ");
  return [...people, levels && tr("Bots: {level}", { level: levels })].filter(Boolean).join(", ");
}
