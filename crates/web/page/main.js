// Joins the table to the board, the panel, the buttons and the keyboard.

import { fragment, listRuns } from "./api.js";
import { BoardView, UPRIGHT, lettersOf, pointOf, stonesOf } from "./board.js";
import { button, element, onClicks, select, setText } from "./dom.js";
import { prepareFrame, tell } from "./frame.js";
import { colorOfMove, colorToMove, other } from "./game.js";
import { notesOf } from "./go.js";
import { showClocks, showPanel } from "./panel.js";
import { describeGame, prepareRecords } from "./records.js";
import { chosenSetup, openSetup, prepareSetup } from "./setup.js";
import { loadGame } from "./storage.js";
import { Table } from "./table.js";

/** @import {Question} from "./api.js" */
/** @import {Color, Setup} from "./game.js" */

/** How long the resign button waits for its second press. */
const CONFIRM_TIME = 3000;
/** @type {Record<string, string | undefined>} The button that each key presses. */
const SHORTCUTS = { a: "analyse", n: "new", u: "undo", r: "redo", h: "hint", o: "open", s: "save", p: "pause", x: "pass" };

prepareSetup(start);
const saved = loadGame();
const { game, thinking } =
  saved && saved !== "unreadable" ? saved : { game: { setup: chosenSetup(), actions: [], undone: [] }, thinking: 0 };
const table = new Table(game, show);
const board = new BoardView((point) => table.place(point));

/** @type {Map<string, Color>} */
let stones = new Map();

/** Only the server knows what a move of Go captures, so the stones stay as they are until it has ruled. */
function updateStones() {
  const { ruling, state, game } = table;
  if (game.setup.rule !== "go") stones = new Map(state.moves.map((point, index) => [point, colorOfMove(index)]));
  else if (ruling) stones = stonesOf(ruling.stones);
  else if (state.moves.length === 0) stones = new Map();
}

function show() {
  updateStones();
  const { ruling, state, hint, thoughts, searching } = table;
  board.show({
    size: table.game.setup.size,
    letters: lettersOf(table.game.setup.rule === "go"),
    view: UPRIGHT,
    stones,
    last: pointOf(state.moves.at(-1)),
    mover: colorToMove(state),
    notes: notesOf(table),
    fouls: table.over ? [] : Object.keys(ruling?.fouls ?? {}),
    winningLine: ruling?.winning_line ?? [],
    hint: pointOf(hint),
    considered: searching && thoughts?.stones === state.moves.length ? pointOf(thoughts.report.lines[0]?.moves[0]) : null,
    open: table.takesStone,
    counting: Boolean(ruling?.count),
  });
  showPanel(table);
}

/** @param {Setup} setup */
function start(setup) {
  table.load({ setup, actions: [], undone: [] });
  board.focus();
}

/** A rematch changes sides. */
function playAgain() {
  const { setup } = table.game;
  const { engine, rivals } = setup;
  start({ ...setup, engine: engine === null ? null : other(engine), rivals: rivals && [rivals[1], rivals[0]], names: undefined });
}

/** @param {boolean} armed */
function armResign(armed) {
  button("resign").classList.toggle("armed", armed);
  setText(element("resign-label"), armed ? "Sure?" : "Resign");
}

function resign() {
  const armed = button("resign").classList.contains("armed");
  armResign(!armed);
  if (armed) table.resign();
  else setTimeout(() => armResign(false), CONFIRM_TIME);
}

/**
 * The button that was pressed is about to vanish, so the board takes the focus.
 * @param {import("./game.js").Deed} deed
 */
function decide(deed) {
  if (table.personsTurn && table.state.phase === "choose") table.act(deed);
  board.focus();
}

/** @type {(more: Question) => void} Takes the game to the analysis board. It will still be here afterwards. */
const analyse = (more) => location.assign(`analysis.html${fragment({ ...describeGame(table), ...more })}`);

prepareFrame(SHORTCUTS);
onClicks({
  new: openSetup,
  again: playAgain,
  resign,
  analyse: () => analyse({}),
  review: () => analyse({ review: true }),
  runs: () => void window.open("runs.html", "_blank", "noopener"),
  pass: () => table.place("pass"),
  "play-on": () => table.act({ type: "play-on" }),
  undo: () => table.undo(),
  redo: () => table.redo(),
  hint: () => table.askHint(),
  pause: () => table.togglePause(),
  retry: () => table.retry(),
  "take-black": () => decide({ type: "take", color: "black" }),
  "take-white": () => decide({ type: "take", color: "white" }),
  extend: () => decide({ type: "extend" }),
});

const overlay = select("overlay");
overlay.addEventListener("change", () => table.showOverlay(overlay.value));

addEventListener("pagehide", () => table.save());
setInterval(() => {
  table.checkFlag();
  showClocks(table);
}, 100);

// A watcher who had stepped back does not want the moves ahead played over.
table.paused = game.setup.rivals !== undefined && game.undone.length > 0;
table.resume(game, thinking);
if (saved === "unreadable") tell("The saved game could not be read, so this is a new one.");
prepareRecords(table);
listRuns().then((runs) => (button("runs").hidden = runs === null), () => {});
board.focus();
