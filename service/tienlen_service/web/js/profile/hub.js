// The Compete screen, which lists the kinds of competition.

import { html } from "../dom.js";
import { tr } from "../language.js";
import { entry, Page } from "../page.js";
import { opening } from "../router.js";

/** @param {string} _ @param {AbortSignal} signal */
export function hubScreen(_, signal) {
  const daily = tr("The same cards for everyone, and one attempt");
  const rated = tr("Against bots or friends, for a rating");
  const ways = [
    entry("calendar", tr("Deals of the day"), daily, opening("daily")),
    entry("target", tr("Rated play"), rated, opening("rated")),
    entry("cup", tr("Ranking"), tr("Everyone on this server, by rating"), opening("ranking")),
  ];
  return new Page(tr("Compete"), signal).show(html("nav", { class: "stack narrow" }, ...ways))
    .element;
}
