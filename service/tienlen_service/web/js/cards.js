// Draws cards. A card is the server's text for it, such as "10h".

import { classes, html, svg } from "./dom.js";
import { tr } from "./language.js";

/** @type {Record<string, number[]>} The pips of a large card: rows in two columns, then rows in the middle. */
const SIDE_PIPS = {
  4: [0, 6],
  5: [0, 6],
  6: [0, 3, 6],
  7: [0, 3, 6],
  8: [0, 3, 6],
  9: [0, 2, 4, 6],
  10: [0, 2, 4, 6],
};
/** @type {Record<string, number[]>} */
const MIDDLE_PIPS = { 3: [0, 3, 6], 5: [3], 7: [1.5], 8: [1.5, 4.5], 9: [3], 10: [1, 5] };

/** @param {string} card */
function parts(card) {
  const suit = card.slice(-1);
  return { rank: card.slice(0, -1), suit, red: "dh".includes(suit) };
}

/** A card within a sentence, such as "10♥". @param {string} card */
export function cardText(card) {
  const { rank, suit } = parts(card);
  return rank + "♠♣♦♥".charAt("scdh".indexOf(suit));
}

/** What a screen reader calls a card. @param {string} card */
export function cardName(card) {
  const parsed = parts(card);
  const named = { J: tr("jack"), Q: tr("queen"), K: tr("king"), A: tr("ace") };
  const rank = Object.entries(named).find(([letter]) => letter === parsed.rank)?.[1] ?? parsed.rank;
  if (parsed.suit === "s") return tr("{rank} of spades", { rank });
  if (parsed.suit === "c") return tr("{rank} of clubs", { rank });
  if (parsed.suit === "d") return tr("{rank} of diamonds", { rank });
  return tr("{rank} of hearts", { rank });
}

/** @param {string} card @param {"div" | "button"} tag */
export function cardFace(card, tag = "div") {
  const { rank, suit, red } = parts(card);
  const hasPips = rank in SIDE_PIPS || rank in MIDDLE_PIPS;
  const face = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    index(rank, suit, "index"),
    index(rank, suit, "turned"),
    hasPips && pips(rank, suit),
    svg("g", { class: "picture" }, ...(hasPips ? [pip(suit, 0, 0, 0.62)] : picture(rank, suit))),
  );
  const attributes = {
    class: classes({ card, red }),
    role: tag === "div" ? "img" : undefined,
    "aria-label": cardName(card),
    "data-card": card,
  };
  return html(tag, attributes, face);
}

/** Cards side by side, as they lie on the table. @param {string[]} cards */
export function cardRow(cards) {
  const faces = cards.map((card) => cardFace(card));
  return html("div", { class: "play", "--count": cards.length }, ...faces);
}

/** Cards small enough for a line of text. @param {string[]} cards */
export function cardChips(cards) {
  const chips = cards.map((card) => {
    const { rank, suit, red } = parts(card);
    const mark = svg("svg", { viewBox: "-52 -52 104 104" }, pip(suit, 0, 0, 1));
    const attributes = { role: "img", "aria-label": cardName(card) };
    return html("span", { class: classes({ chip: true, red }), ...attributes }, rank, mark);
  });
  return html("span", { class: "chips" }, ...chips);
}

/** @param {string} suit @param {number} x @param {number} y @param {number} scale Negative turns it over. */
function pip(suit, x, y, scale) {
  return svg("use", { href: `#suit-${suit}`, transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {string} rank @param {string} suit @param {string} className */
function index(rank, suit, className) {
  const transform = "translate(11.5 10.5) scale(1.06)";
  const glyph = svg("use", { class: "rank", href: `#rank-${rank}`, transform });
  return svg("g", { class: className }, glyph, pip(suit, 21, 58, 0.26));
}

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  const column = (/** @type {number} */ x, /** @type {number[]} */ rows = []) =>
    rows.map((row) => pip(suit, x, 34 + row * 12, row > 3 ? -0.17 : 0.17));
  const sides = [37.5, 62.5].flatMap((x) => column(x, SIDE_PIPS[rank]));
  return svg("g", { class: "pips" }, ...sides, ...column(50, MIDDLE_PIPS[rank]));
}

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank === "A") return [svg("use", { href: "#medallion" }), pip(suit, 0, 0, 0.46)];
  return [svg("use", { href: `#picture-${rank}` })];
}
