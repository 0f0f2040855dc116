// What Home reminds the player of: due drills, and an unfinished attempt at today's deals.

import { call, QUIETLY } from "../api.js";
import { assign, button, html } from "../dom.js";
import { hasProfile } from "../identity.js";
import { tr, trn } from "../language.js";
import { opening } from "../router.js";

/** How many drills are due. It stays empty if there are none, or the server does not say. */
export function dueBadge() {
  const badge = html("span", { class: "tag place", hidden: true });
  const count = async () => {
    const { due = 0 } = (await hasProfile()) ? await call("GetDrills", {}, QUIETLY) : {};
    assign(badge, { hidden: !due }).append(trn("{count} due", "{count} due", due));
  };
  count().catch(() => undefined);
  return badge;
}

/** There is none without such an attempt, or if the server does not answer. */
export async function dailyReminder() {
  const day = await call("GetDaily", {}, QUIETLY).catch(() => undefined);
  const { tableId, ownNets = [], deals = 0 } = day ?? {};
  if (!tableId || ownNets.length === deals) return "";
  const element = button(tr("Finish today's deals"), opening("daily"), { icon: "cup" });
  element.append(html("span", { class: "tag place" }, `${ownNets.length}/${deals}`));
  return element;
}
