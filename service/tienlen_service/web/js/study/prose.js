// The coach's sentences, with their cards drawn as cards.

import { cardChips, cardText } from "../cards.js";
import { html } from "../dom.js";
import { tr } from "../language.js";

/** @param {string} text */
export function prose(text = "", className = "") {
  const pieces = splitAtCards(text).map(({ card, text }, at, all) => {
    if (card) return html("span", { class: "named" }, cardChips([card]), text);
    // The cards that end one sentence must not run into those that start the next.
    return text === " " && all[at - 1]?.text === "." ? html("br") : text;
  });
  return html("p", { class: `prose ${className}` }, ...pieces);
}

/** Each card keeps the punctuation after it, which must not start a line. @param {string} text */
export function splitAtCards(text) {
  return text.split(/((?:10|[2-9JQKA])[♠♣♦♥][.,]?)/).map((piece, at) => {
    if (at % 2 === 0) return { card: "", text: piece };
    const end = piece.search(/[♠♣♦♥]/);
    const suit = "scdh".charAt("♠♣♦♥".indexOf(piece.charAt(end)));
    return { card: piece.slice(0, end) + suit, text: piece.slice(end + 1) };
  });
}

/** A move's cards, or the word for a pass. @param {string[]} cards */
export function moveChips(cards) {
  return cards.length ? cardChips(cards) : html("b", {}, tr("Pass"));
}

/** @param {string[]} move */
export function playedText(move) {
  const cards = move.map(cardText).join(" ");
  return cards ? tr("Here you played {cards}.", { cards }) : tr("Here you passed.");
}
