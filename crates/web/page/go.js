// What only Go shows: ataris, the count, and the maps of ownership and of each point's value.

import { COLORS, colorToMove } from "./game.js";

/** @import {Count, Line, Ruling} from "./api.js" */
/** @import {Note} from "./board.js" */
/** @import {Color, Setup} from "./game.js" */
/** @import {Table} from "./table.js" */

/**
 * The points that `mover` can expect to own after a line.
 * @param {Line} line
 * @param {Color} mover
 * @param {Setup} setup
 */
const expectedArea = ({ lead }, mover, { size, komi = 0 }) => (size ** 2 + (lead ?? 0) + (mover === "black" ? komi : -komi)) / 2;

/**
 * @param {Count} count
 * @param {Record<Color, string[]>} stones
 * @returns {Note[]}
 */
export function territory({ area, dead }, stones) {
  const open = COLORS.flatMap((color) => area[color].filter((point) => !stones[color].includes(point)).map((point) => ({ point, kind: `owned ${color}`, size: 0.3 })));
  return [...dead.map((point) => ({ point, kind: "dead", size: 0.96 })), ...open];
}

/** @type {(ruling: Ruling | null) => Note[]} */
export const ownership = (ruling) =>
  Object.entries(ruling?.ownership?.points ?? {}).map(([point, share]) => {
    return { point, kind: `owned ${share > 0 ? "black" : "white"}`, size: 0.45 * Math.sqrt(Math.abs(share)) };
  });

/**
 * A disc on a move, coloured by how far it falls short of the best.
 * @param {string} point
 * @param {number} shortfall In units of what is still close.
 * @param {string} text
 * @returns {Note}
 */
export function valueNote(point, shortfall, text) {
  return { point, kind: `value ${shortfall === 0 ? "best" : shortfall < 1 ? "good" : shortfall < 4 ? "fair" : "poor"}`, size: 0.8, text };
}

/**
 * @param {Table} table
 * @returns {Note[]}
 */
function values({ values: lines, overlay, state, game }) {
  /** @type {(line: Line) => number} */
  const worth = (line) => (overlay === "chance" ? 100 * (line.chance ?? 0.5) : expectedArea(line, colorToMove(state), game.setup));
  const [best, close] = [Math.max(...lines.map(worth)), overlay === "chance" ? 5 : 1];
  return lines.map((line) => valueNote(line.moves[0] ?? "", (best - worth(line)) / close, String(Math.round(worth(line)))));
}

/**
 * All that is drawn over the stones.
 * @param {Table} table
 * @returns {Note[]}
 */
export function notesOf(table) {
  const { ruling, overlay } = table;
  if (ruling?.count) return territory(ruling.count, ruling.stones);
  const ataris = table.over ? [] : (ruling?.atari ?? []).map((point) => ({ point, kind: "atari", size: 0.6 }));
  return [...ataris, ...(overlay === "ownership" ? ownership(ruling) : values(table))];
}

/**
 * A warning to the side to move, if it has stones with one liberty.
 * @param {Table} table
 */
export function atariWarning({ ruling, state }) {
  const [first, ...more] = (ruling?.atari ?? []).filter((point) => ruling?.stones[colorToMove(state)].includes(point));
  if (!first) return "";
  return more.length === 0 ? ` ${first} is in atari.` : ` ${more.length + 1} stones are in atari.`;
}

/**
 * @param {Count} count
 * @param {Setup} setup
 */
export function countInWords({ area }, { komi = 0 }) {
  return `Black ${area.black.length}, White ${area.white.length} + ${komi} komi. Click a group to mark it dead or alive.`;
}
