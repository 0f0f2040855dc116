// The bar charts of a review and of Progress.

import { netCoins } from "../dialogs/ranking.js";
import { classes, html } from "../dom.js";
import { tr } from "../language.js";

/** Where a result came from. The figures are rounded so that they add up. @param {Api.ResultSplit} split */
export function splitBars(split) {
  const tenths = (/** @type {unknown} */ coins) => Math.round(10 * Number(coins ?? 0));
  const [cards, lost, net] = [tenths(split.cards), tenths(split.mistakes), tenths(split.net)];
  /** @type {[string, number][]} */
  const parts = [
    [tr("Your cards"), cards / 10],
    [tr("Mistakes"), -lost / 10],
    [tr("Luck"), (net - cards + lost) / 10],
    [tr("Result"), net / 10],
  ];
  const largest = Math.max(1, ...parts.map(([, coins]) => Math.abs(coins)));
  const cells = parts.flatMap(([label, coins]) => [
    html("span", {}, label),
    html("i", { class: coins < 0 ? "loss" : "gain", "--share": coins / largest }),
    netCoins(coins, 1),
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
