// The player's own profile.

import { BRIEFLY, call } from "../api.js";
import { Dialog } from "../dialogs/dialog.js";
import { nameField } from "../dialogs/text-fields.js";
import { assign, button, html, roundButton } from "../dom.js";
import { ensureProfile, fetchProfile, rename } from "../identity.js";
import { tr } from "../language.js";
import { entry, headline, hero, note, Page, panel, totalTiles } from "../page.js";
import { avatar } from "../people.js";
import { opening } from "../router.js";
import { askingForm, fetchClub } from "./common.js";
import { dataButtons } from "./data.js";
import { devicesPanel } from "./devices.js";
import { ratingView } from "./rating.js";
import { recoveryPanel } from "./recovery.js";

/** @param {string} _ @param {AbortSignal} signal */
export function ownScreen(_, signal) {
  const page = new Page(tr("Profile"), signal);
  const load = async () => {
    const [own, { marks = [] }] = await Promise.all([fetchProfile(), fetchClub()]);
    return { own, marks, total: own && (await call("GetStatistics", {}, BRIEFLY)).total };
  };
  /** @param {Awaited<ReturnType<typeof load>>} loaded */
  const show = ({ own, marks, total = {} }) => {
    if (!own?.profile) return page.show(noProfile(refresh));
    const rating = panel(
      tr("Your rating"),
      ...ratingView(own.profile.rating, marks),
      html(
        "div",
        { class: "buttons" },
        button(tr("Rated play"), opening("rated"), { icon: "target" }),
        button(tr("Ranking"), opening("ranking"), { icon: "cup" }),
      ),
    );
    const panels = [
      rating,
      statistics(total),
      devicesPanel(own, refresh),
      recoveryPanel(Boolean(own.hasRecovery), refresh),
      panel(tr("Your data"), dataButtons()),
    ];
    return page.show(nameCard(own.profile, refresh), html("div", { class: "panels" }, ...panels));
  };
  // The screen keeps its place, and the button that was pressed keeps the focus.
  const refresh = async () => {
    const loaded = signal.aborted ? undefined : await load();
    if (!loaded || signal.aborted) return;
    const focused = page.content.querySelector(":focus")?.id;
    show(loaded);
    if (!Dialog.top) (document.getElementById(focused ?? "") ?? page.element).focus();
  };
  return page.load(load, show).element;
}

/** @param {() => Promise<unknown>} refresh */
function noProfile(refresh) {
  const name = nameField();
  const make = () => ensureProfile(name.text()).then(refresh);
  return hero(
    headline(tr("You have no profile here yet")),
    html(
      "p",
      {},
      tr(
        "Your first game makes one. It keeps your seats, your deals and your rating, with no e-mail and no password.",
      ),
    ),
    askingForm(tr("Make my profile"), make, name.element),
    button(tr("I already have a profile"), opening("code"), { icon: "key" }),
  );
}

/** @param {Api.Profile} profile @param {() => unknown} refresh */
function nameCard({ name = "", id = "" }, refresh) {
  const edit = roundButton(tr("Change my name"), "pen", () => askForName(refresh));
  return html(
    "section",
    { class: "panel row name-card" },
    avatar({ number: 0, name }),
    html(
      "div",
      { class: "grow" },
      html("h2", { class: "headline" }, html("bdi", {}, name)),
      note(`#${id}`),
    ),
    assign(edit, { id: "rename" }),
  );
}

/** @param {() => unknown} refresh */
function askForName(refresh) {
  const dialog = new Dialog(tr("Change my name"));
  const { element, input, text } = nameField();
  const submit = () => rename(text()).then(dialog.closing(refresh));
  const effect = note(
    tr("It changes in the ranking and in past deals. Your seats keep the old one."),
  );
  dialog.show(askingForm(tr("Save"), submit, element, effect));
  assign(input, { required: true }).select();
  input.focus();
}

/** @param {Api.Tally} total */
function statistics(total) {
  if (!Number(total.deals))
    return panel(tr("Statistics"), note(tr("Each deal that you finish is counted here.")));
  return panel(
    tr("Statistics"),
    totalTiles(total),
    entry("chart", tr("Progress"), "", opening("progress")),
    entry("history", tr("Past deals"), "", opening("deals")),
  );
}
