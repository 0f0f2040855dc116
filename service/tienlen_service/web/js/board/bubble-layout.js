// Finds room for a speech bubble beside its speaker.

const MARGIN = 6;
const DISTANCES = [0, 22, 44, 66];

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * The nearest place on the screen that covers no obstacle, if there is one.
 * @param {{width: number, height: number}} size @param {Box} speaker @param {Box[]} obstacles
 * @param {{width: number, height: number}} screen
 */
export function findRoom({ width, height }, speaker, obstacles, screen) {
  const centred = speaker.x + (speaker.width - width) / 2;
  const x = Math.max(MARGIN, Math.min(centred, screen.width - width - MARGIN));
  const y = speaker.y + (speaker.height - height) / 2;
  const places = DISTANCES.flatMap((distance) => [
    { x, y: speaker.y + speaker.height + MARGIN + distance },
    { x, y: speaker.y - height - MARGIN - distance },
    { x: speaker.x - width - MARGIN - distance, y },
    { x: speaker.x + speaker.width + MARGIN + distance, y },
  ]);
  return places
    .map((place) => ({ ...place, width, height }))
    .find((box) => isWithin(box, screen) && !obstacles.some((other) => overlap(box, other)));
}

/** @param {Box} box @param {{width: number, height: number}} screen */
function isWithin({ x, y, width, height }, screen) {
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
