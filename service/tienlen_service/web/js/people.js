// How a player is shown and named, at the table and in lists.

import { html, icon, svg } from "./dom.js";
import { tr } from "./language.js";

const LONGEST_WHOLE_NAME = 9; // what the narrowest name plate holds

/** @param {{number: number, name: string, bot?: string, isBot?: boolean, vacant?: boolean, isNameless?: boolean}} player */
export function avatar({ number, name, bot, isBot, vacant, isNameless }) {
  const botFace = () =>
    svg("svg", { viewBox: "0 0 24 24" }, svg("use", { href: `#bot-${number}` }));
  const called = shortForms(name)[0] ?? "";
  const initial = called.match(/[\p{L}\p{N}]\p{M}*/u)?.[0].toUpperCase();
  const attributes = { class: "avatar", "data-seat": number, "aria-hidden": true };
  return html(
    "span",
    attributes,
    bot || isBot ? botFace() : (!vacant && !isNameless && initial) || icon("person"),
  );
}

/** @param {number} place */
export function placeName(place) {
  return [tr("1st"), tr("2nd"), tr("3rd"), tr("4th")][place - 1] ?? "";
}

/** A seat's short name, or "You" for the player's own. @param {{isMine: boolean, shortName: string} | undefined} seat */
export function seatName(seat) {
  return seat?.isMine ? tr("You") : (seat?.shortName ?? "");
}

/** The shortest form of each name that no other name shares. @param {string[]} names */
export function shortNames(names) {
  const forms = names.map(shortForms);
  return forms.map((own, at) => {
    const others = forms.filter((_, other) => other !== at).flat();
    return own.find((form) => !others.includes(form)) ?? names[at] ?? "";
  });
}

/**
 * A Vietnamese name ends with the word by which its owner is called. So the forms of a long name
 * are "Nhung", "H. Nhung", "T. H. Nhung" and so on. A number after the last word stays with it.
 * @param {string} name
 */
function shortForms(name) {
  if ([...name].length <= LONGEST_WHOLE_NAME) return [name];
  const [last = "", ...before] = name.split(/ (?!\d+$)/).reverse();
  const initials = before.map((word) => `${[...word][0]}. `).reverse();
  const forms = initials.map((_, at) => initials.slice(at).join("") + last).reverse();
  return [last, ...forms];
}

/** For a list of names, where an author's bot could pass for a person. @param {string} name @param {boolean} [isBot] */
export function markedName(name, isBot) {
  return isBot ? `${name} (${tr("bot")})` : name;
}
