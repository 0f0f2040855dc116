// What someone sees who follows a link to a table.

import { BRIEFLY, call } from "../api.js";
import { assign, button, form, html, PRIMARY } from "../dom.js";
import { ensureProfile, hasProfile } from "../identity.js";
import { tr } from "../language.js";
import { isProfileAt } from "../profile-seats.js";
import { go, opening } from "../router.js";
import { joinTable } from "../seating.js";
import { readView } from "../view.js";
import { Dialog } from "./dialog.js";
import { loadRuleTitles } from "./rules.js";
import { offerRunningDeal } from "./running-deal.js";
import { tableSummary } from "./table-summary.js";
import { nameField } from "./text-fields.js";

/** Someone whose profile has a seat there already goes straight to it. @param {string} tableId */
export function askToJoin(tableId) {
  const dialog = new Dialog(tr("Join the table"));
  const join = async (name = "") => {
    await joinTable(tableId, name);
    go({ table: tableId }); // even if the dialog has closed, since others now wait for the player
  };
  const watch = () => go({ table: tableId, watch: true });
  const load = async () => {
    const asking = call("GetView", { tableId }, BRIEFLY);
    const [{ view }, isKnown] = await Promise.all([asking, hasProfile()]);
    const table = readView(view);
    if (isProfileAt(table) && !dialog.signal.aborted) return join().then(() => []);
    const summary = tableSummary(table, await loadRuleTitles());
    const name = nameField();
    const sit = async () => {
      if (table.isRated) await ensureProfile(name.newName()); // which says why there can be none
      await join(table.isRated ? "" : name.newName()).catch(offerRunningDeal);
    };
    const label = table.hasRoom ? tr("Take a seat") : tr("Wait for a seat");
    const joinButton = button(label, sit, PRIMARY);
    dialog.offer(button(tr("Watch"), watch, { icon: "eye" }), table.mayJoin && joinButton);
    const warning = tr("This table is rated: each deal counts, even one that you leave.");
    return [
      assign(summary, { class: "box stack" }),
      table.mayJoin && table.isRated && html("p", {}, warning),
      table.mayJoin && form(joinButton, {}, name.element),
      !isKnown && button(tr("I already have a profile"), opening("code")),
    ];
  };
  dialog.load(load).then(() => {
    const input = dialog.element.querySelector("input");
    if (!input?.value) input?.focus();
  });
}
