// Movement across the table. With reduced motion nothing moves, and the game keeps its pace.

import { html } from "../dom.js";

const EASE = "cubic-bezier(0.2, 0.8, 0.25, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{x: number, y: number, width: number}} Spot The middle of something on the screen. */

/** @param {Element} element @returns {Spot} */
export function spotOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}

/** @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
async function animate(element, frames, timing) {
  if (reducedMotion.matches || document.hidden) return;
  const animation = element.animate(frames, { easing: EASE, fill: "backwards", ...timing });
  await new Promise((resolve) => {
    animation.onfinish = animation.oncancel = resolve;
  });
}

/** The transform that puts an element on a spot. @param {Element} element @param {Spot} spot */
function displaced(element, spot) {
  const { x, y, width } = spotOf(element);
  return `translate(${spot.x - x}px, ${spot.y - y}px) scale(${spot.width / width})`;
}

/** Moves an element from a spot to where it now is. @param {Element} element @param {Spot} from */
export function arrive(element, from, delay = 0) {
  const frames = [
    { transform: displaced(element, from), opacity: delay ? 0 : 1 },
    { opacity: 1, offset: 0.1 },
    { transform: "none" },
  ];
  return animate(element, frames, { duration: 420, delay });
}

/** Moves an element to a spot, and removes it. @param {Element} element @param {Spot} to */
export async function depart(element, to) {
  await animate(element, [{ transform: displaced(element, to), opacity: 0 }], { duration: 450 });
  element.remove();
}

/**
 * Sends a new element across the screen, for as long as its journey lasts.
 * @param {Element} element
 * @param {{x: number, y: number}} from @param {{x: number, y: number}} to
 * @param {KeyframeAnimationOptions} timing
 */
export async function fly(element, from, to, timing, degrees = 0) {
  element.classList.add("flying");
  element.setAttribute("aria-hidden", "true");
  document.body.append(element);
  const frames = [
    { transform: `translate(${from.x}px, ${from.y}px)`, opacity: 0 },
    { opacity: 1, offset: 0.05 },
    { opacity: 1, offset: 0.95 },
    { transform: `translate(${to.x}px, ${to.y}px) rotate(${degrees}deg)`, opacity: 0 },
  ];
  await animate(element, frames, timing);
  element.remove();
}

/** @param {Spot} from @param {Spot} to */
export function throwCoins(from, to) {
  for (let coin = 0; coin < 6; coin++) {
    const timing = { duration: 650, delay: coin * 55, easing: "ease-in-out" };
    fly(html("i", { class: "coin" }), from, to, timing, 270);
  }
}

/** Scatters things from the middle of the screen. @param {() => Element} make */
export function burst(make) {
  const middle = { x: innerWidth / 2, y: innerHeight / 2 };
  for (let piece = 0; piece < 28; piece++) {
    const angle = Math.random() * 2 * Math.PI;
    const reach = 0.7 + Math.random() * 0.7;
    const to = {
      x: middle.x * (1 + Math.cos(angle) * reach),
      y: middle.y * (1 + Math.sin(angle) * reach),
    };
    fly(make(), middle, to, { duration: 1100 + Math.random() * 700 }, Math.random() * 540);
  }
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -9, 8, -6, 4, -2, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  return animate(element, frames, { duration: 380, easing: "linear" });
}
