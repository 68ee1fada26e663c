// The review of the line in view: its progress, its summary, and its remark on the current move.

import { stream } from "../api.js";
import { button, element, find, html, onClicks, setText } from "../dom.js";
import { COLORS } from "../game.js";
import { capital } from "../words.js";
import { Inquiry } from "./inquiry.js";
import { offerPreview } from "./previews.js";
import { resources, setting } from "./settings.js";
import { lineOf, numberOf, stretchTo } from "./tree.js";

/** @import {Question} from "../api.js" */
/** @import {Color} from "../game.js" */
/** @import {Preview} from "./previews.js" */
/** @import {Study} from "./study.js" */
/** @import {Node, Remark, Tree} from "./tree.js" */
/** @typedef {{moves: Remark[], losing_move: number | null}} Findings */

/** Each slip's sign, and its name for one and for several. */
export const SLIPS = {
  inaccuracy: { sign: "?!", one: "An inaccuracy", several: "Inaccuracies" },
  mistake: { sign: "?", one: "A mistake", several: "Mistakes" },
  blunder: { sign: "??", one: "A blunder", several: "Blunders" },
};

/** @type {{name: string, kind: string, holds: (remark: Remark) => boolean}[]} What the summary counts. */
const COLUMNS = [
  ...Object.entries(SLIPS).map(([kind, { several }]) => ({ name: several, kind, holds: (/** @type {Remark} */ { slip }) => slip === kind })),
  { name: "Missed wins", kind: "missed", holds: ({ missed_win }) => missed_win.length > 0 },
];

/** @type {(question: Question, signal: AbortSignal, progress: (findings: Findings) => void) => Promise<Findings>} */
const ask = (question, signal, progress) => stream("review", question, signal, progress);

/** @type {(node: Node) => Preview | null} What should have been played in place of a node's move. */
export function betterThan({ remark, color, move }) {
  if (!color || !remark || !(remark.slip || remark.missed_win.length > 0)) return null;
  return { moves: remark.missed_win.length > 0 ? remark.missed_win : [remark.best], mover: color, instead: move };
}

export class Review {
  /** @type {{tree: Tree, played: Node[], question: Question} | null} The review that is under way. */
  #task = null;
  #study;
  #cells;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    this.findings = new Inquiry("The review failed", ask, () => this.#hear());
    this.#cells = this.#addTable();
    offerPreview(button("better"), () => betterThan(study.node), study.changed);
    onClicks({
      review: () => (this.#task ? this.#stop() : this.start()),
      better: () => study.enter(betterThan(study.node)?.moves ?? [], study.node.parent ?? study.node),
      "losing-move": () => study.go(this.#losingMove),
    });
  }

  get #losingMove() {
    return lineOf(this.#study.node).find(({ remark }) => remark?.lost_the_game);
  }

  /** Reviews the moves of the line in view since its last set-up. */
  start() {
    const { tree, node } = this.#study;
    const line = lineOf(node);
    const last = line.findLast(({ move, set_up }) => move && !set_up);
    if (!last) return this.#study.say("There are no moves to review. Play some, or open a game.");
    const [{ played }, result] = [stretchTo(last), line.at(-1)?.result];
    const winner = result === "black" || result === "white" ? { winner: result } : null;
    for (const judged of played) delete judged.remark;
    this.#task = { tree, played, question: { ...tree.position(last), ...winner, ...resources(), time_ms: setting("review-time") } };
    this.#study.say("");
  }

  #stop() {
    this.#task = null;
    this.#study.changed();
  }

  #hear() {
    const { answer, done, trouble } = this.findings;
    for (const [index, node] of this.#task?.played.entries() ?? []) {
      const remark = answer?.moves[index];
      if (remark) node.remark = { ...remark, lost_the_game: answer.losing_move === index + 1 };
    }
    if (done && !trouble) this.#task = null;
    this.#study.changed();
  }

  update() {
    if (this.#task?.tree !== this.#study.tree) this.#task = null;
    this.findings.follow(this.#task?.question ?? null);
  }

  draw() {
    const [judged, total] = [this.findings.answer?.moves.length ?? 0, this.#task?.played.length ?? 0];
    setText(button("review"), this.#task ? `Stop · ${judged}/${total}` : "Review");
    Object.assign(find("#progress", HTMLProgressElement), { hidden: !this.#task, max: total || 1, value: judged });
    this.#drawSummary();
    this.#drawRemark();
  }

  #drawSummary() {
    const [line, losing] = [lineOf(this.#study.node), this.#losingMove];
    element("summary").hidden = !line.some(({ remark }) => remark);
    for (const { cell, among } of this.#cells) {
      const count = among(line).length;
      setText(cell, String(count));
      cell.toggleAttribute("disabled", count === 0);
    }
    button("losing-move").hidden = !losing;
    if (losing) setText(button("losing-move"), `${capital(losing.color ?? "")} lost the game at move ${numberOf(losing)}, ${losing.move}`);
  }

  #drawRemark() {
    const { node } = this.#study;
    const [{ remark }, better] = [node, betterThan(node)];
    element("remark").hidden = !better;
    if (!remark || !better) return;
    const slip = remark.slip && `${SLIPS[remark.slip].one}: ${Math.round(100 * remark.loss)}% thrown away.`;
    const isMissed = remark.missed_win.length > 0;
    const sentences = [slip, isMissed && "It misses a proven win.", remark.lost_the_game && "It lost the game."];
    element("remark").className = remark.slip ?? "missed";
    setText(element("remark-text"), sentences.filter(Boolean).join(" "));
    setText(button("better"), `${remark.best} ${isMissed ? "would have won" : "was better"}`);
  }

  /** Makes the summary's table, in which each count leads to the next such move. */
  #addTable() {
    const rows = COLORS.map((color) => ({ color, cells: COLUMNS.map((column) => this.#cell(color, column)) }));
    element("counts").append(
      html("tr", {}, html("td", {}), ...COLUMNS.map(({ name }) => html("th", { scope: "col" }, name))),
      ...rows.map(({ color, cells }) => html("tr", {}, html("th", { scope: "row" }, capital(color)), ...cells.map(({ cell }) => html("td", {}, cell)))),
    );
    return rows.flatMap(({ cells }) => cells);
  }

  /**
   * @param {Color} color
   * @param {typeof COLUMNS[number]} column
   */
  #cell(color, { kind, holds }) {
    /** @type {(line: Node[]) => Node[]} */
    const among = (line) => line.filter((node) => node.color === color && node.remark && holds(node.remark));
    const cell = html("button", { id: `${color}-${kind}`, class: kind, title: "Go to the next" });
    cell.addEventListener("click", () => {
      const line = lineOf(this.#study.node);
      this.#study.go(among(line.slice(line.indexOf(this.#study.node) + 1))[0] ?? among(line)[0]);
    });
    return { cell, among };
  }
}
