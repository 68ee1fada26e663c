// The address holds the position in view, and the tab keeps the whole tree through a reload.

import { call, explain, fragment, readRecord } from "../api.js";
import { tell } from "../frame.js";
import { attempt } from "../storage.js";
import { treeOf } from "./files.js";
import { Tree, endOf } from "./tree.js";

/** @import {Study} from "./study.js" */

const KEY = "tengen.analysis";
const VERSION = 1;
/** Browsers limit how often the address may change. */
const QUIET_TIME = 200;

export class Address {
  #timer = 0;
  /** @type {string | null} Null until the address has been read, since it must not be written over before. */
  #shown = null;
  #study;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    addEventListener("pagehide", () => this.#keep());
  }

  /** Opens what the address names, and says whether it asks for a review. */
  async open() {
    clearTimeout(this.#timer);
    const { review, ...position } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    try {
      const record = await (await call("record", { ...position, format: "sgf" })).blob();
      const tree = treeOf(await readRecord(record, { tree: true, ...(position.game ? { game: position.game } : null) }));
      tell("");
      this.#study.load(tree, endOf(tree.root));
      return review === "true";
    } catch (error) {
      tell(explain("The position in the address was not opened", error));
      return false;
    } finally {
      this.#shown = "";
    }
  }

  /** Brings back this tab's tree, unless the address names another position, and says whether it did. */
  restore() {
    const kept = attempt(() => {
      const { version, address, game, nodes, current } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
      const tree = new Tree(game, nodes);
      const node = tree.nodes[current];
      return version === VERSION && ["", address].includes(location.hash) && node && tree.position(node) ? { tree, node } : null;
    });
    if (!kept) return false;
    this.#shown = "";
    this.#study.load(kept.tree, kept.node);
    return true;
  }

  #keep() {
    if (this.#shown === null) return;
    const { tree, node } = this.#study;
    const kept = { version: VERSION, address: location.hash, game: tree.game, nodes: tree.flatten(), current: tree.nodes.indexOf(node) };
    attempt(() => sessionStorage.setItem(KEY, JSON.stringify(kept)));
  }

  update() {
    const wanted = fragment(this.#study.position);
    if (this.#shown === null || this.#shown === wanted) return;
    this.#shown = wanted;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", wanted), QUIET_TIME);
  }
}
