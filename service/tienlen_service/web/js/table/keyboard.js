import { Dialog } from "../dialogs/dialog.js";
import { openTalk } from "../dialogs/talk.js";

/** @import {Game} from "./game.js" */

/** The table's keys. Space raises a card, as it presses any button. @param {Game} game */
export function listenToKeys(game) {
  const { turn, hand } = game;
  const actions = new Map([
    ["enter", () => turn.firstAction()],
    ["b", () => turn.pass()],
    ["g", () => turn.hint()],
    ["x", () => hand.sort()],
    ["escape", () => turn.clear()],
    ["arrowleft", () => hand.moveFocus(-1)],
    ["arrowright", () => hand.moveFocus(1)],
    ["t", () => game.table.allowed.talk && openTalk(game)],
  ]);
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase(); // a browser that fills a form sends no key
    const action = actions.get(key);
    const control = document.activeElement?.closest(/** @type {"button"} */ (".button"));
    if (!action || event.ctrlKey || event.metaKey || event.altKey || Dialog.top) return;
    if (key === "enter" && control?.matches(":focus-visible")) return; // it presses that button
    event.preventDefault();
    if (event.repeat && !key.startsWith("arrow")) return;
    control?.blur(); // so that Enter then plays
    action();
  });
}
