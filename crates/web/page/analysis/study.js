// The tree that is being studied, the node in view, and what the rules say of it.

import { judge } from "../api.js";
import { Inquiry } from "./inquiry.js";
import { Tree, moverAt } from "./tree.js";

/** @import {Node} from "./tree.js" */

export class Study {
  tree = Tree.of({ rule: "standard", size: 15 }, { black: [], white: [], to_move: "black" });
  node = this.tree.root;
  /** A remark that stands in for the status until the next step. */
  notice = "";
  /** What is drawn over the board. */
  overlay = "best";

  /** @param {() => void} changed Hears of every change, here and in the tools that work on the study. */
  constructor(changed) {
    this.changed = changed;
    this.rules = new Inquiry("This position is impossible", judge, changed);
  }

  /** Null while the server has yet to judge the position. */
  get ruling() {
    return this.rules.answer;
  }

  /** Whether it is known that a move can be made. */
  get isOpen() {
    return this.ruling?.result === "unknown";
  }

  get mover() {
    return moverAt(this.node);
  }

  get position() {
    return this.tree.position(this.node);
  }

  update() {
    this.rules.follow({ ...this.position, threats: !this.tree.isGo, ownership: this.overlay === "ownership" });
    if (this.ruling && !this.isOpen) this.node.chance = { black: 1, white: 0, draw: 0.5, unknown: 0.5 }[this.ruling.result];
  }

  /**
   * @param {Tree} tree
   * @param {Node} node
   */
  load(tree, node) {
    this.tree = tree;
    this.go(node);
  }

  /** @param {Node | null | undefined} node */
  go(node) {
    if (!node) return;
    Object.assign(this, { node, notice: "" });
    this.changed();
  }

  /** @param {string} notice */
  say(notice) {
    this.notice = notice;
    this.changed();
  }

  /**
   * Makes a person's move, or says why not.
   * @param {string} move
   */
  play(move) {
    if (!this.ruling) return;
    const { stones, refused } = this.ruling;
    if (!this.isOpen) this.say("The game is over. Step back to try another move.");
    else if (refused?.[move]) this.say(`${refused[move]}.`);
    else if (![...stones.black, ...stones.white].includes(move)) this.go(this.tree.after(this.node, move));
  }

  /**
   * Adds a line that the server has found, and goes to its first move.
   * @param {string[]} moves
   * @param {Node} from
   */
  enter(moves, from = this.node) {
    const nodes = [from];
    for (const move of moves) nodes.push(this.tree.after(nodes.at(-1) ?? from, move));
    this.go(nodes[1]);
  }

  /** @param {string} point A move for the engine to leave out here, or to consider again. */
  toggleExcluded(point) {
    const { node, ruling } = this;
    if (!ruling || [...ruling.stones.black, ...ruling.stones.white].includes(point)) return;
    const others = (node.excluded ?? []).filter((excluded) => excluded !== point);
    node.excluded = node.excluded?.includes(point) ? others : [...others, point];
    this.changed();
  }
}
