// A move of a past deal, set again as a question.

import { tr } from "../language.js";
import { Page } from "../page.js";
import { back, replace } from "../router.js";
import { cardsOf } from "../view.js";
import { Deal } from "./deal.js";
import { playedText } from "./prose.js";
import { Question } from "./question.js";
import { mistakesOf } from "./replay.js";

/** @param {import("./index.js").Fields} fields @param {AbortSignal} signal */
export function retryScreen({ try: wanted = "", ...address }, signal) {
  const show = (/** @type {Deal} */ deal) => {
    const number = deal.replay.clamp(wanted);
    if (!deal.replay.ownTurns.includes(number))
      return replace({ fragment: { ...address, move: `${number}` } });
    /** @type {Api.Verdict[]} Empty until the review has come. Marking does not wait for it. */
    let mistakes = [];
    deal.review().then(
      (review) => {
        mistakes = mistakesOf(review);
      },
      () => "the question needs no review",
    );
    /** @type {import("./question.js").Setting["mark"]} */
    const mark = async (cards) => {
      const { marking = {} } = await deal.advice(number, cards);
      const next = mistakes.find(({ moveNumber = 0 }) => moveNumber > number)?.moveNumber;
      const { played, mistake } = mistakes.find(({ moveNumber }) => moveNumber === number) ?? {};
      const isRepeated = cards && `${cards}` === `${cardsOf(played?.move)}`;
      const notes =
        mistake && !isRepeated ? [`${playedText(cardsOf(played?.move))} ${mistake.message}`] : [];
      const goOn = () => replace({ fragment: { ...address, try: `${next}` } });
      return { marking, notes, onward: next ? [tr("Next mistake"), goOn] : [tr("Done"), back] };
    };
    const facts = tr("Move {number}", { number });
    return new Question(deal, number, { title: tr("Find a better move"), facts, mark }, signal);
  };
  return new Page(tr("Try again"), signal).load(() => Deal.load(address), show).element;
}
