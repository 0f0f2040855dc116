// The link that gets a profile back when every device is gone.

import { BRIEFLY, call } from "../api.js";
import { confirm, Dialog } from "../dialogs/dialog.js";
import { pageUrl, showLink } from "../dialogs/link.js";
import { assign, button, html, saveFile } from "../dom.js";
import { fetchProfile } from "../identity.js";
import { tr } from "../language.js";
import { panel } from "../page.js";
import { latest, save } from "../storage.js";

/** @param {boolean} hasRecovery @param {() => unknown} refresh */
export function recoveryPanel(hasRecovery, refresh) {
  const state = hasRecovery
    ? tr("You have made one. If you have lost it, or someone else has seen it, replace it.")
    : tr("It is your way back in if you lose your devices. You have none yet.");
  const label = hasRecovery ? tr("Replace the link") : tr("Save a recovery link");
  const make = button(label, () => makeRecoveryLink(refresh), { icon: "key" });
  return panel(tr("Recovery link"), html("p", {}, state), assign(make, { id: "recovery" }));
}

/** Home's offer of a link. Once answered, either way, it is not made again. */
export function recoveryOffer() {
  const dismiss = () => {
    save({ recoveryOfferedTo: latest().profileId });
    element.remove();
  };
  const element = html(
    "aside",
    { class: "offer panel stack", "aria-label": tr("Recovery link") },
    html("p", {}, tr("Keep your deals safe, in case you lose this device.")),
    html(
      "div",
      { class: "buttons" },
      button(tr("Save a recovery link"), () => makeRecoveryLink(dismiss), { icon: "key" }),
      button(tr("No, thanks"), dismiss),
    ),
  );
  return element;
}

/** It asks before it ends an earlier link, which another device may have made. @param {() => unknown} onClose */
export async function makeRecoveryLink(onClose) {
  if (!(await fetchProfile())?.hasRecovery) return showNewLink(onClose);
  const effect = tr("The recovery link that you have now will stop working.");
  confirm(tr("Replace the link"), effect, () => showNewLink(onClose));
}

/** @param {() => unknown} onClose */
async function showNewLink(onClose) {
  const request = { recovery: true, pageUrl };
  const { link = "", qrRows = [] } = await call("CreateCode", request, BRIEFLY);
  const dialog = new Dialog(tr("Recovery link"), "wide");
  const { name, profileId } = latest();
  const lines = [tr("Tiến lên: open this link to get back the profile {name}.", { name }), link];
  const keep = () => saveFile(`tienlen-recovery-${profileId}.txt`, [`${lines.join("\n")}\n`]);
  const advice = tr(
    "Keep it somewhere other than this device: it is not shown again. Anyone who has it can play as you.",
  );
  dialog.show(
    showLink(dialog, link, qrRows, advice),
    button(tr("Save it as a file"), keep, { icon: "download" }),
  );
  dialog.ignoreEarlierInput();
  dialog.signal.addEventListener("abort", onClose);
}
