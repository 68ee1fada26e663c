// Reaches the routes on the server: questions over HTTP, and jobs over WebSockets.
//
// The static site has another file of this name, which reaches them in a Worker.

import { checkConnection, reach, untilLost, watchConnection } from "./connection.js";
import { t } from "./language.js";
import { Refusal } from "./refusal.js";

/** @import {Transport} from "./api.js" */

/** The status of a sound request to a WebSocket's route that did not come as one. */
const UPGRADE_REQUIRED = 426;
/** Names this tab, so that the server keeps its table or its tree from one move to the next. */
const [TAB] = crypto.getRandomValues(new Uint32Array(1));

/** @type {(route: string, query: URLSearchParams) => URL} */
const address = (route, query) => new URL(`api/${route}?${query}`, location.href);

/** @type {(response: Response) => Promise<Refusal>} */
async function refusalIn(response) {
  const reply = await response.json().catch(() => ({ error: t("the server answered with status {status}", { status: response.status }) }));
  return new Refusal(reply.error);
}

/**
 * Why a socket closed with no answer. Browsers hide a refusal of a socket, so the same is asked again without one.
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function causeOfClosing(url, signal) {
  const response = await reach(url, { signal });
  return response.status === UPGRADE_REQUIRED ? new Refusal(t("the search broke off")) : refusalIn(response);
}

/** @type {Transport["ask"]} */
async function ask(route, query, { body, signal }) {
  const response = await reach(address(route, query), { method: body ? "POST" : "GET", body, signal });
  if (!response.ok) throw await refusalIn(response);
  return response;
}

/** @type {Transport["run"]} */
function run(route, query, signal, progress) {
  const url = address(route, query);
  if (route === "think") url.searchParams.set("tab", String(TAB));
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  const ended = untilLost(signal);
  return new Promise((resolve, reject) => {
    const hangUp = () => {
      ended.removeEventListener("abort", abort);
      socket.onclose = socket.onmessage = null;
      socket.close();
    };
    const abort = () => {
      hangUp();
      reject(ended.reason);
    };
    ended.addEventListener("abort", abort);
    if (ended.aborted) return abort();
    socket.onclose = () => {
      hangUp();
      causeOfClosing(url, signal).then(reject, reject);
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (!("seconds" in message)) return progress(message);
      hangUp();
      resolve(message);
    };
  });
}

/** @type {Transport} */
export const transport = {
  ask,
  run,
  addressOf: (route, query) => address(route, query).href,
  start: watchConnection,
  check: checkConnection,
  budgetAdvice: t("For more threads or memory, start “tengen serve” with --threads or --memory."),
};
