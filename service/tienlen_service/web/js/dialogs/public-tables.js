import { call } from "../api.js";
import { button, html } from "../dom.js";
import { tr } from "../language.js";
import { tokenFor } from "../seating.js";
import { readView } from "../table/view.js";
import { Dialog } from "./dialog.js";
import { askToJoin } from "./join.js";
import { loadRuleTitles } from "./rules.js";
import { tableSummary } from "./table-summary.js";

/** @param {import("../main.js").EnterTable} enterTable */
export function openPublicTables(enterTable) {
  const dialog = new Dialog(tr("Public tables"));

  /** @param {import("../table/view.js").Table} table @param {(rule: string) => string} titleOf */
  const row = (table, titleOf) => {
    const { id: tableId, hasRoom } = table;
    const join = () => (tokenFor(tableId) ? enterTable(tableId) : askToJoin(tableId, enterTable));
    const watch = () => enterTable(tableId, { watching: true });
    const buttons = [
      button(tr("Watch"), dialog.closing(watch), { icon: "eye", class: "grow" }),
      hasRoom && button(tr("Take a seat"), dialog.closing(join), { class: "primary grow" }),
    ];
    return html(
      "li",
      { class: "box stack" },
      tableSummary(table, titleOf),
      html("div", { class: "row" }, ...buttons),
    );
  };

  const list = (pageToken = "") =>
    dialog.load(async () => {
      const request = { includeFull: true, knowsNewerRules: true, pageToken };
      const { tables = [], nextPageToken } = await call("ListTables", request, { attempts: 3 });
      dialog.offer(
        button(tr("Refresh"), () => list(), { icon: "redeal" }),
        nextPageToken && button(tr("More tables"), () => list(nextPageToken)),
      );
      if (!tables.length) {
        const advice = tr("No public table is open. For a private one, ask its host for the link.");
        return [html("p", {}, advice)];
      }
      const titleOf = await loadRuleTitles();
      const rows = tables.map((listing) => row(readView(listing), titleOf));
      return [html("ul", { class: "columns" }, ...rows)];
    });
  list();
}
