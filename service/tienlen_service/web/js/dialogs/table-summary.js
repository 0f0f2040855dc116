import { html } from "../dom.js";
import { tr, trn } from "../language.js";
import { avatar } from "../table/seats.js";

/**
 * Who is at a table, and what is played there.
 * @param {import("../table/view.js").Table} table @param {(rule: string) => string} titleOf
 */
export function tableSummary({ seats, isWaiting, rules, arranged, hosting: { deals } }, titleOf) {
  const free = seats.filter((seat) => seat.vacant).length;
  const people = seats.filter((seat) => !seat.bot && !seat.vacant).map((seat) => seat.name);
  const facts = [
    free && trn("{count} free seat", "{count} free seats", free),
    !isWaiting && tr("under way"),
    arranged && tr("chosen cards"),
    deals && trn("{count} deal", "{count} deals", deals),
    ...rules.map(titleOf),
  ];
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      { class: "row" },
      html("span", { class: "faces" }, ...seats.map(avatar)),
      html("b", { class: "grow" }, people.join(", ")),
    ),
    html("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
  );
}
