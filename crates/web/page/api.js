// The server's routes. docs/page.md describes them.

/** @import {Color, Setup, State} from "./game.js" */

/**
 * @typedef {object} Ruling What the rules say of a position.
 * @property {Color | "draw" | "unknown"} result
 * @property {string | null} ending
 * @property {string[]} winning_line
 * @property {Record<string, string>} fouls
 * @property {Record<Color, string[]>} stones
 * @property {Record<string, string>} [refused] In Go, as are the rest: why each of these points may not be played.
 * @property {string[]} [atari]
 * @property {Record<Color, number>} [captures]
 * @property {Count | null} [count]
 * @property {{points: Record<string, number>, lead: number} | null} [ownership]
 */

/** @typedef {{lead: number, dead: string[], area: Record<Color, string[]>}} Count Black's lead, and what makes it. */
/** @typedef {{moves: string[], score: number, mate: number | null, chance?: number, lead?: number | null}} Line */

/**
 * @typedef {object} Report
 * @property {Line[]} lines
 * @property {number} depth
 * @property {number} nodes
 */

/** @typedef {{play: string[], take?: Color | null, report?: Report, seconds: number}} Answer */
/** @typedef {Record<string, string | number | boolean>} Question */

/**
 * @typedef {object} Opened What a record file holds.
 * @property {number} games
 * @property {string | null} stated_rule
 * @property {string[]} warnings
 * @property {Ruling & {rule: Setup["rule"], size: number, row: number, moves: string[], plain: boolean, declared: boolean,
 *   game?: string, komi?: number, placed?: string[], players: Record<Color, string | null>} | null} game Null if the file
 *   leaves its game in doubt.
 */

/**
 * @typedef {object} Run A training run.
 * @property {string} name
 * @property {{game: string, rule: Setup["rule"], size: number, row: number, komi?: number, net: string, width: number, depth: number}} settings
 * @property {Record<string, number>[]} metrics
 * @property {string[]} checkpoints
 */

const MAX_UPLOAD = 4 << 20;
const UNREACHABLE = "Tengen is not answering. Is it still running? Your game is safe.";

/**
 * @param {string} route
 * @param {Question} question
 */
function address(route, question) {
  const url = new URL(`api/${route}`, location.href);
  for (const [key, value] of Object.entries(question)) url.searchParams.set(key, String(value));
  return url;
}

/** @type {(setup: Setup, state: State) => Question} */
function position({ rule, size, row = 5, komi = 0, handicap = 0, placed = [] }, { moves, corrected }) {
  if (rule !== "go") return { rule, size, row, moves: moves.join("") };
  return { game: rule, size, komi, handicap, placed: placed.join(""), moves: moves.join(""), corrected: corrected.join("") };
}

/** @type {(setup: Setup, state: State, facts: Question) => string} Where to download a game from. */
export const recordAddress = (setup, state, facts) => address("record", { ...position(setup, state), ...facts }).href;

/** @type {() => Promise<Run[] | null>} Null if the server was given no folder of runs. */
export const listRuns = async () => (await (await fetch(address("runs", {}))).json()).runs;

/**
 * @param {File} file
 * @param {Question} question
 * @returns {Promise<Opened>}
 */
export async function readRecord(file, question) {
  if (file.size > MAX_UPLOAD) throw new Error("the page opens files of up to 4 MiB");
  const response = await fetch(address("record", question), { method: "POST", body: file }).catch(() => {
    throw new Error("Tengen is not answering");
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

/**
 * @param {Setup} setup
 * @param {State} state
 * @param {boolean} ownership Whether to ask who is likely to own each point.
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
export async function judge(setup, state, ownership, signal) {
  const response = await fetch(address("position", { ...position(setup, state), ownership }), { signal }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const body = await response.json();
  if (!response.ok) throw new Error(`This game cannot go on: ${body.error}.`);
  return body;
}

/**
 * Runs a search, which `signal` cancels.
 * @param {Setup} setup
 * @param {State} state
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} progress
 * @returns {Promise<Answer>}
 */
export function think(setup, state, question, signal, progress) {
  const url = address("think", { ...position(setup, state), ...question });
  url.protocol = "ws:";
  const socket = new WebSocket(url);
  signal.addEventListener("abort", () => socket.close());
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error(UNREACHABLE));
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.report && !signal.aborted) progress(message.report);
      if (message.error) reject(new Error(`The engine failed: ${message.error}.`));
      else if (message.play) resolve(message);
    };
  });
}
