// Small pictures of numbers.

import { netCoins } from "../dialogs/ranking.js";
import { classes, html } from "../dom.js";
import { tr } from "../language.js";

/** Where a result came from. @param {Api.ResultSplit} split */
export function splitBars({ cards = 0, mistakes = 0, luck, net = 0 }) {
  /** @type {[string, number][]} */
  const parts = [
    [tr("Your cards"), Number(cards)],
    [tr("Mistakes"), -Number(mistakes)],
    [tr("Luck"), Number(luck ?? 0)],
    [tr("Result"), Number(net)],
  ];
  const largest = Math.max(1, ...parts.map(([, coins]) => Math.abs(coins)));
  const cells = parts.flatMap(([label, coins]) => [
    html("span", {}, label),
    html("i", { class: coins < 0 ? "loss" : "gain", "--share": coins / largest }),
    netCoins(Number(coins.toFixed(1)), 1),
  ]);
  return html("div", { class: "split" }, ...cells);
}

/** Bars that grow from the left. @param {{name: string, value: number, text: string, isOwn?: boolean}[]} rows */
export function bars(rows) {
  const largest = Math.max(...rows.map(({ value }) => value)) || 1;
  const items = rows.map(({ name, value, text, isOwn }) =>
    html(
      "li",
      { class: classes({ own: isOwn }), "--share": value / largest },
      html("span", {}, name),
      html("b", {}, text),
    ),
  );
  return html("ol", { class: "bars" }, ...items);
}

/** Numbers with their names under them. @param {[string, Node | string][]} figures */
export function tiles(figures) {
  const items = figures.map(([name, value]) =>
    html("div", { class: "box" }, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("dl", { class: "figures-row" }, ...items);
}
