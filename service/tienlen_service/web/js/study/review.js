// The coach's review of a deal.

import { chart } from "../dialogs/chart.js";
import { Dialog, section } from "../dialogs/dialog.js";
import { button, html, PRIMARY } from "../dom.js";
import { amount, tr } from "../language.js";
import { enter } from "../router.js";
import { toast } from "../toast.js";
import { cardsOf } from "../view.js";
import { compilingNote, PATIENTLY } from "./common.js";
import { splitBars } from "./figures.js";
import { moveChips, prose } from "./prose.js";
import { mistakesOf } from "./replay.js";

/**
 * @typedef {object} Jumps Each takes the number of a move.
 * @property {(number: number) => unknown} show
 * @property {(number: number) => unknown} retry
 */

/** Opens the review of a table's last deal. @param {import("../table/session.js").Session} session */
export function openReview(session) {
  const { id, lastDealPlayed, dealNumber, isShared, hosting } = session.table;
  const deal = { played: id, number: `${lastDealPlayed}` };
  /** @type {Jumps} */
  const jumps = {
    show: (move) => enter({ fragment: { ...deal, move: `${move}` } }),
    retry: (move) => enter({ fragment: { ...deal, try: `${move}` } }),
  };
  // Among friends the player must stay, as a bot would play the next deal in their absence.
  const mayLeave = !isShared || hosting.matchOver;
  const dialog = showReview(
    () => session.connection.call("ReviewDeal", { dealNumber: deal.number }, PATIENTLY),
    mayLeave ? jumps : undefined,
  );
  dialog.offer(mayLeave && button(tr("Step through the deal"), () => jumps.show(1)));
  // It closes for a new deal, whose clock would otherwise run unseen.
  dialog.follow(session, () => {
    if (session.table.dealNumber === dealNumber) return;
    dialog.close();
    toast(tr("A new deal has begun. The review is still in the menu."));
  });
}

/** @param {() => Promise<Api.Response<"ReviewDeal">>} load @param {Jumps} [jumps] */
export function showReview(load, jumps) {
  const dialog = new Dialog(tr("The coach's review"), "wide");
  dialog.load(
    async () => content(await load(), jumps),
    tr("The coach is replaying the deal…"),
    compilingNote(),
  );
  return dialog;
}

/** @param {Api.Response<"ReviewDeal">} review @param {Jumps} [jumps] */
function content(review, jumps) {
  const { verdicts = [], seat = 0, coinsFromCards, coinsLost, net, summary } = review;
  const mistakes = mistakesOf(review).sort((a, b) => Number(b.loss) - Number(a.loss));
  const line = {
    seat,
    values: verdicts.map(({ played }) => Number(played?.coins ?? 0)),
    marked: verdicts.map(({ mistake }) => Boolean(mistake)),
  };
  const title = tr("Coins to expect, move by move");
  const ticks = verdicts.map(({ moveNumber = 0 }) => moveNumber);
  const onPick = jumps && ((/** @type {number} */ at) => jumps.show(ticks[at] ?? 1));
  const split = { cards: coinsFromCards, mistakes: coinsLost, net: Number(net ?? 0) };
  const praise = verdicts.length
    ? tr("No clear mistake.")
    : tr("There was no real choice to make.");
  return [
    html(
      "div",
      { class: "columns" },
      summary && section(tr("Where your result came from"), splitBars(split)),
      verdicts.length > 1 && section(title, ...chart(title, [line], ticks, { onPick })),
    ),
    mistakes.length
      ? html("ol", { class: "columns" }, ...mistakes.map((verdict) => finding(verdict, jumps)))
      : html("p", { class: "headline" }, praise),
  ];
}

/** Where the move can be tried again, its answer is folded away. @param {Api.Verdict} verdict @param {Jumps} [jumps] */
function finding({ moveNumber = 0, position = {}, played, best, loss, lossCi95, mistake }, jumps) {
  const coins = `${amount(Number(loss), 1)}\u00a0±\u00a0${amount(Number(lossCi95 ?? 0), 1)}`;
  /** @param {string} label @param {string[]} cards */
  const row = (label, cards) => [html("dt", {}, label), html("dd", {}, moveChips(cards))];
  const rows = [
    row(tr("Your hand"), position.hand ?? []),
    position.table ? row(tr("To beat"), position.table.cards ?? []) : [],
    row(tr("Played"), cardsOf(played?.move)),
  ];
  return html(
    "li",
    { class: "box stack mistake" },
    html("h3", {}, tr("Move {number} lost {coins} coins", { number: moveNumber, coins })),
    html("dl", {}, ...rows.flat()),
    jumps &&
      html(
        "div",
        { class: "buttons" },
        button(tr("Try again"), () => jumps.retry(moveNumber), PRIMARY),
        button(tr("Go to the move"), () => jumps.show(moveNumber)),
      ),
    html(
      "details",
      { open: !jumps },
      html("summary", {}, tr("The answer")),
      html("dl", {}, ...row(tr("Better"), cardsOf(best?.move))),
      prose(mistake?.message),
      mistake?.details && prose(mistake.details, "muted"),
    ),
  );
}
