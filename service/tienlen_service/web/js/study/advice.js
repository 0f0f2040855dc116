// The coach's advice on one position.

import { cardText } from "../cards.js";
import { Dialog, section } from "../dialogs/dialog.js";
import { netCoins } from "../dialogs/ranking.js";
import { assign, button, classes, html, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { cardsOf } from "../view.js";
import { compilingNote } from "./common.js";
import { moveChips, prose } from "./prose.js";

/** @typedef {(cards?: string[]) => Promise<Api.Response<"GetAdvice">>} Ask */

/**
 * @param {Ask} ask @param {string[]} [cards] The move to ask about first.
 * @param {(cards: string[]) => unknown} [raise] Raises cards in the hand. Only a live table has it.
 */
export function openAdvice(ask, cards, raise) {
  const dialog = new Dialog(tr("The coach's advice"), "wide");
  /** @param {string[]} [move] */
  const show = async (move) => {
    const load = async () => {
      const advice = await ask(move);
      const best = cardsOf(advice.verdicts?.[0]?.played?.move);
      if (raise && best.length && `${best}` !== `${cards}`) {
        const take = dialog.closing(() => raise(best));
        dialog.offer(button(tr("Raise the best move"), take, PRIMARY));
      }
      return [content(advice, show)];
    };
    dialog.element.focus(); // the control that asked is about to go
    await dialog.load(load, tr("Thinking…"), compilingNote());
    dialog.element.querySelector(/** @type {"p"} */ (".verdict"))?.focus(); // so that it is read out
  };
  show(cards);
  return dialog;
}

/** @param {Api.Response<"GetAdvice">} advice @param {(cards: string[]) => unknown} onAsk */
function content({ verdicts = [], asked, message, marking, plan, details, deal = {} }, onAsk) {
  // With no move asked about, the message only says how the others compare with the best.
  const summary = asked ? message : `${marking?.headline} ${message}`;
  const name = (/** @type {Api.Verdict | undefined} */ verdict) =>
    verdict && `${cardsOf(verdict.played?.move)}`;
  const isListed = !asked || verdicts.some((verdict) => name(verdict) === name(asked));
  const listed = isListed ? verdicts : [...verdicts, asked];
  const rows = listed.map((verdict, at) => {
    const cards = cardsOf(verdict.played?.move);
    const look = classes({ "move row": true, asked: name(verdict) === name(asked) });
    const row = button("", () => onAsk(cards), { class: look });
    row.append(
      html("span", { class: "grow" }, moveChips(cards)),
      at === 0 ? html("span", { class: "tag place" }, tr("best")) : "",
      verdict.mistake ? html("span", { class: "tag wrong" }, tr("mistake")) : "",
      netCoins(Number(verdict.played?.coins ?? 0), 1),
    );
    return html("li", {}, row);
  });
  const legal = (deal.legalMoves ?? []).map(cardsOf);
  return html(
    "div",
    { class: "columns" },
    html(
      "div",
      { class: "stack" },
      assign(prose(summary, `verdict box ${asked?.mistake ? "mistake" : ""}`), { tabindex: -1 }),
      plan && prose(plan),
      html("details", {}, html("summary", {}, tr("The figures")), prose(details)),
    ),
    section(
      tr("Coins to expect from this deal"),
      html("ol", { class: "stack moves-valued" }, ...rows),
      legal.length > listed.length && otherMoves(legal, onAsk),
    ),
  );
}

/** @param {string[][]} moves @param {(cards: string[]) => unknown} onAsk */
function otherMoves(moves, onAsk) {
  const options = moves.map((cards) =>
    html("option", {}, cards.map(cardText).join(" ") || tr("Pass")),
  );
  const select = html("select", { class: "grow", "aria-label": tr("Another move") }, ...options);
  const ask = button(tr("Ask about it"), () => onAsk(moves[select.selectedIndex] ?? []));
  return html("div", { class: "row" }, select, ask);
}
