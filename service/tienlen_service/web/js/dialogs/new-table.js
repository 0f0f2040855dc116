// Opens a table: its seats, level, length, house rules and prices. It starts as it was last sent.

import { button, html, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { go } from "../router.js";
import { seatsIn } from "../rule-list.js";
import { createTable, keepIfWanted } from "../seating.js";
import { latest, save, saved } from "../storage.js";
import { Dialog } from "./dialog.js";
import { choice, levelChoice, showChosen } from "./fields.js";
import { RuleFields } from "./rule-fields.js";
import { fetchGuide } from "./rules.js";
import { COUNTS, friendsFields, lengthChoice, seatChoice } from "./table-fields.js";
import { nameField } from "./text-fields.js";

/** @typedef {typeof saved.form & {level: string}} Settings */

/** @param {boolean} isShared False for a game against bots. */
export function openNewTable(isShared) {
  const dialog = new Dialog(isShared ? tr("A table for friends") : tr("New game"), "wide");
  dialog.load(async () => {
    /** @type {Settings} */
    const settings = { ...latest().form, level: saved.level };
    const set = (/** @type {Partial<Settings>} */ changes) => Object.assign(settings, changes);
    const ruleFields = new RuleFields(await fetchGuide());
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
      return form.reportValidity() && open(set({ rules }), isShared, name.newName(), dialog.signal);
    };
    const label = isShared ? tr("Open the table") : tr("Play now");
    dialog.offer(button(label, submit, PRIMARY));
    return [form];
  });
}

/** @param {Settings} settings @param {boolean} isShared @param {string} name @param {AbortSignal} signal */
async function open({ level, ...form }, isShared, name, signal) {
  save({ level, form });
  const { rules, humans, deals, ...forFriends } = form;
  const people = isShared ? { ...forFriends, humans: Math.min(humans, seatsIn(rules)) } : {};
  const request = { start: { rules }, level, deals, ...people };
  const table = await createTable(request, isShared ? name : "");
  if (keepIfWanted(table, signal)) go({ table, isNew: true });
}

/** @param {RuleFields} ruleFields @param {Settings} settings @param {boolean} isShared */
function seatFields(ruleFields, settings, isShared) {
  const people = choice(tr("People"), COUNTS, settings.humans, (humans) => {
    settings.humans = humans;
  });
  ruleFields.addEventListener("change", () => {
    const count = seatsIn(ruleFields.rules);
    showChosen(people, Math.min(settings.humans, count));
    for (const input of people.querySelectorAll("input")) {
      input.disabled = Number(input.value) > count;
    }
  });
  return html("div", { class: "row" }, seatChoice(ruleFields), isShared && people);
}
