// Opens a rated table, against bots or for friends.

import { BRIEFLY, call } from "../api.js";
import { choice, levelChoice } from "../dialogs/fields.js";
import { loadRuleTitles, openRules } from "../dialogs/rules.js";
import { offerRunningDeal, returnTo } from "../dialogs/running-deal.js";
import { friendsFields, lengthChoice } from "../dialogs/table-fields.js";
import { button, fill, html, PRIMARY } from "../dom.js";
import { fetchProfile } from "../identity.js";
import { tr } from "../language.js";
import { entry, headline, note, Page, panel } from "../page.js";
import { enter } from "../router.js";
import { seatsIn } from "../rule-list.js";
import { createTable } from "../seating.js";
import { latest, save, saved } from "../storage.js";
import { readView } from "../view.js";
import { fetchClub, nameIfNone } from "./common.js";
import { ratingView } from "./rating.js";

/** @param {string} _ @param {AbortSignal} signal */
export function ratedScreen(_, signal) {
  const page = new Page(tr("Rated play"), signal);
  const load = async () => {
    const [own, club, titleOf] = await Promise.all([fetchProfile(), fetchClub(), loadRuleTitles()]);
    const { views = [] } = own ? await call("ListSeats", {}, BRIEFLY) : {};
    const running = views
      .map(readView)
      .find((table) => table.isRated && table.isInDeal && table.me);
    return { ...club, rating: own?.profile?.rating, running, titleOf };
  };
  return page.load(load, ({ rules = [], marks = [], rating, running, titleOf }) => {
    const terms = panel(
      tr("Every deal counts"),
      note(
        tr(
          "There are no hints and no redeals. If you leave a deal, an easy bot finishes it for you: when your clock runs out, or after ten minutes if you are alone.",
        ),
      ),
      entry("book", tr("The club's rules"), titleOf(rules), () => openRules(rules)),
    );
    const way = running ? resume(page, running.id) : newTable(page, seatsIn(rules));
    const panels = [way, panel(tr("Your rating"), ...ratingView(rating, marks)), terms];
    page.show(html("div", { class: "panels" }, ...panels));
  }).element;
}

/** @param {Page} page @param {string} tableId */
function resume(page, tableId) {
  fill(
    page.footer,
    button(tr("Back to my seat"), () => returnTo(tableId), PRIMARY),
  );
  return html("section", { class: "panel" }, headline(tr("You have a rated deal to finish.")));
}

/** @param {Page} page @param {number} seats */
function newTable(page, seats) {
  const settings = { ...latest().form, level: saved.level, humans: 1 };
  const set = (/** @type {Partial<typeof settings>} */ changes) => Object.assign(settings, changes);
  const name = nameIfNone();
  const length = lengthChoice(settings.deals, (deals) => set({ deals }));
  const forFriends = html("div", { class: "stack" }, length, ...friendsFields(settings, set, true));
  const level = levelChoice(settings.level, (level) => set({ level }));
  const open = async () => {
    const { rules: _, hints: __, level, humans, ...shared } = settings;
    save({ level });
    const request = { rated: true, level, humans, ...(humans > 1 && shared) };
    // It is shown even if the player has left this screen meanwhile, since its deal counts.
    enter({ table: await createTable(request, name?.text()), isNew: true });
  };
  const showFor = (/** @type {number} */ humans) => {
    set({ humans });
    forFriends.hidden = humans === 1;
    const label = humans === 1 ? tr("Play a rated deal") : tr("Open the table");
    fill(
      page.footer,
      button(label, () => open().catch(offerRunningDeal), PRIMARY),
    );
  };
  /** @type {[number, string][]} */
  const counts = Array.from({ length: seats }, (_, at) => [
    at + 1,
    at ? `${at + 1}` : tr("Just me"),
  ]);
  showFor(1);
  return panel(
    tr("New game"),
    name?.element,
    choice(tr("People"), counts, 1, showFor),
    level,
    forFriends,
  );
}
