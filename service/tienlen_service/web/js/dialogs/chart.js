// A line chart of coins.

import { html, svg } from "../dom.js";
import { signed } from "../language.js";

const [WIDTH, HEIGHT] = [320, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 310, 10, 108];
const MOST_TICKS = 8;

/**
 * @typedef {object} Line
 * @property {number} seat Gives the line its colour.
 * @property {string} [name] For the legend.
 * @property {number[]} values
 * @property {boolean[]} [marked] The points to stand out.
 */

/**
 * The chart, and its legend if the lines have names.
 * @param {string} label @param {Line[]} lines @param {number[]} ticks A number under each point.
 */
export function chart(label, lines, ticks) {
  const values = lines.flatMap((line) => line.values);
  const [low, high] = [Math.floor(Math.min(0, ...values)), Math.ceil(Math.max(0, ...values))];
  const x = (/** @type {number} */ at) => LEFT + (at * (RIGHT - LEFT)) / (ticks.length - 1 || 1);
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((value - low) * (BOTTOM - TOP)) / (high - low || 1);

  const levels = [low, high].filter((level) => Math.abs(y(level) - y(0)) > 12);
  const grid = [0, ...levels].flatMap((level) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(level), y2: y(level), class: level ? "" : "zero" }),
    svg("text", { x: LEFT - 7, y: y(level) + 4, "text-anchor": "end" }, signed(level)),
  ]);
  const every = Math.ceil(ticks.length / MOST_TICKS);
  const axis = ticks.map(
    (tick, at) =>
      at % every === 0 &&
      svg("text", { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" }, `${tick}`),
  );
  const drawn = lines.map(({ seat, values, marked = [] }) => {
    const points = values.map((value, at) => `${x(at)},${y(value)}`).join(" ");
    const dots = values.map((value, at) => {
      const look = marked[at] ? { r: 5, class: "marked" } : { r: every > 3 ? 0 : 2.5 };
      return svg("circle", { cx: x(at), cy: y(value), ...look });
    });
    return svg("g", { "data-seat": seat }, svg("polyline", { points }), ...dots);
  });
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" };
  const names = lines.map(({ seat, name }) => name && html("li", { "data-seat": seat }, name));
  return [
    svg("svg", { ...attributes, "aria-label": label }, ...grid, ...axis, ...drawn),
    names.some(Boolean) && html("ul", { class: "legend" }, ...names),
  ];
}
