// Downloading the profile's data, and deleting the profile. A banned profile may do both.

import { allPages, BRIEFLY, CallError, call } from "../api.js";
import { confirm } from "../dialogs/dialog.js";
import { button, html, saveFile } from "../dom.js";
import { tr } from "../language.js";
import { go } from "../router.js";
import { toast } from "../toast.js";
import { becomeStranger, fetchClub, nameWithId } from "./common.js";

export function dataButtons() {
  return html(
    "div",
    { class: "buttons" },
    button(tr("Download my data"), download, { icon: "download" }),
    button(tr("Delete my profile"), askToDelete, { icon: "bin", class: "loss" }),
  );
}

async function download() {
  const pages = await allPages((pageToken) => call("ExportProfile", { pageToken }, BRIEFLY));
  saveFile(`tienlen-profile-${ownerOf(pages[0]).id}.jsonl`, pages, "application/jsonl");
}

/** An export begins with its profile. @returns {Api.Profile} */
function ownerOf(text = "") {
  return JSON.parse(text.slice(0, text.indexOf("\n")));
}

async function askToDelete() {
  // GetProfile would refuse a banned profile.
  const profile = ownerOf((await call("ExportProfile", {}, BRIEFLY)).text);
  const effect = tr(
    "{name} will be deleted for good, with its deals and its rating. Others keep the deals that they played with you, without your name.",
    { name: nameWithId(profile) },
  );
  confirm(tr("Delete my profile"), effect, () =>
    leaveProfile("DeleteProfile", { profileId: profile.id }, tr("Your profile is deleted.")),
  );
}

/**
 * Makes a call after which this device holds no profile, and goes Home.
 * @template {"SignOut" | "DeleteProfile"} M
 * @param {M} method @param {Api.Request<M>} request @param {string} news
 */
export async function leaveProfile(method, request, news) {
  const club = await fetchClub();
  try {
    await call(method, request, BRIEFLY);
  } catch (error) {
    // The reply to an earlier attempt was lost.
    if (!CallError.is(error, "bad_profile", "profile_needed")) throw error;
  }
  becomeStranger(club);
  go({});
  toast(news);
}
