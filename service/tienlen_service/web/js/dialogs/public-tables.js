import { call } from "../api.js";
import { button, html } from "../dom.js";
import { tr } from "../language.js";
import { tokenFor } from "../seating.js";
import { Dialog } from "./dialog.js";
import { askToJoin } from "./join.js";
import { tableSummary } from "./table-summary.js";

/** @param {import("../main.js").EnterTable} enterTable */
export function openPublicTables(enterTable) {
  const dialog = new Dialog(tr("Public tables"));

  /** @param {Api.TableSummary} table */
  const row = (table) => {
    const { tableId = "", players = [], hosting } = table;
    const hasRoom = hosting?.admitsLatecomers || players.some((player) => player.vacant);
    const join = () => (tokenFor(tableId) ? enterTable(tableId) : askToJoin(tableId, enterTable));
    const watch = () => enterTable(tableId, { watching: true });
    const buttons = [
      button(tr("Watch"), dialog.closing(watch), { icon: "eye", class: "grow" }),
      hasRoom && button(tr("Take a seat"), dialog.closing(join), { class: "primary grow" }),
    ];
    return html(
      "li",
      { class: "box stack" },
      tableSummary(table),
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
      if (tables.length) return [html("ul", { class: "columns" }, ...tables.map(row))];
      return [
        html("p", {}, tr("No public table is open. For a private one, ask its host for the link.")),
      ];
    });
  list();
}
