// The panel that names a screen's rules, and the dialog that changes them.

import { Dialog } from "../dialogs/dialog.js";
import { RuleFields } from "../dialogs/rule-fields.js";
import { fetchGuide, loadRuleTitles } from "../dialogs/rules.js";
import { seatChoice } from "../dialogs/table-fields.js";
import { button, fill, html, PRIMARY } from "../dom.js";
import { tr } from "../language.js";
import { panel } from "../page.js";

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
    const fields = new RuleFields(await fetchGuide());
    const seats = seatChoice(fields);
    fields.set(rules);
    dialog.offer(button(tr("Use these rules"), () => onChange(fields.rules), PRIMARY));
    return [html("div", { class: "columns" }, fields.region, seats), fields.element];
  });
}
