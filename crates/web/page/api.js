// The server's routes. docs/page.md describes them.

/** @import {Color, Setup, State} from "./game.js" */

/**
 * @typedef {object} Ruling What the rules say of a position.
 * @property {Color | "draw" | "unknown"} result
 * @property {string | null} ending
 * @property {string[]} winning_line
 * @property {Record<string, string>} fouls
 * @property {Record<Color, string[]>} stones
 * @property {Record<Color, Record<string, string>> | null} [threats] In Gomoku: what a stone would make on each point.
 * @property {Record<string, string>} [refused] In Go, as are the rest: why each of these points may not be played.
 * @property {string[]} [atari]
 * @property {Record<Color, number>} [captures]
 * @property {Count | null} [count]
 * @property {{points: Record<string, number>, lead: number} | null} [ownership]
 */

/** @typedef {{lead: number, dead: string[], area: Record<Color, string[]>}} Count Black's lead, and what makes it. */

/**
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {number} score
 * @property {number | null} mate
 * @property {[win: number, draw: number, loss: number]} [odds] From the Gomoku engine.
 * @property {number} [chance] From a search that samples, as are the rest.
 * @property {number} [visits]
 * @property {number} [prior]
 * @property {number | null} [lead]
 */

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
 * @property {import("./analysis/tree.js").FlatNode[] | null} nodes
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

/** A request that was turned down. Its message is the cause, as part of a sentence. */
export class Refusal extends Error {}

/** @type {(what: string, error: unknown) => string} What has failed and why, as a sentence. */
export const explain = (what, error) => (error instanceof Refusal ? `${what}: ${error.message}.` : /** @type {Error} */ (error).message);

/**
 * @param {string} route
 * @param {Question} question
 * @param {{body?: Blob, signal?: AbortSignal}} options A body makes it a POST.
 */
export async function call(route, question, { body, signal } = {}) {
  if (body && body.size > MAX_UPLOAD) throw new Refusal("the page takes files of up to 4 MiB");
  const response = await fetch(address(route, question), { method: body ? "POST" : "GET", body, signal }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * Runs long work, which `signal` cancels, and gives its last message.
 * @template T
 * @param {string} route
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(message: T) => void} progress Hears each earlier message.
 * @returns {Promise<T>}
 */
export function stream(route, question, signal, progress) {
  const url = address(route, question);
  url.protocol = "ws:";
  const socket = new WebSocket(url);
  signal.addEventListener("abort", () => socket.close());
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error(UNREACHABLE));
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.error) reject(new Refusal(message.error));
      else if ("seconds" in message) resolve(message);
      else if (!signal.aborted) progress(message);
    };
  });
}

/** @type {(setup: Setup, state: State) => Question} */
export function position({ rule, size, row = 5, komi = 0, handicap = 0, placed = [] }, { moves, corrected }) {
  if (rule !== "go") return { rule, size, row, moves: moves.join("") };
  return { game: rule, size, komi, handicap, placed: placed.join(""), moves: moves.join(""), corrected: corrected.join("") };
}

/** @type {(game: Question) => string} Where to download a game from. */
export const recordAddress = (game) => address("record", game).href;

/** @type {(game: Question) => string} The part of the analysis board's address that holds a position. */
export const fragment = (game) => `#${new URLSearchParams(Object.entries(game).map(([key, value]) => [key, String(value)]).filter(([, value]) => value))}`;

/** @type {() => Promise<Run[] | null>} Null if the server was given no folder of runs. */
export const listRuns = async () => (await (await call("runs", {})).json()).runs;

/** @type {(file: Blob, question: Question) => Promise<Opened>} */
export const readRecord = async (file, question) => (await call("record", question, { body: file })).json();

/** @type {(question: Question, signal: AbortSignal) => Promise<Ruling>} */
export const judge = async (question, signal) => (await call("position", question, { signal })).json();

/**
 * Runs a search.
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} progress Hears of every report, the last included.
 */
export async function think(question, signal, progress) {
  /** @type {(message: Answer) => void} */
  const hear = ({ report }) => report && progress(report);
  const answer = await stream("think", question, signal, hear);
  signal.throwIfAborted();
  hear(answer);
  return answer;
}
