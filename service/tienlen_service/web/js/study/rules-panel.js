// The panel that names a screen's rules, and the dialog that changes them.

import { call } from "../api.js";
import { Dialog } from "../dialogs/dialog.js";
import { choice, showChosen } from "../dialogs/fields.js";
import { RuleFields } from "../dialogs/rule-fields.js";
import { loadRuleTitles } from "../dialogs/rules.js";
import { button, fill, html } from "../dom.js";
import { tr } from "../language.js";
import { panel } from "../page.js";
import { seatsIn, withSeats } from "../rule-list.js";

/** @param {string} heading @param {string[]} rules @param {(rules: string[]) => unknown} onChange */
export function rulesPanel(heading, rules, onChange) {
  const named = rules.filter((rule) => rule !== "standard");
  const titles = html("p", { class: "grow" }, named.length ? "" : tr("Standard rules"));
  if (named.length) loadRuleTitles().then((titleOf) => fill(titles, titleOf(named)));
  const change = button(tr("Change"), () => chooseRules(rules, onChange));
  return panel(heading, html("div", { class: "row" }, titles, change));
}

/** @param {string[]} rules @param {(rules: string[]) => unknown} onChange */
function chooseRules(rules, onChange) {
  const dialog = new Dialog(tr("Rules"), "wide");
  dialog.load(async () => {
    const fields = new RuleFields(await call("GetRules", {}, { attempts: 3 }));
    const counts = [2, 3, 4].map((count) => /** @type {[number, string]} */ ([count, `${count}`]));
    const seats = choice(tr("Seats"), counts, 4, (count) =>
      fields.set(withSeats(fields.rules, count)),
    );
    fields.addEventListener("change", () => showChosen(seats, seatsIn(fields.rules)));
    fields.set(rules);
    dialog.offer(button(tr("Use these rules"), () => onChange(fields.rules), { class: "primary" }));
    return [html("div", { class: "columns" }, fields.region, seats), fields.element];
  });
}
