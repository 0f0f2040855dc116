// Shows the screen that the address asks for: the first screen, or with `?table=ID` a table.

import { CallError } from "./api.js";
import { askToJoin } from "./dialogs/join.js";
import { showHome } from "./home.js";
import { capitalised, loadMessages } from "./language.js";
import { addressOf, tokenFor } from "./seating.js";
import { Game } from "./table/game.js";
import { toast } from "./toast.js";

/**
 * @callback EnterTable
 * @param {string} tableId
 * @param {{isNew?: boolean, watching?: boolean}} [how] A new table is shown from its dealing on.
 * @returns {void}
 */

/** @type {EnterTable} */
function enterTable(tableId, { isNew = false, watching = false } = {}) {
  const address = addressOf(tableId, watching);
  if (location.search) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  const game = new Game(tableId, isNew);
  document.querySelector("main")?.remove();
  document.body.append(game.element);
}

// A screen lasts as long as the page, so going back loads the page again.
addEventListener("popstate", () => location.reload());

// A call that a control makes and that fails ends here, so every refusal is shown.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof CallError)) return;
  event.preventDefault();
  toast(capitalised(event.reason.message));
});

await loadMessages();
const query = new URLSearchParams(location.search);
const tableId = query.get("table");
const watching = query.has("watch");
if (tableId && (watching || tokenFor(tableId))) {
  enterTable(tableId, { watching });
} else {
  showHome(enterTable);
  if (tableId) askToJoin(tableId, enterTable);
}
