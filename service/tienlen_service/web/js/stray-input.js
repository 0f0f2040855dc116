// Keeps a tap or a key that was meant for what has just gone from pressing what took its place.

const DOUBLE_TAP_SECONDS = 0.4;
const KEY_BURST_SECONDS = 1;

/** Lets no tap through to the element's buttons for a moment. @param {HTMLElement} element */
export function shield(element) {
  element.classList.add("shielded");
  setTimeout(() => element.classList.remove("shielded"), DOUBLE_TAP_SECONDS * 1000);
}

/** @param {KeyboardEvent} event */
export function isHeld(event) {
  // eslint-disable-next-line tscompat/tscompat -- Chrome 105 errs only while several keys are held
  return event.repeat;
}

/** Presses of a key that follow each other closely, and so all mean what the first one did. */
export class KeyBurst {
  #endsAt = 0;

  start(now = performance.now()) {
    this.#endsAt = now + KEY_BURST_SECONDS * 1000;
  }

  /** Whether a press at this time belongs to the burst, which it then prolongs. */
  absorbs(now = performance.now()) {
    if (now >= this.#endsAt) return false;
    this.start(now);
    return true;
  }
}
