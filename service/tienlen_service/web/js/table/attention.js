// Calls the player to their turn from a hidden tab, and keeps the screen awake during a deal.

import { tr } from "../language.js";
import { saved } from "../storage.js";
import { onAbort } from "../timing.js";

/** Phones show a notification only for a service worker, and the page has none. */
export const canNotify =
  isSecureContext && "Notification" in window && matchMedia("(hover: hover)").matches;

/* eslint-disable compat/compat, tscompat/tscompat -- each of these is used only where it exists */
export class Attention {
  #isTurn = false;
  #isInDeal = false;
  /** @type {Notification | undefined} */
  #notification;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #wakeLock;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const onVisibility = () => {
      this.#holdScreen(); // the browser ends a wake lock when the tab is hidden
      this.#notification?.close();
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    onAbort(signal, () => this.show(false, false));
  }

  /** @param {boolean} isTurn @param {boolean} isInDeal */
  show(isTurn, isInDeal) {
    if (isTurn !== this.#isTurn) {
      this.#isTurn = isTurn;
      this.#markTab();
    }
    if (isInDeal !== this.#isInDeal) {
      this.#isInDeal = isInDeal;
      this.#holdScreen();
    }
  }

  #markTab() {
    const isTurn = this.#isTurn;
    document.title = isTurn ? `● ${tr("Your turn")} · Tiến lên` : "Tiến lên";
    const icon = isTurn ? "art/icon-turn.svg" : "art/icon.svg";
    document.querySelector("link[rel=icon]")?.setAttribute("href", icon);
    this.#notification?.close();
    if (!(isTurn && document.hidden && canNotify && saved.notify)) return;
    this.#notification = new Notification("Tiến lên", { body: tr("Your turn"), tag: "turn" });
    this.#notification.addEventListener("click", () => window.focus());
  }

  #holdScreen() {
    this.#wakeLock?.then((lock) => lock?.release());
    const isWanted = this.#isInDeal && !document.hidden;
    const request = isWanted ? navigator.wakeLock?.request("screen") : undefined;
    this.#wakeLock = request?.catch(() => undefined); // a phone that saves power refuses
  }
}
