// Keeps the site in the browser, offers to keep its nets too, and says when a new version is ready.

import { NETS } from "./build.js";
import { button, element, html, setText } from "./dom.js";
import { keptCopy, loadModule, loadNet, megabytes } from "./downloads.js";
import { addExtra } from "./extras.js";
import { sentences, t } from "./language.js";
import { offer } from "./toasts.js";

const CLOUD = "M7 18a4.5 4.5 0 0 1-.6-9 6 6 0 0 1 11.4 1.2A4 4 0 0 1 17 18M12 12v9m-3-3 3 3 3-3";

/** @type {Promise<string>} Settles once the page is kept, or with the reason why it cannot be. */
let keeping;

/** @param {ServiceWorkerRegistration} registration */
async function offerUpdate(registration) {
  const choice = await offer("update", t("A new version of Tengen is ready. Your games stay as they are."), { now: t("Update"), later: t("Later") });
  if (choice === "now") registration.waiting?.postMessage("take over");
}

/** @type {(worker: ServiceWorker) => Promise<boolean>} Whether a new service worker gets all its files. */
const installs = (worker) => new Promise((resolve) => worker.addEventListener("statechange", () => resolve(worker.state !== "redundant"), { once: true }));

async function keepPage() {
  // By now the browser has the module, so the service worker need not download it again.
  await loadModule();
  const { serviceWorker } = navigator;
  let isControlled = serviceWorker.controller !== null;
  // A tab must not mix two versions, so each one reloads with the new. Its game or study was kept as it changed.
  serviceWorker.addEventListener("controllerchange", () => (isControlled ? location.reload() : (isControlled = true)));
  const registration = await serviceWorker.register("service-worker.js");
  const watch = async () => {
    const { installing, active } = registration;
    const isWhole = !installing || (await installs(installing));
    if (active && registration.waiting && !document.getElementById("update")) offerUpdate(registration);
    return isWhole;
  };
  registration.addEventListener("updatefound", watch);
  if (!(await watch()) && !registration.active) throw new Error("a file did not come");
}

/** @param {string} trouble What has just gone wrong, if anything has. */
async function showState(trouble = "") {
  const fault = await keeping;
  const lacking = await Promise.all(Object.values(NETS).map(async (net) => ((await keptCopy(net)) ? 0 : net.bytes)));
  const bytes = lacking.reduce((sum, more) => sum + more, 0);
  const state = bytes === 0 ? t("All of Tengen works offline in this browser.") : t("Tengen works offline in this browser. The top levels, hints, analysis and the learned players also need their nets, which are kept once they have been used.");
  setText(element("offline-state"), sentences(fault || state, trouble));
  setText(button("keep-nets"), t("Download the nets now ({size})", { size: megabytes(bytes) }));
  button("keep-nets").hidden = bytes === 0 || fault !== "";
}

async function keepNets() {
  button("keep-nets").disabled = true;
  let trouble = "";
  try {
    await Promise.all(Object.keys(NETS).map(loadNet));
    if (!(await Promise.all(Object.values(NETS).map(keptCopy))).every(Boolean)) trouble = t("This browser's storage has no room for them.");
  } catch (error) {
    trouble = t("{what}: {cause}.", { what: t("They are not all here"), cause: /** @type {Error} */ (error).message });
  }
  button("keep-nets").disabled = false;
  await showState(trouble);
}

export function prepareOffline() {
  keeping = keepPage().then(() => "", () => t("This browser has not kept Tengen for offline use. That needs an https address, and storage that is neither full nor barred."));
  const opener = addExtra(
    { id: "offline", title: t("Offline"), picture: CLOUD },
    html("p", { id: "offline-state", role: "status" }, t("Loading Tengen")),
    html("button", { id: "keep-nets", class: "primary", type: "button", hidden: "" }),
    html("p", { class: "aside" }, t("To install it, choose Install or Add to Home Screen in the browser's menu.")),
  );
  opener.addEventListener("click", () => showState());
  button("keep-nets").addEventListener("click", keepNets);
  // Whoever installs it expects all of it to work with no network.
  if (matchMedia("(display-mode: standalone)").matches) keeping.then(keepNets);
}
