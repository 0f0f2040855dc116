// What the profile's screens share, beyond the frame in ../page.js.

import { BRIEFLY, CallError, call } from "../api.js";
import { nameField } from "../dialogs/text-fields.js";
import { button, form, html, PRIMARY } from "../dom.js";
import { forgetProfile, identity } from "../identity.js";
import { capitalised, language, tr } from "../language.js";
import { latest } from "../storage.js";

/** @import {Child} from "../dom.js" */

/** The attributes of a box into which a code is typed or pasted. */
export const CODE_INPUT = {
  required: true,
  pattern: ".*\\S.*",
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
};

export function fetchClub() {
  return call("GetClub", {}, BRIEFLY);
}

/** Forgets the profile. The page is then barred only if the server is for members. @param {Api.Response<"GetClub">} club */
export function becomeStranger({ membersOnly }) {
  forgetProfile();
  identity.barrier = membersOnly ? "members_only" : "";
}

/** What leaving a profile means for this device. @param {string} name @param {boolean | undefined} wouldBeLost */
export function partingWarning(name, wouldBeLost) {
  return wouldBeLost
    ? tr("No other device and no recovery link holds {name}, so it will be lost for good.", {
        name,
      })
    : tr(
        "To use {name} here again, you will need a code from another device, or your recovery link.",
        { name },
      );
}

/** The name with the id, since two names may look alike. @param {Api.Profile} profile */
export function nameWithId({ name = "", id = "" }) {
  return `${name} #${id}`;
}

/** A profile in a list. @param {Api.Profile} profile @param {Child} note */
export function nameCell({ name = "", id = "", isBot }, note = "") {
  return [
    html("b", {}, html("bdi", {}, name)),
    isBot && " ",
    isBot && html("span", { class: "tag" }, tr("bot")),
    id === latest().profileId && html("span", { class: "spoken" }, ` (${tr("You")})`),
    html("small", { class: "muted" }, `#${id}`, note && " · ", note),
  ];
}

/** Asks for a name only of someone who has not chosen one, before others get to see it. */
export function nameIfNone() {
  const { name, madeUpName } = latest();
  return name && name !== madeUpName ? undefined : nameField();
}

/**
 * A form that keeps what was typed, and says under it why that was refused.
 * @param {string} label @param {() => unknown} action @param {Child[]} fields
 */
export function askingForm(label, action, ...fields) {
  const problem = html("p", { class: "loss refusal", role: "alert" });
  const attempt = async () => {
    problem.textContent = "";
    try {
      if (element.reportValidity()) await action();
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      problem.textContent = capitalised(error.message);
    }
  };
  const submit = button(label, attempt, PRIMARY);
  // With no submit button, Enter would do nothing in a form of two fields.
  const implicit = html("input", { type: "submit", hidden: true });
  const element = form(submit, { class: "stack asking" }, ...fields, problem, implicit, submit);
  return element;
}

/** @param {string} day Such as "2027-01-31". @param {Intl.DateTimeFormatOptions} options */
export function dayName(day, options = { dateStyle: "long" }) {
  if (Number.isNaN(Date.parse(day))) return day; // the server reads more forms than a browser does
  return new Date(day).toLocaleDateString(language, { ...options, timeZone: "UTC" });
}
