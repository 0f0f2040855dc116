import { Dialog } from "../dialogs/dialog.js";
import { isHeld } from "../stray-input.js";

/** Acts on keys while no dialog is open. @param {Record<string, () => unknown>} actions @param {AbortSignal} signal */
export function listenToKeys(actions, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key?.toLowerCase(); // a browser that fills a form sends no key
    const action = actions[key];
    const control = document.activeElement?.closest(/** @type {"button"} */ (".button"));
    if (!action || event.ctrlKey || event.metaKey || event.altKey || Dialog.top) return;
    if (key === "enter" && control && !isHeld(event)) return; // it presses that button
    event.preventDefault();
    if (isHeld(event) && !key.startsWith("arrow")) return;
    control?.blur(); // so that Enter then plays
    action();
  };
  addEventListener("keydown", onKey, { signal, capture: true });
}
