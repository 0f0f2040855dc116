// What someone sees who follows a link to a table.

import { call } from "../api.js";
import { assign, button, form } from "../dom.js";
import { tr } from "../language.js";
import { go } from "../router.js";
import { joinTable } from "../seating.js";
import { saved } from "../storage.js";
import { readView } from "../view.js";
import { Dialog } from "./dialog.js";
import { nameField } from "./fields.js";
import { loadRuleTitles } from "./rules.js";
import { tableSummary } from "./table-summary.js";

/** @param {string} tableId */
export function askToJoin(tableId) {
  const dialog = new Dialog(tr("Join the table"));
  const join = async () => {
    await joinTable(tableId);
    go({ table: tableId });
  };
  const watch = () => go({ table: tableId, watch: true });
  const name = nameField();
  const load = async () => {
    const table = readView((await call("GetView", { tableId }, { attempts: 4 })).view);
    const summary = tableSummary(table, await loadRuleTitles());
    const label = table.hasRoom ? tr("Take a seat") : tr("Wait for a seat");
    const joinButton = button(label, join, { class: "primary" });
    dialog.offer(button(tr("Watch"), watch, { icon: "eye" }), table.mayJoin && joinButton);
    return [assign(summary, { class: "box stack" }), table.mayJoin && form(joinButton, {}, name)];
  };
  dialog.load(load).then(() => saved.name || name.querySelector("input")?.focus());
  return dialog;
}
