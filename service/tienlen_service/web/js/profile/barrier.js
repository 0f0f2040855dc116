// What takes the place of any screen while the server keeps this browser out. The address stays,
// so that the screen that was asked for comes back with the profile.

import { CallError } from "../api.js";
import { chooseLanguage } from "../dialogs/menu.js";
import { button, html, PRIMARY } from "../dom.js";
import { checkProfile, fetchProfile, identity } from "../identity.js";
import { capitalised, languageName, tr } from "../language.js";
import { headline, hero, Page } from "../page.js";
import { opening, redraw } from "../router.js";
import { toast } from "../toast.js";
import { becomeStranger, fetchClub } from "./common.js";
import { dataButtons } from "./data.js";
import { joinForm } from "./invitation.js";

/** @type {import("../router.js").Screen} */
export function barrierScreen(_, signal) {
  const page = new Page("Tiến lên", signal);
  document.title = "Tiến lên";
  page.element.querySelector("header .button")?.remove(); // the screen behind is barred too
  page.element.firstElementChild?.append(
    button(languageName(), chooseLanguage, { icon: "globe", class: "aside" }),
  );
  // Another tab may have got a profile.
  addEventListener("storage", checkProfile, { signal });
  const { barrier } = identity;
  const content =
    barrier === "banned" ? banned() : barrier === "signed_out" ? signedOut() : joinForm("");
  return page.show(content).element;
}

function banned() {
  const check = async () => {
    try {
      await fetchProfile();
      if (identity.barrier === "banned") identity.setBarrier(""); // the cookie has gone
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      toast(capitalised(error.message));
    }
  };
  return hero(
    headline(tr("The operator has banned this device's profile")),
    html(
      "p",
      {},
      tr(
        "Only the server's operator can lift the ban. You can still download your data, or delete the profile.",
      ),
    ),
    dataButtons(),
    button(tr("Try again"), check),
  );
}

function signedOut() {
  const startAfresh = async () => {
    becomeStranger(await fetchClub());
    redraw();
  };
  return hero(
    headline(tr("This device no longer has your profile")),
    html(
      "p",
      {},
      tr(
        "It was signed out, or the profile was deleted or has expired. If the profile still exists, a code from another device or your recovery link brings it back.",
      ),
    ),
    button(tr("Type a code"), opening("code"), { ...PRIMARY, icon: "key" }),
    button(tr("Start afresh"), startAfresh),
  );
}
