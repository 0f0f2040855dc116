// Opens a table: its seats, level, length, house rules and prices. It starts as it was last sent.

import { call } from "../api.js";
import { button, html } from "../dom.js";
import { tr } from "../language.js";
import { go } from "../router.js";
import { seatsIn, withSeats } from "../rule-list.js";
import { createTable } from "../seating.js";
import { latest, save, saved } from "../storage.js";
import { Dialog } from "./dialog.js";
import {
  choice,
  hostToggles,
  lengthChoice,
  levelChoice,
  nameField,
  showChosen,
  toggle,
} from "./fields.js";
import { RuleFields } from "./rule-fields.js";

/** @typedef {typeof saved.form & {level: string}} Settings */

const COUNTS = [2, 3, 4].map((count) => /** @type {[number, string]} */ ([count, `${count}`]));

/** @param {boolean} isShared False for a game against bots. */
export function openNewTable(isShared) {
  const dialog = new Dialog(isShared ? tr("A table for friends") : tr("New game"), "wide");
  dialog.load(async () => {
    /** @type {Settings} */
    const settings = { ...latest().form, level: saved.level };
    const set = (/** @type {Partial<Settings>} */ changes) => Object.assign(settings, changes);
    const ruleFields = new RuleFields(await call("GetRules", {}, { attempts: 3 }));
    const name = nameField();
    const basics = [
      ruleFields.region,
      isShared && name.element,
      seatFields(ruleFields, settings, isShared),
      levelChoice(settings.level, (level) => set({ level })),
      lengthChoice(settings.deals, (deals) => set({ deals })),
      ...(isShared ? friendsFields(settings, set) : []),
    ];
    ruleFields.set(settings.rules);
    const form = html(
      "form",
      { class: "stack", onsubmit: (event) => event.preventDefault() },
      html("div", { class: "columns" }, ...basics),
      ruleFields.element,
    );
    const submit = () => {
      form.querySelector("input:invalid")?.closest("details")?.setAttribute("open", "");
      const { rules } = ruleFields;
      return form.reportValidity() && open(set({ rules }), isShared, name.newName());
    };
    const label = isShared ? tr("Open the table") : tr("Play now");
    dialog.offer(button(label, submit, { class: "primary" }));
    return [form];
  });
}

/** @param {Settings} settings @param {boolean} isShared @param {string} name */
async function open({ level, ...form }, isShared, name) {
  save({ level, form });
  const { rules, humans, deals, ...forFriends } = form;
  const people = isShared ? { ...forFriends, humans: Math.min(humans, seatsIn(rules)) } : {};
  const request = { start: { rules }, level, deals, ...people };
  go({ table: await createTable(request, isShared ? name : ""), isNew: true });
}

/** @param {RuleFields} ruleFields @param {Settings} settings @param {boolean} isShared */
function seatFields(ruleFields, settings, isShared) {
  const seats = choice(tr("Seats"), COUNTS, 4, (count) =>
    ruleFields.set(withSeats(ruleFields.rules, count)),
  );
  const people = choice(tr("People"), COUNTS, settings.humans, (humans) => {
    settings.humans = humans;
  });
  ruleFields.addEventListener("change", () => {
    const count = seatsIn(ruleFields.rules);
    showChosen(seats, count);
    showChosen(people, Math.min(settings.humans, count));
    for (const input of people.querySelectorAll("input")) {
      input.disabled = Number(input.value) > count;
    }
  });
  return html("div", { class: "row" }, seats, isShared && people);
}

/** @param {Settings} settings @param {(changes: Partial<Settings>) => unknown} set */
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
