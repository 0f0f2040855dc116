// The dialogs that a first game does not need. Each one's script is fetched when it is opened.

import { loadingFailure, loadProfile, loadStudy, waiting } from "../parts.js";
import { shield } from "../stray-input.js";
import { Dialog } from "./dialog.js";

export const askToJoin = onDemand(async () => (await import("./join.js")).askToJoin);
export const openNewTable = onDemand(async () => (await import("./new-table.js")).openNewTable);
export const openPlayers = onDemand(async () => (await import("./players.js")).openPlayers);
export const openInvitation = onDemand(
  async () => (await import("./invitation.js")).openInvitation,
);
export const openRules = onDemand(async () => (await import("./rules.js")).openRules);
export const openRegionalRules = onDemand(
  async () => (await import("./rules.js")).openRegionalRules,
);
export const openAddDevice = onDemand(async () => (await loadProfile()).openAddDevice);
export const openReview = onDemand(async () => (await loadStudy()).openReview);
export const openWhy = onDemand(async () => (await loadStudy()).openWhy);
export const openPlayed = onDemand(async () => (await loadStudy()).openPlayed);
export const openStandings = onDemand(async () => (await import("./standings.js")).openStandings);
export const openPublicTables = onDemand(
  async () => (await import("./public-tables.js")).openPublicTables,
);

/**
 * A spinner's dialog is open while the script loads. It blocks input, and closing it cancels.
 * @template {unknown[]} Args
 * @param {() => Promise<(...args: Args) => unknown>} load Gives the function that opens the dialog.
 * @returns {(...args: Args) => void}
 */
function onDemand(load) {
  return (...args) => {
    const standIn = new Dialog("Tiến lên").show(waiting());
    shield(standIn.element);
    load().then(
      (open) => standIn.signal.aborted || standIn.closing(() => open(...args))(),
      () => {
        const [explanation, reload] = loadingFailure();
        standIn.show(explanation).offer(reload);
      },
    );
  };
}
