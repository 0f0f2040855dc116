// The fields that set up a table.

import { html } from "../dom.js";
import { tr } from "../language.js";
import { seatsIn } from "../rule-list.js";
import { choice, showChosen, toggle } from "./fields.js";
import { withSeats } from "./rule-edits.js";

/** @typedef {typeof import("../storage.js").saved.form} Form */

const MOST_DEALS = 1000;

/** The options of a choice of seats, or of people. */
export const COUNTS = [2, 3, 4].map(
  (count) => /** @type {[number, string]} */ ([count, `${count}`]),
);

/** The number of seats is one of the rules. @param {import("./rule-fields.js").RuleFields} ruleFields */
export function seatChoice(ruleFields) {
  const field = choice(tr("Seats"), COUNTS, 4, (count) =>
    ruleFields.set(withSeats(ruleFields.rules, count)),
  );
  ruleFields.addEventListener("change", () => showChosen(field, seatsIn(ruleFields.rules)));
  return field;
}

/** The usual lengths, and a box for any other. @param {number} chosen 0 for no end. @param {(deals: number) => unknown} onChoose */
export function lengthChoice(chosen, onChoose) {
  const usual = [3, 5, 10, 0];
  const other = html("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MOST_DEALS,
    value: usual.includes(chosen) ? "" : chosen,
    placeholder: tr("Other"),
    "aria-label": tr("Another number of deals"),
  });
  /** @type {[number, string][]} */
  const options = usual.map((deals) => [deals, deals ? `${deals}` : tr("No end")]);
  const field = choice(tr("Number of deals"), options, chosen, (deals) => {
    other.value = "";
    onChoose(deals);
  });
  other.addEventListener("change", () => {
    if (!other.reportValidity()) return;
    showChosen(field, Number(other.value));
    onChoose(Number(other.value));
  });
  return html("div", { class: "length row" }, field, other);
}

/**
 * The switches that a host sets when opening a table, and may change later.
 * @typedef {{hints?: boolean, admitsLatecomers?: boolean}} Switches
 * @param {Switches} now @param {(change: Switches) => unknown} onChange
 * @param {boolean} isRated
 */
export function hostToggles(
  { hints = false, admitsLatecomers = false },
  onChange,
  isRated = false,
) {
  return [
    !isRated &&
      toggle(tr("Hints"), hints, (on) => onChange({ hints: on }), tr("Everyone may ask for them.")),
    toggle(
      tr("Latecomers"),
      admitsLatecomers,
      (on) => onChange({ admitsLatecomers: on }),
      tr("They take a bot's seat at the next deal."),
    ),
  ];
}

/** The fields that only a table for friends has. @param {Form} settings @param {(changes: Partial<Form>) => unknown} set */
export function friendsFields(settings, set, isRated = false) {
  const clocks = [15, 30, 60, 120].map(
    (seconds) => /** @type {[number, string]} */ ([seconds, tr("{seconds} s", { seconds })]),
  );
  const note = tr("Anyone on this server can find it.");
  return [
    choice(tr("Time for a move"), clocks, settings.turnSeconds, (turnSeconds) =>
      set({ turnSeconds }),
    ),
    toggle(tr("Public table"), settings.public, (on) => set({ public: on }), note),
    ...hostToggles(settings, set, isRated),
  ];
}
