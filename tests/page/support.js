// The harness of the page's tests. PAGE_HOST says where the page comes from:
//
//     server     Tengen's own server, which is the default
//     site       the static site
//     offline    the static site, after one visit and with the network then cut
//
// PAGE_LAG holds back each answer by up to so many milliseconds. A test that then fails has raced the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, before } from "node:test";
import { BINARY, launchChromium, startServer, startSite } from "./hosts.js";
import { Tab } from "./tab.js";

export { startServer };

const HOST = process.env.PAGE_HOST ?? "server";
assert.ok(["server", "site", "offline"].includes(HOST), `PAGE_HOST is server, site or offline, not ${HOST}`);
const LAG = Number(process.env.PAGE_LAG ?? 0);

/** The options of a test of what only the server has: its threads, its port, its sockets, its training runs, or its going away. */
export const SERVER_ONLY = { skip: HOST !== "server" && "the static site has no server" };

async function visitAndCutOff(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await new Tab(page).keepOffline();
  await page.close();
  await context.setOffline(true);
}

/** Runs in the page. */
function holdAnswersBack(most) {
  const ask = fetch;
  globalThis.fetch = (...question) => ask(...question).finally(() => new Promise((resolve) => setTimeout(resolve, most * Math.random())));
}

/** Sets up a host and a browser for a file of tests. Any error on a page fails the test that opened it. */
export function harness({ host = HOST } = {}) {
  const shared = { errors: [] };
  before(async () => {
    shared.server = await (host === "server" ? startServer() : startSite());
    shared.browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(shared.browser.contexts().map((context) => context.close()));
    assert.deepEqual(shared.errors.splice(0), []);
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));

  /** Runs the command line on some text, and gives its JSON. */
  shared.tengen = (input, ...words) => JSON.parse(execFileSync(BINARY, [...words, "-", "--json"], { input }));

  shared.newContext = async (options) => {
    const context = await shared.browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-GB", ...options });
    if (LAG > 0) await context.addInitScript(holdAnswersBack, LAG);
    if (host === "offline") await visitAndCutOff(context, shared.server.url);
    return context;
  };

  shared.open = async ({ context, url, prepare, ...options } = {}) => {
    context ??= await shared.newContext(options);
    const page = await context.newPage();
    page.on("pageerror", (error) => shared.errors.push(error.message));
    await prepare?.(page);
    await page.goto(url ?? shared.server.url);
    return new Tab(page);
  };

  /** Opens the analysis board at a position. Its engine is off unless `settings` say otherwise. */
  shared.analyse = async (position = "", { settings, ...options } = {}) => {
    const remember = (chosen) => Object.entries(chosen).forEach(([name, value]) => localStorage.setItem(`tengen.analysis.${name}`, value));
    const prepare = async (page) => {
      await page.addInitScript(remember, { engine: "off", ...settings });
      await options.prepare?.(page);
    };
    const tab = await shared.open({ ...options, url: `${options.url ?? shared.server.url}analysis.html#${position}`, prepare });
    await tab.page.waitForSelector("#status:not(:empty)");
    return tab;
  };
  return shared;
}

/** What `open` and `analyse` take for a phone of this size. */
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
