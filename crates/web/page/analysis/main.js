// Joins the study and its tools to the board, the panel, the buttons and the keyboard.

import { BLANK, BoardView, UPRIGHT, flipped, rotated } from "../board.js";
import { button, element, find, onClicks, select, setText } from "../dom.js";
import { prepareFrame } from "../frame.js";
import { capital, ending } from "../words.js";
import { Address } from "./address.js";
import { Duel } from "./duel.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { Files } from "./files.js";
import { drawGraph, prepareGraph } from "./graph.js";
import { MoveList } from "./moves.js";
import { preview } from "./previews.js";
import { Review } from "./review.js";
import { LEGENDS, overlayNotes, sceneOf } from "./scene.js";
import { prepareSettings } from "./settings.js";
import { Solver } from "./solver.js";
import { Study } from "./study.js";
import { endOf, pathTo, property } from "./tree.js";

/** @import {Tree} from "./tree.js" */

/** @type {Record<string, string | undefined>} The button that each key presses. */
const SHORTCUTS = {
  home: "first", arrowleft: "back", pageup: "back", arrowright: "forward", pagedown: "forward", end: "last", v: "variation",
  m: "promote", delete: "remove", x: "pass", 1: "numbers", f: "flip", t: "rotate", e: "exclude",
  l: "power", r: "review", w: "solve", d: "defences", n: "set-up", o: "open", s: "save",
};

const study = new Study(refresh);
const duel = new Duel(study);
const [engine, review, solver, editor] = [new Engine(study), new Review(study), new Solver(study, duel), new Editor(study)];
const [moves, files, address] = [new MoveList(study), new Files(study), new Address(study)];
const board = new BoardView(choose);
const inquiries = [study.rules, engine.search, engine.policy, review.findings, solver.solution];
const overlay = select("overlay");

let view = UPRIGHT;
let scene = BLANK;
/** @type {Tree | null} */
let shownTree = null;

/** @type {(id: string) => boolean} */
const isPressed = (id) => button(id).ariaPressed === "true";

/** @param {string} point */
function choose(point) {
  if (editor.isOn) return editor.place(point);
  if (isPressed("exclude")) return study.toggleExcluded(point);
  if (duel.isThinking) return;
  const before = study.node;
  study.play(point);
  if (study.node !== before) duel.answer();
}

/** Puts to the server whatever the study now needs to know, and shows all that is known. */
function refresh() {
  if (study.tree !== shownTree) return changeTree();
  for (const part of [study, editor, duel, review, solver, address]) part.update();
  engine.update(editor.isOn || duel.isOn || review.findings.running || solver.solution.running);
  for (const part of [engine, review, solver, duel, editor, moves, files]) part.draw();
  drawBoard();
  drawGraph(study);
  drawControls();
  // A ruling takes a moment, in which the status would only flicker.
  if (study.rules.done) drawStatus();
}

/** Another tree may be of another game, which has other overlays. */
function changeTree() {
  const { isGo, game, root } = (shownTree = study.tree);
  for (const choice of overlay.options) choice.hidden = choice.disabled = choice.value === (isGo ? "threats" : "ownership");
  if (overlay.selectedOptions[0]?.disabled) overlay.value = study.overlay = "best";
  const [black, white] = [property(root, "PB"), property(root, "PW")];
  setText(element("rule-name"), `${capital(String(game.game ?? game.rule))} · ${game.size}×${game.size}${isGo ? ` · Komi ${game.komi}` : ""}`);
  setText(element("players"), black || white ? `${black || "Black"} – ${white || "White"}` : "");
  editor.close();
}

function drawBoard() {
  const notes = duel.notes ?? solver.notes ?? overlayNotes(study, engine);
  if (editor.isOn) scene = editor.scene;
  else if (study.rules.done || scene === BLANK) scene = sceneOf(study, { notes, numbered: isPressed("numbers"), preview: preview() });
  const isWaiting = !editor.isOn && (!study.rules.done || duel.isThinking);
  board.show({ ...scene, view, open: scene.open && !isWaiting });
}

function drawControls() {
  const { node, tree } = study;
  button("first").disabled = button("back").disabled = button("remove").disabled = !node.parent;
  button("forward").disabled = button("last").disabled = node.children.length === 0;
  button("variation").disabled = !branch();
  button("promote").disabled = pathTo(node).every((step) => !step.parent || step.parent.children[0] === step);
  button("pass").hidden = !tree.isGo;
  const marks = isPressed("exclude") ? "exclude" : duel.isOn ? "duel" : solver.notes ? "solver" : study.overlay;
  setText(element("legend"), LEGENDS[marks] ?? "");
  const trouble = inquiries.find((inquiry) => inquiry.trouble)?.trouble ?? "";
  element("trouble").hidden = !trouble;
  setText(element("trouble-text"), trouble);
}

function drawStatus() {
  const { ruling, isOpen, notice, node, mover } = study;
  const declared = { black: " The record gives Black the win.", white: " The record gives White the win.", draw: " The record gives a draw." }[node.result ?? ""];
  const state = !ruling ? "" : isOpen ? `${capital(mover)} to move.${declared ?? ""}` : ending(ruling, `${capital(ruling.result)} wins`);
  setText(element("status"), notice || state);
  setText(element("comment"), property(node, "C") ?? "");
}

/** The last node on the way here that has a sibling. */
const branch = () => pathTo(study.node).findLast(({ parent }) => parent && parent.children.length > 1);

function nextVariation() {
  const fork = branch();
  const siblings = fork?.parent?.children ?? [];
  if (fork) study.go(siblings[(siblings.indexOf(fork) + 1) % siblings.length]);
}

/** @type {(change: () => unknown) => () => void} */
const refreshing = (change) => () => {
  change();
  refresh();
};

/** @type {(id: string) => () => void} */
const toggle = (id) => refreshing(() => (button(id).ariaPressed = String(!isPressed(id))));

async function openAddress() {
  if (await address.open()) review.start();
  refresh();
}

prepareFrame(SHORTCUTS);
prepareGraph(study);
onClicks({
  first: () => study.go(study.tree.root),
  back: () => study.go(study.node.parent),
  forward: () => study.go(study.node.children[0]),
  last: () => study.go(endOf(study.node)),
  variation: nextVariation,
  promote: refreshing(() => study.tree.promote(study.node)),
  remove: () => {
    study.tree.remove(study.node);
    study.go(study.node.parent);
  },
  pass: () => study.play("pass"),
  numbers: toggle("numbers"),
  exclude: toggle("exclude"),
  flip: refreshing(() => (view = flipped(view))),
  rotate: refreshing(() => (view = rotated(view))),
  play: () => location.assign("./"),
  retry: refreshing(() => inquiries.forEach((inquiry) => inquiry.forgive())),
});
overlay.value = study.overlay;
overlay.addEventListener("change", refreshing(() => (study.overlay = overlay.value)));
board.onRightClick((point) => editor.isOn || study.toggleExcluded(point));
// The arrow keys steer a board that has the focus, so a click must not give it that: they are wanted for the moves.
find("#board", SVGSVGElement).addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
addEventListener("hashchange", openAddress);

await prepareSettings(refresh);
if (!address.restore()) await openAddress();
