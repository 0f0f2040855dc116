import { BRIEFLY, call } from "../api.js";
import { button, html } from "../dom.js";
import { tr } from "../language.js";
import { go } from "../router.js";
import { holdsSeat } from "../seating.js";
import { readView } from "../view.js";
import { Dialog } from "./dialog.js";
import { askToJoin } from "./join.js";
import { loadRuleTitles } from "./rules.js";
import { openFirst, tableSummary } from "./table-summary.js";

/** @import {Table} from "../view.js" */

const PAGE_SIZE = 200;
const EVERY_TABLE = { includeFull: true, includeRated: true, knownRules: ["*"] };

export function openPublicTables() {
  const dialog = new Dialog(tr("Public tables"), "wide");

  /** The server lists by id, so each page is sorted in with those before. @param {Table[]} earlier */
  const list = (earlier, pageToken = "") =>
    dialog.load(async () => {
      const request = { ...EVERY_TABLE, pageSize: PAGE_SIZE, pageToken };
      const { tables = [], nextPageToken } = await call("ListTables", request, BRIEFLY);
      const all = openFirst([...earlier, ...tables.map(readView)]);
      dialog.offer(
        button(tr("Refresh"), () => list([]), { icon: "redeal" }),
        nextPageToken && button(tr("More tables"), () => list(all, nextPageToken)),
      );
      if (!all.length) {
        const advice = tr("No public table is open. For a private one, ask its host for the link.");
        return [html("p", {}, advice)];
      }
      const titleOf = await loadRuleTitles();
      const rows = all.map((table) =>
        html("li", { class: "box stack" }, tableSummary(table, titleOf), waysIn(table)),
      );
      return [html("ul", { class: "columns" }, ...rows)];
    });
  list([]);
}

/** @param {Table} table */
function waysIn({ id: table, hasRoom }) {
  const primary = { class: "primary grow" };
  return html(
    "div",
    { class: "row" },
    button(tr("Watch"), () => go({ table, watch: true }), { icon: "eye", class: "grow" }),
    holdsSeat(table)
      ? button(tr("Back to my seat"), () => go({ table }), primary)
      : hasRoom && button(tr("Take a seat"), () => askToJoin(table), primary),
  );
}
