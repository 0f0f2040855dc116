// Joining a members-only server.

import { nameField, textField } from "../dialogs/text-fields.js";
import { button, html, PRIMARY } from "../dom.js";
import { ensureProfile, fetchProfile, identity } from "../identity.js";
import { tr } from "../language.js";
import { headline, hero, Page } from "../page.js";
import { enter, go, opening } from "../router.js";
import { saved } from "../storage.js";
import { toast } from "../toast.js";
import { askingForm, becomeStranger, CODE_INPUT, fetchClub } from "./common.js";

/** @param {string} linked The invitation in the address. @param {AbortSignal} signal */
export function invitationScreen(linked, signal) {
  const page = new Page(tr("Invitation"), signal);
  const load = () => Promise.all([fetchProfile(), fetchClub()]);
  return page.load(load, ([own, { membersOnly }]) => {
    if (!own && (linked || membersOnly)) return page.show(joinForm(linked, () => go({})));
    const text = own
      ? tr("This device already has the profile {name}.", { name: saved.name })
      : tr("This server is open to everyone, with no invitation.");
    return page.show(
      hero(
        headline(text),
        button(tr("Home"), () => go({}), PRIMARY),
      ),
    );
  }).element;
}

/** With no invitation, it asks for one. @param {string} linked */
export function joinForm(linked, onJoined = () => {}) {
  const name = nameField();
  const typed = linked ? undefined : textField(tr("Invitation link or code"), CODE_INPUT);
  const join = async () => {
    const invitation = typed?.text() ?? linked;
    const [, code] = invitation.split("#code=");
    if (code) return enter({ fragment: { code } });
    if (identity.barrier === "signed_out") becomeStranger(await fetchClub());
    await ensureProfile(name.text(), invitation);
    onJoined();
    if (saved.name === name.text() || !name.text())
      toast(tr("Welcome, {name}!", { name: saved.name }));
  };
  const advice = linked
    ? tr("Choose the name that the others will see. There is no e-mail and no password.")
    : tr("To join, ask a member for the invitation link, and open it or paste it here.");
  return hero(
    headline(linked ? tr("You are invited to play here") : tr("This server is for its members")),
    html("p", {}, advice),
    askingForm(tr("Join the club"), join, typed?.element, name.element),
    button(tr("I already have a profile"), opening("code"), { icon: "key" }),
  );
}
