// When the screen changes, a tap or a key meant for the old one must not press a new button.

const DOUBLE_TAP_SECONDS = 0.4;
const KEY_BURST_SECONDS = 1;

/** @type {WeakMap<HTMLElement, () => void>} What lowers each element's last shield. */
const shields = new WeakMap();

/** Lets no tap through to the element's buttons until the tapping pauses. @param {HTMLElement} element */
export function shield(element) {
  shields.get(element)?.(); // or its timer would uncover the buttons while this one still takes taps
  let timer = 0;
  const lower = () => {
    clearTimeout(timer);
    element.classList.remove("shielded");
    element.removeEventListener("pointerdown", raise);
  };
  const raise = () => {
    element.classList.add("shielded");
    clearTimeout(timer);
    timer = setTimeout(lower, DOUBLE_TAP_SECONDS * 1000);
  };
  shields.set(element, lower);
  element.addEventListener("pointerdown", raise);
  raise();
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
