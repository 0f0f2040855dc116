// The devices that hold the profile: adding one, and signing one out.

import { BRIEFLY, call } from "../api.js";
import { confirm, Dialog } from "../dialogs/dialog.js";
import { labelled } from "../dialogs/fields.js";
import { pageUrl, showLink } from "../dialogs/link.js";
import { assign, button, html, icon, PRIMARY } from "../dom.js";
import { checkProfile, fetchProfile } from "../identity.js";
import { language, tr } from "../language.js";
import { note, panel } from "../page.js";
import { opening } from "../router.js";
import { sleep } from "../timing.js";
import { toast } from "../toast.js";
import { partingWarning } from "./common.js";
import { leaveProfile } from "./data.js";

const POLL_SECONDS = 2;
const CODE_SECONDS = 600;

/** @param {Api.Response<"GetProfile">} own @param {() => unknown} refresh */
export function devicesPanel({ devices = [] }, refresh) {
  const add = button(tr("Add a device"), () => openAddDevice(refresh), { icon: "plus" });
  return panel(
    tr("Devices"),
    html("ul", { class: "stack" }, ...devices.map((device) => row(device, refresh))),
    html(
      "div",
      { class: "buttons" },
      assign(add, { id: "add-device" }),
      button(tr("Type a code"), opening("code"), { icon: "key" }),
    ),
  );
}

/** @param {Api.Device} device @param {() => unknown} refresh */
function row(device, refresh) {
  const name = device.name || tr("Unnamed device");
  const day = (time = "") => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
  const dates = { added: day(device.added), seen: day(device.lastSeen) };
  const facts = device.current ? tr("This device") : tr("Added {added}, last used {seen}", dates);
  const ask = () => (device.current ? askToLeave() : askToSignOut(device, name, refresh));
  const out = assign(button(tr("Sign out"), ask), {
    "aria-label": `${tr("Sign out")}: ${name}, ${facts}`,
  });
  return html("li", { class: "box row device" }, icon("device"), labelled(name, facts), out);
}

/** @param {Api.Device} device @param {string} name @param {() => unknown} refresh */
function askToSignOut({ id: deviceId }, name, refresh) {
  const effect = tr(
    "{device} loses your profile and its seats at once. If it made your recovery link, that stops working too.",
    { device: name },
  );
  confirm(tr("Sign out"), effect, async () => {
    const before = await fetchProfile();
    await call("SignOut", { deviceId }, BRIEFLY);
    await refresh();
    if (before?.hasRecovery && !(await fetchProfile())?.hasRecovery)
      toast(tr("Your recovery link no longer works. Save a new one."));
  });
}

async function askToLeave() {
  const own = await fetchProfile(); // another device may have gone since the list was drawn
  if (!own) return;
  const { profile: { name = "" } = {}, devices = [], hasRecovery } = own;
  const effect = partingWarning(name, devices.length <= 1 && !hasRecovery);
  confirm(tr("Sign out"), effect, () => leaveProfile("SignOut", {}, tr("You are signed out.")));
}

/** Shows a one-time code until another device has used it. @param {() => unknown} onClose */
export function openAddDevice(onClose = () => {}) {
  const dialog = new Dialog(tr("Add a device"), "wide");
  const watch = async (/** @type {Api.Device[]} */ known) => {
    const endsAt = Date.now() + CODE_SECONDS * 1000;
    while (Date.now() < endsAt) {
      await sleep(POLL_SECONDS);
      if (dialog.signal.aborted) return;
      const { devices = [] } = (await checkProfile()) ?? {};
      const added = devices.find(({ id }) => !known.some((device) => device.id === id));
      if (!added) continue;
      dialog.close();
      return toast(tr("Added: {device}", { device: added.name || tr("Unnamed device") }));
    }
    dialog.show(html("p", { role: "alert" }, tr("The code has expired.")));
    dialog.offer(button(tr("Make a new code"), make, PRIMARY));
  };
  const make = () =>
    dialog.load(async () => {
      const { devices = [] } = (await fetchProfile()) ?? {};
      const { code = "", link = "", qrRows = [] } = await call("CreateCode", { pageUrl }, BRIEFLY);
      watch(devices);
      const advice = tr(
        "Scan this with the other device. Or open Profile there, and type the code. It works once, within ten minutes. Whoever uses it can play as you.",
      );
      return [
        html("p", { class: "code" }, code),
        showLink(dialog, link, qrRows, advice),
        localWarning(link),
      ];
    });
  dialog.signal.addEventListener("abort", onClose);
  make();
}

/** @param {string} link */
function localWarning(link) {
  const isLocal = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(link);
  return isLocal && note(tr("Only this computer can open this link."));
}
