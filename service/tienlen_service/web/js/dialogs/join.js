// What someone sees who follows a link to a table.

import { call } from "../api.js";
import { assign, button, html } from "../dom.js";
import { tr } from "../language.js";
import { joinTable } from "../seating.js";
import { saved } from "../storage.js";
import { readView } from "../table/view.js";
import { Dialog } from "./dialog.js";
import { nameField } from "./fields.js";
import { loadRuleTitles } from "./rules.js";
import { tableSummary } from "./table-summary.js";

/** @param {string} tableId @param {import("../main.js").EnterTable} enterTable */
export async function askToJoin(tableId, enterTable) {
  const dialog = new Dialog(tr("Join the table"));
  const join = async () => {
    await joinTable(tableId);
    dialog.close();
    enterTable(tableId);
  };
  const watch = dialog.closing(() => enterTable(tableId, { watching: true }));
  const name = nameField();
  await dialog.load(async () => {
    const { view } = await call("GetView", { tableId }, { attempts: 4 });
    const summary = tableSummary(readView(view), await loadRuleTitles());
    const joinButton = button(tr("Take a seat"), join, { class: "primary" });
    dialog.offer(button(tr("Watch"), watch, { icon: "eye" }), joinButton);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      joinButton.click();
    };
    return [assign(summary, { class: "box stack" }), html("form", { onsubmit }, name)];
  });
  if (!saved.name) name.querySelector("input")?.focus();
}
