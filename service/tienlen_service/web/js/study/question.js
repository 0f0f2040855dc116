// A position that is set as a question. The player answers with a move, as at a table.

import { Board } from "../board/board.js";
import { Dialog } from "../dialogs/dialog.js";
import { openRules } from "../dialogs/rules.js";
import { assign, button, html, icon, PRIMARY, roundButton } from "../dom.js";
import { tr } from "../language.js";
import { sounds } from "../sound.js";
import { cardsOf } from "../view.js";
import { openAdvice } from "./advice.js";
import { openCardsPlayed } from "./cards-played.js";
import { drawPosition, mount } from "./position-board.js";
import { prose } from "./prose.js";

/** @import {Deal} from "./deal.js" */

/**
 * @typedef {object} Outcome
 * @property {Api.Marking} marking
 * @property {(string | undefined)[]} notes
 * @property {[string, () => unknown]} onward The label and the action of the main button.
 */

/**
 * @typedef {object} Setting
 * @property {string} title
 * @property {string} facts
 * @property {(cards?: string[]) => Promise<Outcome>} mark With no cards, the player gives up.
 */

export class Question {
  /** @type {string[] | undefined} */
  #answer;
  /** @type {Outcome | undefined} */
  #outcome;
  #isMarking = false;
  #deal;
  #number;
  #setting;
  #board;

  /** @param {Deal} deal @param {number} number @param {Setting} setting @param {AbortSignal} signal */
  constructor(deal, number, setting, signal) {
    this.#deal = deal;
    this.#number = number;
    this.#setting = setting;
    const board = new Board(
      {
        play: (cards) => this.#submit(cards),
        describe: (cards) => deal.describe(number, cards),
        hints: async () => [],
        status: () => ({ text: this.#outcome?.marking.headline ?? tr("Thinking…") }),
      },
      signal,
    );
    this.#board = board;
    const giveUp = button(tr("Answer"), () => this.#submit(), { icon: "hint" });
    board.turn.actions.querySelector(".tools")?.append(giveUp);
    const played = () =>
      openCardsPlayed(board, () => [board.table, deal.replay.eventsUntil(number)]);
    const enter = () => (this.#outcome ? this.#outcome.onward[1]() : board.keys.enter());
    const { rules } = deal.replay;
    mount(board, {
      title: html("h1", {}, setting.title),
      // A phone may cut the line short, so the rules go last: they also have a button.
      facts: [setting.facts, deal.replay.rulesText],
      controls: [
        rules.length && roundButton(tr("Rules and tips"), "book", () => openRules(rules)),
        roundButton(tr("Cards played"), "cards", played),
      ],
      keys: { ...board.keys, enter, c: played, g: () => this.#submit() },
    });
    this.#draw();
  }

  #draw() {
    const play = !this.#isMarking && !this.#outcome;
    drawPosition(this.#board, this.#deal.replay, this.#number, { play });
  }

  /** @param {string[]} [cards] */
  async #submit(cards) {
    if (this.#isMarking || this.#outcome) return;
    this.#isMarking = true;
    this.#draw();
    try {
      this.#outcome = await this.#setting.mark(cards);
    } finally {
      this.#isMarking = false;
      if (!this.#board.signal.aborted) this.#draw();
    }
    if (this.#board.signal.aborted) return;
    const outcome = this.#outcome;
    this.#answer = cards;
    if (outcome.marking.correct) sounds.coins();
    this.#board.hand.select(cardsOf(outcome.marking.best));
    this.#board.element.classList.add("answered");
    this.#board.offer(
      button(tr("The answer"), () => this.#openMarking(outcome)),
      button(...outcome.onward, PRIMARY),
    );
    this.#openMarking(outcome).ignoreEarlierInput();
  }

  /** @param {Outcome} outcome */
  #openMarking({ marking: { correct, headline, explanation, plan }, notes, onward }) {
    const [deal, number] = [this.#deal, this.#number];
    const missed = this.#answer ? tr("Not this time") : tr("The answer");
    const why = () => openAdvice((cards) => deal.advice(number, cards), this.#answer);
    const sign = icon(correct ? "check" : this.#answer ? "close" : "hint");
    const dialog = new Dialog(correct ? tr("Well played") : missed);
    assign(dialog.element, { "aria-describedby": "mark" });
    return dialog
      .show(
        html(
          "div",
          { id: "mark", class: `mark row ${correct ? "gain" : ""}` },
          sign,
          prose(headline),
        ),
        prose(explanation),
        plan && prose(plan),
        ...notes.map((note) => note && prose(note, "muted")),
      )
      .offer(
        button(tr("Why?"), why),
        button(tr("Play on"), () => deal.playOn(number, dialog.signal)),
        button(...onward, PRIMARY),
      );
  }
}
