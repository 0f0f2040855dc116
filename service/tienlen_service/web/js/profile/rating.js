// How a rating is shown.

import { call, QUIETLY } from "../api.js";
import { levelName } from "../dialogs/fields.js";
import { netCoins } from "../dialogs/ranking.js";
import { fill, html } from "../dom.js";
import { fetchProfile } from "../identity.js";
import { capitalised, joinFacts, tr } from "../language.js";
import { note } from "../page.js";

const SCALE_MARGIN = 150; // points beyond the outermost mark

/** The rating, and its place among the bots. @param {Api.Rating | undefined} rating @param {Api.Mark[]} marks */
export function ratingView(rating, marks) {
  if (!rating) return [html("p", { class: "centred" }, tr("No rating yet.")), scale(marks)];
  const { points = 0, margin = 0 } = rating;
  return [
    html("p", { class: "points" }, `${points}`, html("span", {}, ` ± ${margin}`)),
    html("p", { class: "centred" }, standing(rating)),
    scale(marks, rating),
    rating.provisional && note(tr("It settles as you play more rated deals.")),
  ];
}

/** Fills a line with what the last rated deal did to the rating. @param {HTMLElement} line */
export async function showRatingChange(line) {
  const [own, { deals = [] }] = await Promise.all([fetchProfile(), call("ListDeals", {}, QUIETLY)]);
  const { rating, ratedDeals } = own?.profile ?? {};
  if (!rating) return line.remove();
  const change = deals.find(({ kind }) => kind === "rated")?.ratingChange;
  // A first rating has changed only from a guess that the player never saw.
  const moved = Number(ratedDeals) > 1 && change !== undefined ? [" (", netCoins(change), ")"] : [];
  const facts = `${rating.points ?? 0} ± ${rating.margin ?? 0}`;
  fill(
    line,
    tr("Rating: {facts}", { facts }),
    ...moved,
    html("small", { class: "muted" }, standing(rating)),
  );
}

/** @param {Api.Rating} rating */
function standing({ text, provisional }) {
  return capitalised(joinFacts([text, provisional && tr("provisional")]));
}

/** A picture of what `standing` says. @param {Api.Mark[]} marks @param {Api.Rating} [rating] */
function scale(marks, rating) {
  const { points = 0, margin = 0 } = rating ?? {};
  const values = [...marks.map((mark) => mark.points ?? 0), ...(rating ? [points] : [])];
  const [low, high] = [Math.min(...values) - SCALE_MARGIN, Math.max(...values) + SCALE_MARGIN];
  const at = (/** @type {number} */ value) =>
    Math.min(Math.max((value - low) / (high - low), 0), 1);
  const ticks = marks.map(({ level = "", points = 0 }) =>
    html("span", { "--at": at(points) }, `${levelName(level)} ${points}`),
  );
  return html(
    "div",
    { class: "scale", "aria-hidden": true },
    ...ticks,
    rating && html("i", { "--at": at(points - margin), "--to": at(points + margin) }),
    rating && html("b", { "--at": at(points) }),
  );
}
