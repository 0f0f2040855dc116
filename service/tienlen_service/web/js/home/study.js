// Home's way to the study screens.

import { call } from "../api.js";
import { assign, button, html } from "../dom.js";
import { tr, trn } from "../language.js";
import { enter } from "../router.js";

export function studyButton() {
  const element = button(tr("Study"), () => enter({ fragment: { study: "" } }), { icon: "hint" });
  element.append(dueBadge());
  return element;
}

/** How many drills are due. It stays empty if there are none, or the server does not say. */
export function dueBadge() {
  const badge = html("span", { class: "tag place", hidden: true });
  call("GetDrills", {}, { attempts: 1, inBackground: true }).then(
    ({ due = 0 }) => assign(badge, { hidden: !due }).append(trn("{count} due", "{count} due", due)),
    () => {},
  );
  return badge;
}
