// A line chart.

import { html, svg } from "../dom.js";
import { signed } from "../language.js";

const [WIDTH, HEIGHT] = [320, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 310, 10, 108];
const [MOST_TICKS, MOST_DOTS] = [8, 24];
const [MARK_WIDTH, LINE_HEIGHT] = [52, 11];

/**
 * @typedef {object} Line
 * @property {number} seat Gives the line its colour.
 * @property {string} [name] For the legend.
 * @property {number[]} values
 * @property {boolean[]} [marked] The points to stand out.
 */

/**
 * @typedef {object} Options
 * @property {{name: string, value: number}[]} [marks] Named levels to compare the lines with.
 * @property {(value: number) => string} [format]
 * @property {boolean} [hasZero] Whether the scale always reaches 0.
 * @property {(at: number) => unknown} [onPick] Gets the point nearest to a tap.
 */

/**
 * The chart, and its legend if the lines have names.
 * @param {string} label @param {Line[]} lines @param {(number | string)[]} ticks One under each point.
 * @param {Options} options
 */
export function chart(label, lines, ticks, options = {}) {
  const { marks = [], format = signed, hasZero = true, onPick } = options;
  const zero = hasZero ? [0] : [];
  const values = [...zero, ...lines.flatMap((line) => line.values), ...marks.map((m) => m.value)];
  const [low, high] = [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
  const right = marks.length ? RIGHT - MARK_WIDTH : RIGHT;
  const step = (right - LEFT) / (ticks.length - 1 || 1);
  const x = (/** @type {number} */ at) => LEFT + at * step;
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((value - low) * (BOTTOM - TOP)) / (high - low || 1);
  const rule = (/** @type {number} */ value, className = "") =>
    svg("line", { x1: LEFT, x2: right, y1: y(value), y2: y(value), class: className });

  const levels = [low, high].filter((level) => !hasZero || Math.abs(y(level) - y(0)) > 12);
  const grid = [...zero, ...levels].flatMap((level) => [
    rule(level, level ? "" : "zero"),
    svg("text", { x: LEFT - 7, y: y(level) + 4, "text-anchor": "end" }, format(level)),
  ]);
  let floor = HEIGHT; // names that would overlap are pushed upwards
  for (const { name, value } of [...marks].sort((a, b) => a.value - b.value)) {
    floor = Math.min(y(value) + 4, floor - LINE_HEIGHT);
    grid.push(rule(value, "level"), svg("text", { x: right + 7, y: floor }, name));
  }
  const every = Math.ceil(ticks.length / (marks.length ? MOST_TICKS - 2 : MOST_TICKS));
  const axis = ticks.map(
    (tick, at) =>
      at % every === 0 &&
      svg("text", { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" }, `${tick}`),
  );
  const targets = (onPick ? ticks : []).map((_, at) =>
    svg("rect", { x: x(at - 0.5), width: step, height: HEIGHT, onclick: () => onPick?.(at) }),
  );
  const drawn = lines.map(({ seat, values, marked = [] }) => {
    const points = values.map((value, at) => `${x(at)},${y(value)}`).join(" ");
    const dots = values.map((value, at) => {
      const look = marked[at] ? { r: 5, class: "marked" } : ticks.length <= MOST_DOTS && { r: 2.5 };
      return look && svg("circle", { cx: x(at), cy: y(value), ...look });
    });
    return svg("g", { "data-seat": seat }, svg("polyline", { points }), ...dots);
  });
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" };
  const names = lines.map(({ seat, name }) => name && html("li", { "data-seat": seat }, name));
  return [
    svg("svg", { ...attributes, "aria-label": label }, ...grid, ...axis, ...drawn, ...targets),
    names.some(Boolean) && html("ul", { class: "legend" }, ...names),
  ];
}
