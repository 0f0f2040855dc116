// The coach's review of the last deal.

import { cardChips } from "../cards.js";
import { html } from "../dom.js";
import { amount, capitalised, tr } from "../language.js";
import { toast } from "../toast.js";
import { cardsOf } from "../view.js";
import { chart } from "./chart.js";
import { Dialog, section } from "./dialog.js";
import { netCoins } from "./ranking.js";

const PATIENCE_SECONDS = 300; // a server's first review may have to compile the search

/** @param {import("../table/session.js").Session} session */
export function openReview(session) {
  const request = { dealNumber: `${session.table.lastDealPlayed}` };
  const options = { seconds: PATIENCE_SECONDS, inBackground: true };
  const load = async () => {
    const review = await session.connection.call("ReviewDeal", request, options);
    const { verdicts = [], seat = 0 } = review;
    const mistakes = verdicts.filter(({ mistake }) => mistake);
    mistakes.sort((a, b) => Number(b.loss) - Number(a.loss));
    const line = {
      seat,
      values: verdicts.map(({ played }) => Number(played?.coins ?? 0)),
      marked: verdicts.map(({ mistake }) => Boolean(mistake)),
    };
    const title = tr("Coins to expect, move by move");
    const ticks = verdicts.map(({ moveNumber = 0 }) => moveNumber);
    const praise = verdicts.length
      ? tr("No clear mistake.")
      : tr("There was no real choice to make.");
    return [
      html(
        "div",
        { class: "columns" },
        section(tr("Where your result came from"), split(review)),
        verdicts.length > 1 && section(title, ...chart(title, [line], ticks)),
      ),
      mistakes.length
        ? html("ol", { class: "columns" }, ...mistakes.map(finding))
        : html("p", { class: "headline" }, praise),
    ];
  };
  const dialog = new Dialog(tr("The coach's review"), "wide");
  // The clock of a new deal must not run behind it.
  const { dealNumber } = session.table;
  dialog.follow(session, () => {
    if (session.table.dealNumber === dealNumber) return;
    dialog.close();
    toast(tr("A new deal has begun. The review is still in the menu."));
  });
  dialog.load(
    load,
    tr("The coach is replaying the deal…"),
    tr("The first review can take a minute, while the server compiles the coach."),
  );
}

/** @param {Api.Response<"ReviewDeal">} review */
function split({ coinsFromCards = 0, coinsLost = 0, luck = 0, net = "0" }) {
  /** @type {[string, number][]} */
  const parts = [
    [tr("Your cards"), Number(coinsFromCards)],
    [tr("Mistakes"), -Number(coinsLost)],
    [tr("Luck"), Number(luck)],
    [tr("Result"), Number(net)],
  ];
  const largest = Math.max(1, ...parts.map(([, coins]) => Math.abs(coins)));
  const cells = parts.flatMap(([label, coins]) => [
    html("span", {}, label),
    html("i", { class: coins < 0 ? "loss" : "gain", "--share": coins / largest }),
    netCoins(coins, 1),
  ]);
  return html("div", { class: "split" }, ...cells);
}

/** @param {Api.Verdict} verdict */
function finding({ moveNumber = 0, position = {}, played, best, loss, lossCi95, mistake }) {
  const coins = `${amount(Number(loss), 1)}\u00a0±\u00a0${amount(Number(lossCi95 ?? 0), 1)}`;
  /** @param {string} label @param {string[]} cards */
  const row = (label, cards) => [
    html("dt", {}, label),
    html("dd", {}, cards.length ? cardChips(cards) : tr("Pass")),
  ];
  const rows = [
    row(tr("Your hand"), position.hand ?? []),
    position.table ? row(tr("To beat"), position.table.cards ?? []) : [],
    row(tr("Played"), cardsOf(played?.move)),
    row(tr("Better"), cardsOf(best?.move)),
  ];
  return html(
    "li",
    { class: "box stack mistake" },
    html("h3", {}, tr("Move {number} lost {coins} coins", { number: moveNumber, coins })),
    html("dl", {}, ...rows.flat()),
    html("p", {}, capitalised(mistake?.message ?? "")),
  );
}
