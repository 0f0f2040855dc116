// Home's Study button, and its count of due drills.

import { call, QUIETLY } from "../api.js";
import { assign, button, html } from "../dom.js";
import { hasProfile } from "../identity.js";
import { tr, trn } from "../language.js";
import { opening } from "../router.js";

export function studyButton() {
  const element = button(tr("Study"), opening("study"), {
    icon: "hint",
    class: "half",
  });
  element.append(dueBadge());
  return element;
}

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
