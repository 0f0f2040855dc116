// The first screen.

import { cardFace } from "../cards.js";
import { Dialog } from "../dialogs/dialog.js";
import { regionChoice } from "../dialogs/fields.js";
import { chooseLanguage } from "../dialogs/menu.js";
import {
  askToJoin,
  openNewTable,
  openPublicTables,
  openRegionalRules,
} from "../dialogs/on-demand.js";
import { assign, button, html, PRIMARY, refill, roundButton } from "../dom.js";
import { checkProfile } from "../identity.js";
import { languageName, tr } from "../language.js";
import { loadProfile } from "../parts.js";
import { go, opening } from "../router.js";
import { regionOf, withRegion } from "../rule-list.js";
import { createTable, holdsSeat, keepIfWanted } from "../seating.js";
import { soundButton } from "../sound.js";
import { save, saved } from "../storage.js";
import { GameList } from "./games.js";
import { dailyReminder, dueBadge } from "./reminders.js";

const FAN = ["Js", "Qd", "Kc", "As", "2h"];
const DEALS_WORTH_SAVING = 3;

/** With a table in its route, it asks whether to join. @type {import("../router.js").Screen} */
export function homeScreen({ table }, signal) {
  const first = html("div", { class: "stack" });
  const games = new GameList(() => refill(first, ...quickWays(games, signal)));
  games.show();
  checkProfile().then((own) => {
    if (!own || signal.aborted) return games.show();
    games.sync();
    dailyReminder().then((reminder) => first.after(reminder));
    if (!isWorthSaving(own)) return;
    loadProfile().then(
      ({ recoveryOffer }) => games.element.before(recoveryOffer()),
      () => "it is offered another time",
    );
  });
  const study = half(tr("Study"), "hint", opening("study"));
  study.append(dueBadge());
  const ways = html(
    "nav",
    { class: "ways" },
    first,
    half(tr("Compete"), "cup", opening("compete")),
    study,
    half(tr("New game"), "plus", () => openNewTable(false)),
    half(tr("Open a table for friends"), "people", () => openNewTable(true)),
    half(tr("Join or watch"), "eye", openPublicTables),
    half(tr("Rules and tips"), "book", () => openRegionalRules(regionOf(saved.form.rules))),
  );
  const fan = FAN.map((card, at) => assign(cardFace(card), { "--offset": at - 2 }));
  const title = html(
    "hgroup",
    {},
    html("h1", { lang: "vi" }, "Tiến lên"),
    html("p", {}, tr("Vietnam's favourite card game")),
  );
  if (table) {
    askToJoin(table);
    // One dialog closes only for the next to open.
    const leave = () => queueMicrotask(() => signal.aborted || Dialog.top || go({}));
    Dialog.changes.addEventListener("change", leave, { signal });
  }
  return html(
    "main",
    { class: "home" },
    html(
      "header",
      {},
      button(languageName(), chooseLanguage, { icon: "globe" }),
      roundButton(tr("Profile"), "person", opening("profile")),
      soundButton(),
    ),
    html(
      "div",
      { class: "welcome" },
      html("div", { class: "fan", "aria-hidden": true }, ...fan),
      title,
      ways,
    ),
    games.element,
  );
}

/** A button of half the width. @param {string} label @param {string} icon @param {() => unknown} action */
function half(label, icon, action) {
  return button(label, action, { icon, class: "half" });
}

/** Whether to offer a recovery link. @param {Api.Response<"GetProfile">} own */
function isWorthSaving({ profile = {}, hasRecovery }) {
  const hasPast = profile.ratedDeals || Number(profile.deals) >= DEALS_WORTH_SAVING;
  return hasPast && !hasRecovery && saved.recoveryOfferedTo !== profile.id;
}

/** The ways into a game that take one tap. @param {GameList} games @param {AbortSignal} signal */
function quickWays(games, signal) {
  const { soloTable, sharedTable } = saved;
  const resume = button(tr("Continue"), () => go({ table: soloTable }), PRIMARY);
  resume.append(html("small", {}, games.progressAt(soloTable)));
  const region = regionChoice(regionOf(saved.form.rules), (name) =>
    save({ form: { ...saved.form, rules: withRegion(saved.form.rules, name) } }),
  );
  const playNow = async () => {
    const rules = [regionOf(saved.form.rules)];
    const table = await createTable({ start: { rules }, level: saved.level });
    if (keepIfWanted(table, signal)) go({ table, isNew: true });
  };
  return [
    ...(holdsSeat(soloTable) ? [resume] : [region, button(tr("Play now"), playNow, PRIMARY)]),
    holdsSeat(sharedTable) && button(tr("Back to your friends"), () => go({ table: sharedTable })),
  ];
}
