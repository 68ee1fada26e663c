// A line chart against the minutes of training.

import { html, svg } from "./dom.js";

/** @typedef {{x: number, y: number, margin: number}} Mark */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 200, 44, 348, 12, 166];
const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * A few round numbers that span `values`.
 * @param {number[]} values
 */
function ticks(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least || Math.abs(most) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(2, Math.ceil(most / step) - first + 1) }, (_, index) => (first + index) * step);
}

/** @type {(along: number[], from: number, to: number) => (value: number) => number} */
const scale = (along, from, to) => (value) => {
  const [least = 0, most = 1] = [along[0], along.at(-1)];
  return from + ((to - from) * (value - least)) / (most - least);
};

/**
 * @param {string} title
 * @param {Mark[]} marks At least one.
 */
export function chart(title, marks) {
  const xs = ticks([0, ...marks.map(({ x }) => x)]);
  const ys = ticks(marks.flatMap(({ y, margin }) => [y - margin, y + margin]));
  const [across, up] = [scale(xs, LEFT, RIGHT), scale(ys, BOTTOM, TOP)];
  /** @type {(side: number) => string[]} */
  const edge = (side) => marks.map(({ x, y, margin }) => `${across(x)},${up(y + side * margin)}`);
  const latest = NUMBER.format(marks.at(-1)?.y ?? 0);

  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, now ${latest}` });
  picture.append(
    ...ys.map((y) => svg("line", { x1: LEFT, x2: RIGHT, y1: up(y), y2: up(y) })),
    ...ys.map((y) => svg("text", { x: LEFT - 6, y: up(y) + 4, "text-anchor": "end" }, COMPACT.format(y))),
    ...xs.map((x) => svg("text", { x: across(x), y: BOTTOM + 16, "text-anchor": "middle" }, NUMBER.format(x))),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, "minutes"),
    svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("polyline", { points: edge(0).join(" ") }),
  );
  return html("figure", { class: "card" }, html("figcaption", {}, title, html("span", {}, latest)), picture);
}
