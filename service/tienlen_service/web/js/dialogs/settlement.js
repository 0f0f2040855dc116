// The end of a deal: the places, and why each coin moved.

import { cardChips } from "../cards.js";
import { button, html, PRIMARY } from "../dom.js";
import { amount, capitalised, tr } from "../language.js";
import { loadProfile } from "../parts.js";
import { seatName } from "../people.js";
import { lineUpAt } from "../view.js";
import { Dialog, section } from "./dialog.js";
import { openReview, openStandings } from "./on-demand.js";
import { ranking } from "./ranking.js";

/** @import {Session} from "../table/session.js" */

/** @param {Session} session */
export function openSettlement(session) {
  const { table, log } = session;
  const event = log.findLast(({ dealEnd }) => dealEnd);
  const end = event?.dealEnd;
  if (!end) return undefined;
  const seats = lineUpAt(event, table);
  const rows = seats.map((seat) => ({
    player: seat,
    place: seat.place,
    net: Number(end.net?.[seat.number] ?? 0),
    coins: seat.coins,
    detail: cardChips(end.hands?.[seat.number]?.cards ?? []),
  }));
  const lines = log.map(({ payment, refill, text }) =>
    payment ? paymentLine(seats, payment) : refill && html("li", {}, text),
  );
  const dialog = new Dialog(tr("Result"), "wide").show(
    table.isRated && seats.some((seat) => seat.isMine) && ratingLine(),
    html(
      "div",
      { class: "columns" },
      ranking(rows.sort((a, b) => a.place - b.place)),
      lines.some(Boolean) &&
        section(tr("Payments"), html("ul", { class: "stack payments" }, ...lines)),
    ),
  );
  dialog.offer(
    table.lastDealPlayed === table.dealNumber &&
      button(tr("Review"), () => openReview(session), { icon: "chart" }),
    table.hosting.matchOver && !table.isDaily
      ? button(
          tr("Final standings"),
          dialog.closing(() => openStandings(session)),
          PRIMARY,
        )
      : (table.allowed.nextDeal || session.hasEndedDay) &&
          button(
            session.onwardLabel,
            dialog.closing(() => session.goOn()),
            PRIMARY,
          ),
  );
  // Other people and the clock may begin the next deal.
  return dialog.follow(
    session,
    () => session.table.dealNumber === table.dealNumber || dialog.close(),
  );
}

/** It holds its place while it loads, so that no button moves. */
function ratingLine() {
  const line = html("p", { class: "headline rating-news", role: "status" }, tr("Loading…"));
  loadProfile()
    .then(({ showRatingChange }) => showRatingChange(line))
    .catch(() => line.remove());
  return line;
}

/** @param {import("../view.js").Seat[]} seats @param {Api.PaymentEvent} payment */
function paymentLine(seats, { payer = 0, payee = 0, coins, why = "" }) {
  const name = (/** @type {number} */ seat) => html("bdi", {}, seatName(seats[seat]));
  const mine = seats[payee]?.isMine ? "gain" : seats[payer]?.isMine ? "loss" : "";
  const arrow = html("span", { role: "img", "aria-label": tr("pays") }, " → ");
  return html(
    "li",
    { class: "row" },
    html(
      "div",
      { class: "grow" },
      html("b", {}, name(payer), arrow, name(payee)),
      html("p", { class: "muted" }, capitalised(why)),
    ),
    html("b", { class: `coins ${mine}` }, amount(Number(coins))),
  );
}
