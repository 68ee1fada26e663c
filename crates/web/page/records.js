// Opens a record file as a game at the table, and saves the table's game as one.

import { Refusal, explain, position, recordAddress } from "./api.js";
import { dialog, element, onClicks } from "./dom.js";
import { tell } from "./frame.js";
import { colorOfSeat } from "./game.js";
import { filePicker, openGame, warningsOf } from "./open.js";
import { nameOf } from "./words.js";

/** @import {Opened} from "./api.js" */
/** @import {Action, Game, Setup} from "./game.js" */
/** @import {Table} from "./table.js" */

/**
 * A record's main line as a game between two people, so that undo and redo step through it.
 * @param {NonNullable<Opened["game"]>} record
 * @returns {Game}
 */
function gameOf(record) {
  if (!record.plain || (record.game !== "go" && record.row !== 5)) {
    throw new Refusal("a game to play on is Go or five-in-a-row, in turn, with no set-up stones but a handicap; the analysis board opens any");
  }
  const { rule = "go", size, komi, placed, players } = record;
  /** @type {Setup} */
  const setup = { rule, size, komi, placed, opening: "free", engine: null, level: 1, clock: 0, increment: 0, names: [players.black, players.white] };
  /** @type {Action[]} */
  const actions = record.moves.map((point) => ({ type: "stone", point, spent: 0 }));
  if (record.declared && record.result !== "draw" && !record.count) {
    const type = record.ending === "resignation" ? "resign" : record.ending === "time" ? "flag" : "forfeit";
    actions.push({ type, seat: record.result === "black" ? 1 : 0, spent: 0 });
  }
  return { setup, actions, undone: [] };
}

/**
 * @param {File} file
 * @param {Table} table
 */
async function open(file, table) {
  try {
    // A pos file states no size, so it is read for the board that is on the table.
    const opened = await openGame(file, { pos_size: table.game.setup.size });
    if (!opened) return;
    table.load(gameOf(opened.game));
    tell(warningsOf(file, opened));
  } catch (error) {
    tell(explain(`${file.name} was not opened`, error));
  }
}

/**
 * The table's position, its players, and a result that came about off the board.
 * @param {Table} table
 */
export function describeGame(table) {
  const { state } = table;
  const facts = position(table.game.setup, state);
  for (const seat of /** @type {const} */ ([0, 1])) {
    const color = colorOfSeat(state, seat);
    if (color) facts[color] = nameOf(table, seat).replace(/^You$/, "Player");
    if (color && state.conceded?.seat === seat) facts[{ flag: "out_of_time", resign: "resigned", forfeit: "forfeited" }[state.conceded.type]] = color;
  }
  return facts;
}

/** @param {Table} table */
function offerDownloads(table) {
  for (const format of ["sgf", "psq", "pos"]) {
    const href = recordAddress({ ...describeGame(table), format });
    Object.assign(element(`save-${format}`), { href, hidden: table.game.setup.rule === "go" && format !== "sgf" });
  }
  dialog("save-dialog").showModal();
}

/** @param {Table} table */
export function prepareRecords(table) {
  onClicks({ open: filePicker((file) => open(file, table)), save: () => offerDownloads(table) });
  element("formats").addEventListener("click", () => dialog("save-dialog").close());
}
