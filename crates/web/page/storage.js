// What outlives a reload: each tab's own game, and the preferences that all tabs share.

import { stateOf } from "./game.js";

/** @import {Game} from "./game.js" */
/** @typedef {{game: Game, thinking: number}} Saved A game, and the milliseconds spent so far on its turn. */

const GAME = "tengen.game";
const VERSION = 1;

/**
 * Storage can be full or switched off, and the game should go on without it.
 * @template T
 * @param {() => T} use
 * @returns {T | null}
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {Saved} saved */
export function saveGame(saved) {
  attempt(() => sessionStorage.setItem(GAME, JSON.stringify({ version: VERSION, ...saved })));
}

/**
 * This tab's game, if it has one. One that cannot be read is set aside, not overwritten.
 * @returns {Saved | "unreadable" | null}
 */
export function loadGame() {
  const text = attempt(() => sessionStorage.getItem(GAME));
  if (text === null) return null;
  const saved = attempt(() => {
    const { version, game, thinking } = JSON.parse(text);
    const { moves, used } = stateOf({ setup: game.setup, actions: [...game.actions, ...game.undone] });
    const { rule, size, clock } = game.setup;
    const sound =
      version === VERSION &&
      ["standard", "freestyle", "renju", "go"].includes(rule) &&
      Number.isInteger(size) && size >= 5 && size <= 22 &&
      moves.every((point) => (rule === "go" ? /^([A-T]\d\d?|pass)$/ : /^[a-v]\d\d?$/).test(point)) &&
      [...used, thinking, clock].every(Number.isFinite);
    return sound ? { game, thinking } : null;
  });
  if (saved === null) attempt(() => sessionStorage.setItem(`${GAME}.unreadable`, text));
  return saved ?? "unreadable";
}

/** @type {(name: string) => string | null} */
export const preference = (name) => attempt(() => localStorage.getItem(`tengen.${name}`));

/** @type {(name: string, value: string) => void} */
export const setPreference = (name, value) => void attempt(() => localStorage.setItem(`tengen.${name}`, value));
