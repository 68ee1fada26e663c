// What the pages for play and for analysis share: the theme, the banner of messages, and keys that press buttons.

import { button, element, onClicks, setText } from "./dom.js";
import { preference, setPreference } from "./storage.js";

/** @param {string} text A message, or none to take the last one away. */
export function tell(text) {
  setText(element("message-text"), text);
  element("message").hidden = !text;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  setPreference("theme", dataset.theme);
}

/** @type {(event: KeyboardEvent) => boolean} Whether a key is meant for a dialog, a field, the board's cursor or the browser. */
function isSpokenFor({ target, defaultPrevented, altKey, ctrlKey, metaKey }) {
  return target instanceof HTMLInputElement || defaultPrevented || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]") !== null;
}

/** @param {Record<string, string | undefined>} shortcuts The button that each key presses, by the key's name in lower case. */
export function prepareFrame(shortcuts) {
  document.documentElement.dataset.theme = preference("theme") ?? "";
  onClicks({ theme: switchTheme, dismiss: () => tell("") });
  addEventListener("keydown", (event) => {
    const id = shortcuts[event.key.toLowerCase()];
    if (!id || isSpokenFor(event) || button(id).closest("[hidden]")) return;
    event.preventDefault();
    button(id).click();
  });
  // A page that the Back button thaws has lost its searches, and its clocks have run on.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
