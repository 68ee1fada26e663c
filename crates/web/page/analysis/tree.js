// A game with its variations. It knows nothing of the rules, which the server does.

import { opposite } from "../game.js";

/** @import {Question} from "../api.js" */
/** @import {Color} from "../game.js" */
/** @typedef {Record<Color, string[]> & {to_move: Color}} SetUp */

/**
 * @typedef {object} Remark What a review has said of a move.
 * @property {string} best
 * @property {number} chance Black's, after the move.
 * @property {number} loss
 * @property {"inaccuracy" | "mistake" | "blunder" | null} slip
 * @property {string[]} missed_win
 * @property {boolean} lost_the_game
 */

/**
 * @typedef {object} Contents A node holds a move, a set-up, or only notes.
 * @property {Color | null} [color]
 * @property {string | null} [move]
 * @property {SetUp | null} [set_up] The position, wherever the moves do not give it. The root always has one.
 * @property {[id: string, text: string][]} properties What else its record says.
 * @property {Remark} [remark]
 * @property {number} [chance] Black's, as the engine last saw it.
 * @property {string} [result] The record's, on the node where it ends.
 * @property {string[]} [excluded] The moves from here that the engine is to leave out.
 */

/** @typedef {Contents & {parent: number | null}} FlatNode As routes and storage have it, with its parent's index. */
/** @typedef {Contents & {parent: Node | null, children: Node[]}} Node The first child continues the line. */

/**
 * The nodes from the root to this one.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [node];
  for (let above = node.parent; above; above = above.parent) path.push(above);
  return path.reverse();
}

/** @type {(node: Node) => Node} Where a node's line ends. */
export const endOf = (node) => (node.children[0] ? endOf(node.children[0]) : node);

/** @type {(node: Node) => Node[]} The whole line that runs through a node. */
export const lineOf = (node) => pathTo(endOf(node));

/** @type {(node: Node) => number} */
export const numberOf = (node) => pathTo(node).filter(({ move }) => move).length;

/** @type {(node: Node, id: string) => string | undefined} */
export const property = (node, id) => node.properties.find(([name]) => name === id)?.[1];

/**
 * The last set-up on the way to a node, and the moves since.
 * @param {Node} node
 */
export function stretchTo(node) {
  const path = pathTo(node);
  const start = path.findLastIndex(({ set_up }) => set_up);
  return { setUp: /** @type {SetUp} */ (path[start]?.set_up), played: path.slice(start + 1).filter(({ move }) => move) };
}

/** @param {Node} node */
export function moverAt(node) {
  const { setUp, played } = stretchTo(node);
  return played.length % 2 === 0 ? setUp.to_move : opposite(setUp.to_move);
}

export class Tree {
  /** Counts the changes to its shape, so that a view can tell when it is stale. */
  revision = 0;

  /**
   * @param {Question} game Its rule and size, as the routes take them.
   * @param {FlatNode[]} flat Each after its parent.
   */
  constructor(game, flat) {
    /** @type {Node[]} */
    const nodes = [];
    for (const contents of flat) {
      /** @type {Node} */
      const node = { ...contents, parent: nodes[contents.parent ?? -1] ?? null, children: [] };
      node.parent?.children.push(node);
      nodes.push(node);
    }
    this.game = game;
    this.root = /** @type {Node} */ (nodes[0]);
  }

  /** @type {(game: Question, setUp: SetUp) => Tree} */
  static of = (game, setUp) => new Tree(game, [{ parent: null, set_up: setUp, properties: [] }]);

  get isGo() {
    return this.game.game === "go";
  }

  /** Every node, each after its parent and its elder siblings. */
  get nodes() {
    const nodes = [this.root];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  /** @returns {FlatNode[]} In the order of `nodes`. */
  flatten() {
    const { nodes } = this;
    const indices = new Map(nodes.map((node, index) => [node, index]));
    return nodes.map((node) => ({ ...node, parent: node.parent && (indices.get(node.parent) ?? null), children: undefined }));
  }

  /**
   * A node's position, as the routes take it.
   * @param {Node} node
   * @returns {Question}
   */
  position(node) {
    const { setUp: { black, white, to_move }, played } = stretchTo(node);
    const isUsual = black.length + white.length === 0 && to_move === "black";
    const stones = isUsual ? null : { black_stones: black.join(""), white_stones: white.join(""), to_move };
    return { ...this.game, ...stones, moves: played.map(({ move }) => move).join("") };
  }

  /**
   * The node after a move, which is added if it is new.
   * @param {Node} parent
   * @param {string} move
   */
  after(parent, move) {
    const known = parent.children.find((child) => child.move === move);
    if (known) return known;
    /** @type {Node} */
    const node = { parent, children: [], color: moverAt(parent), move, properties: [] };
    parent.children.push(node);
    this.revision += 1;
    return node;
  }

  /** @param {Node} node It goes with all that follows it. */
  remove(node) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    this.revision += 1;
  }

  /** @param {Node} node Its line becomes the main one. */
  promote(node) {
    for (const step of pathTo(node)) {
      this.remove(step);
      step.parent?.children.unshift(step);
    }
  }
}
