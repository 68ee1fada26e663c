// Lines that are shown on the board while their button is under the mouse or has the keyboard's focus.

/** @import {Color} from "../game.js" */

/**
 * @typedef {object} Preview
 * @property {string[]} moves
 * @property {Color} mover
 * @property {string | null} [instead] The last move, if the line takes its place.
 */

/** @type {Map<HTMLElement, () => Preview | null>} */
const sources = new Map();
/** A finger leaves behind a hover that never ends. */
const hasMouse = matchMedia("(hover: hover)");

/**
 * @param {HTMLElement} source
 * @param {() => Preview | null} line What the source stands for at the moment.
 * @param {() => void} changed
 */
export function offerPreview(source, line, changed) {
  sources.set(source, line);
  for (const type of ["pointerenter", "pointerleave", "focus", "blur"]) {
    source.addEventListener(type, () => requestAnimationFrame(changed));
  }
}

/** @returns {Preview | null} */
export function preview() {
  /** @param {string} state */
  const found = (state) => [...sources].find(([source]) => source.matches(state));
  const [, line] = (hasMouse.matches ? found(":hover") : null) ?? found(":focus-visible") ?? [];
  return line?.() ?? null;
}
