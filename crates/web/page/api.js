// The server's routes. docs/page.md describes them.

/** @import {Color, Setup} from "./game.js" */

/**
 * @typedef {object} Ruling What the rules say of a position.
 * @property {Color | "draw" | "unknown"} result
 * @property {string | null} ending
 * @property {string[]} winning_line
 * @property {Record<string, string>} fouls
 */

/**
 * @typedef {object} Report
 * @property {{moves: string[], score: number, mate: number | null}[]} lines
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
 *   players: Record<Color, string | null>} | null} game Null if the file is not marked as five-in-a-row.
 */

/**
 * @typedef {object} Run A training run.
 * @property {string} name
 * @property {{rule: Setup["rule"], size: number, row: number, net: string, width: number, depth: number}} settings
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

/** @type {(setup: Setup, moves: string[]) => Question} */
const position = ({ rule, size, row = 5 }, moves) => ({ rule, size, row, moves: moves.join("") });

/** @type {(setup: Setup, moves: string[], facts: Question) => string} Where to download a game from. */
export const recordAddress = (setup, moves, facts) => address("record", { ...position(setup, moves), ...facts }).href;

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
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
export async function judge(setup, moves, signal) {
  const response = await fetch(address("position", position(setup, moves)), { signal }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const body = await response.json();
  if (!response.ok) throw new Error(`This game cannot go on: ${body.error}.`);
  return body;
}

/**
 * Runs a search, which `signal` cancels.
 * @param {Setup} setup
 * @param {string[]} moves
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} progress
 * @returns {Promise<Answer>}
 */
export function think(setup, moves, question, signal, progress) {
  const url = address("think", { ...position(setup, moves), ...question });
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
