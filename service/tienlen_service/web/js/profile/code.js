// Gives this device the profile that a code is for, be it typed or in a link.

import { BRIEFLY, CallError, call, newRequestId } from "../api.js";
import { textField } from "../dialogs/text-fields.js";
import { button, html, PRIMARY } from "../dom.js";
import { confirmCookie, deviceName, forgetProfile, needCookies } from "../identity.js";
import { capitalised, joinFacts, tr, trn } from "../language.js";
import { headline, hero, note, Page } from "../page.js";
import { avatar } from "../people.js";
import { back, replace, skipOnBack } from "../router.js";
import { shield } from "../stray-input.js";
import { toast } from "../toast.js";
import { askingForm, CODE_INPUT, nameWithId, partingWarning } from "./common.js";
import { makeRecoveryLink } from "./recovery.js";

/** @param {string} linked The code in the address, if any. @param {AbortSignal} signal */
export function codeScreen(linked, signal) {
  const page = new Page(tr("Use your profile here"), signal);

  /** @param {string} code */
  const check = async (code) => {
    const [, invite] = code.split("#invite=");
    if (invite) return replace({ fragment: { invite } });
    const reply = await call("CheckCode", { code }, BRIEFLY);
    if (signal.aborted) return;
    page.show(question(code, reply, () => signal.aborted || check(code).catch(explain), signal));
    shield(page.content); // a double tap must not answer it
    page.content.querySelector("h2")?.focus();
  };
  /** @param {unknown} error */
  const explain = (error) => {
    if (!(error instanceof CallError) || error.isTemporary) throw error;
    page.show(codeForm(check, capitalised(error.message)));
  };
  if (!linked) return page.show(codeForm(check)).element;
  return page.load(
    () => check(linked).catch(explain),
    () => {},
  ).element;
}

/** @param {(code: string) => unknown} check */
function codeForm(check, problem = "") {
  const { element, text } = textField(tr("Code or link"), CODE_INPUT);
  return hero(
    problem && html("p", { class: "loss", role: "alert" }, problem),
    html(
      "p",
      {},
      tr(
        "On a device that has your profile, open Profile and choose Add a device. Or paste your recovery link.",
      ),
    ),
    askingForm(tr("Check the code"), () => check(text()), element),
    note(tr("If you have neither, the server's operator can send you a link.")),
  );
}

/**
 * It asks even on a device with no profile, since anyone can send a link to their own.
 * @param {string} code @param {Api.Response<"CheckCode">} reply @param {() => unknown} checkAgain
 * @param {AbortSignal} signal
 */
function question(code, { profile = {}, current, currentWouldBeLost }, checkAgain, signal) {
  const name = profile.name ?? "";
  const heading = (/** @type {string} */ text) => Object.assign(headline(text), { tabIndex: -1 });
  if (profile.isBot || current?.id === profile.id) {
    const text = profile.isBot
      ? tr("That code is for a bot's profile, which a person cannot use.")
      : tr("This device already has the profile {name}.", { name });
    return hero(heading(text), button(tr("Done"), back, PRIMARY));
  }
  const requestId = newRequestId();
  const adopt = async () => {
    needCookies(); // or the code would be used up for nothing
    const request = { requestId, code, deviceName: deviceName(), replaces: current?.id };
    try {
      await call("AdoptProfile", request, BRIEFLY);
    } catch (error) {
      // The code has run out, or another tab has made a profile, since the question was put.
      if (!CallError.is(error, "bad_code", "profile_in_use")) throw error;
      return checkAgain();
    }
    forgetProfile();
    await confirmCookie();
    skipOnBack(({ fragment }) => fragment?.invite !== undefined);
    if (!signal.aborted) back();
    return toast(tr("You are {name} on this device.", { name }));
  };
  const use = button(tr("Use {name}", { name }), adopt, {
    class: currentWouldBeLost ? "loss" : "primary",
  });
  if (!current) {
    return hero(
      heading(tr("Use this profile on this device?")),
      card(profile),
      use,
      button(tr("Cancel"), back),
    );
  }
  const old = { name: current.name ?? "" };
  return hero(
    heading(tr("Change this device's profile?")),
    card(current, tr("It has now")),
    card(profile, tr("It would have")),
    html(
      "p",
      { class: currentWouldBeLost ? "loss" : "muted" },
      partingWarning(old.name, currentWouldBeLost),
    ),
    currentWouldBeLost &&
      button(tr("Save a recovery link first"), () => makeRecoveryLink(checkAgain), PRIMARY),
    use,
    button(tr("Keep {name}", old), back),
  );
}

/** @param {Api.Profile} profile */
function card(profile, role = "") {
  const { name = "", deals = "0", rating } = profile;
  const facts = [
    trn("{count} deal", "{count} deals", Number(deals)),
    rating && tr("Rating: {facts}", { facts: rating.points ?? 0 }),
  ];
  return html(
    "div",
    { class: "box row profile-card" },
    avatar({ number: 0, name }),
    html(
      "div",
      { class: "grow" },
      role && html("small", { class: "muted" }, role),
      html("b", {}, html("bdi", {}, nameWithId(profile))),
      html("small", { class: "muted" }, joinFacts(facts)),
    ),
  );
}
