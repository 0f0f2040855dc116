// The profile that this browser holds. Its secret is in a cookie that no script can read, so only
// the server can say whose it is. The storage has a copy of its id and name.

import { BRIEFLY, CallError, call, network, newRequestId, QUIETLY, refusal } from "./api.js";
import { tr } from "./language.js";
import { latest, save } from "./storage.js";
import { toast } from "./toast.js";

// The first match counts, since a user agent also names the browsers that it imitates.
const BROWSERS = { Edg: "Edge", "Firefox|FxiOS": "Firefox", "Chrome|CriOS": "Chrome", Safari: "" };
const SYSTEMS = { iPhone: "", iPad: "", Android: "", Windows: "", Mac: "", Linux: "" };

/** @typedef {"" | "banned" | "members_only" | "signed_out"} Barrier */

/** It sends "change" when `barrier` does. */
class Identity extends EventTarget {
  /** Why this browser is kept out, if it is. @type {Barrier} */
  barrier = "";

  /** @param {Barrier} barrier */
  setBarrier(barrier) {
    const isVaguer = barrier === "members_only" && this.barrier === "signed_out";
    if (isVaguer || barrier === this.barrier) return;
    this.barrier = barrier;
    this.dispatchEvent(new Event("change"));
  }
}

export const identity = new Identity();

let dropsCookies = false;

network.onRefusal = ({ reason, details }, method) => {
  if (reason === "bad_profile" && method !== "GetProfile") checkProfile();
  // With a code, the ban may be on the code's profile or on this browser's.
  if (reason === "banned" && ["CheckCode", "AdoptProfile"].includes(method)) checkProfile();
  else if (reason === "banned") identity.setBarrier(reason);
  if (reason === "invitation_needed" || details.cause === "members_only")
    identity.setBarrier("members_only");
};

/** Asks the server for the profile, if there is one. That renews the cookie. @param {import("./api.js").CallOptions} options */
export async function fetchProfile(options = BRIEFLY) {
  const before = latest().profileId;
  try {
    const reply = await call("GetProfile", {}, options);
    const { id = "", name = "" } = reply.profile ?? {};
    if (![before, id].includes(latest().profileId)) return reply; // it has changed meanwhile
    if (before && before !== id) forgetProfile();
    save({ profileId: id, name, profileRequestId: "" });
    identity.setBarrier("");
    return reply;
  } catch (error) {
    if (!CallError.is(error, "profile_needed", "bad_profile")) throw error;
    if (!before || before !== latest().profileId) return undefined;
    // If the cookie has only been cleared, the seats' tokens still work.
    if (error.reason === "profile_needed") save({ profileId: "" });
    else {
      save({ seats: guestSeats() }); // the id stays, so that a reload shows the barrier again
      identity.setBarrier("signed_out");
    }
    return undefined;
  }
}

/** As `fetchProfile`, but it tries once and ignores a failure. */
export function checkProfile() {
  return fetchProfile(QUIETLY).catch(() => undefined);
}

/** It asks the server only if the storage names no profile. */
export async function hasProfile() {
  return Boolean(latest().profileId || (await checkProfile()));
}

/** For a device that has left its profile, whose seats go with it. */
export function forgetProfile() {
  save({ profileId: "", name: "", seats: guestSeats() });
}

/** The saved seats that are not the profile's. */
function guestSeats() {
  const { profileId, seats } = latest();
  return seats.filter((seat) => !profileId || seat.profileId !== profileId);
}

/** Makes a profile unless there is one. A name that is given becomes the profile's. */
export async function ensureProfile(name = "", invitation = "") {
  const own = (await fetchProfile())?.profile;
  if (identity.barrier === "signed_out") throw refusal("signed_out"); // no new one is made unasked
  if (!own) await createProfile(name || latest().name, invitation);
  else if (name && name !== own.name) await rename(name);
}

/** @param {string} name */
export async function rename(name) {
  const { profile } = await call("RenameProfile", { name }, BRIEFLY);
  save({ name: profile?.name ?? "" });
}

/** @param {string} name @param {string} invitation */
async function createProfile(name, invitation) {
  needCookies();
  // Tabs that ask at once share the request id, and so get one profile. The id is then erased,
  // since repeating the request would give anyone the profile's secret.
  const requestId = latest().profileRequestId || newRequestId();
  save({ profileRequestId: requestId });
  const request = { requestId, name, invitation, deviceName: deviceName() };
  await call("CreateProfile", request, BRIEFLY).finally(() => save({ profileRequestId: "" }));
  await confirmCookie();
  const given = latest().name;
  if (!name) save({ madeUpName: given });
  else if (given !== name)
    toast(tr("That name is taken here, so you are {name}.", { name: given }));
}

/** Checks that the browser has kept the cookie that a call has just set. */
export async function confirmCookie() {
  dropsCookies = !(await fetchProfile());
  needCookies();
}

export function needCookies() {
  if (navigator.cookieEnabled && !dropsCookies) return;
  throw refusal("no_cookies", tr("this browser blocks cookies, so it cannot keep a profile"));
}

/** Such as "Firefox, Android", which reads the same in every language. */
export function deviceName(userAgent = navigator.userAgent) {
  const names = [BROWSERS, SYSTEMS].map((known) => {
    const found = Object.entries(known).find(([pattern]) => userAgent.match(pattern));
    return found?.[1] || found?.[0];
  });
  return names.filter(Boolean).join(", ");
}
