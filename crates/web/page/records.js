// Opens a record file as a game at the table, and saves the table's game as one.

import { readRecord, recordAddress } from "./api.js";
import { button, element, find, setText } from "./dom.js";
import { colorOfSeat, stateOf } from "./game.js";
import { nameOf } from "./words.js";

/** @import {Opened, Question} from "./api.js" */
/** @import {Action, Game, Setup} from "./game.js" */
/** @import {Table} from "./table.js" */

const picker = find("#file", HTMLInputElement);
const asking = find("#open-dialog", HTMLDialogElement);
const ruleField = find("#open-rule", HTMLSelectElement);
const numberField = find("#open-number", HTMLInputElement);

/**
 * A record's main line as a game between two people, so that undo and redo step through it.
 * @param {NonNullable<Opened["game"]>} record
 * @returns {Game}
 */
function gameOf(record) {
  if (!record.plain || (record.game !== "go" && record.row !== 5)) {
    throw new Error("the page shows Go and five-in-a-row played in turn, with no set-up stones but a handicap; try the tengen show command");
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

/** @type {(opened: Opened) => boolean} */
const statesItsRules = ({ game, stated_rule: stated }) => game !== null && (game.game === "go" || stated !== null);

/**
 * Asks what the file leaves open: its rule, and which of its games. Null if the person cancels.
 * @param {Opened} opened
 * @returns {Promise<Question | null>}
 */
function ask(opened) {
  const [{ games, game }, isClear] = [opened, statesItsRules(opened)];
  const doubt = game ? "The file does not say which rule was played." : "The file does not make clear which game it holds.";
  setText(element("open-note"), isClear ? `The file holds ${games} games.` : doubt);
  element("open-rule-field").hidden = isClear;
  element("open-number-field").hidden = games === 1;
  Object.assign(numberField, { value: "1", max: String(games) });
  asking.returnValue = "";
  asking.showModal();
  return new Promise((resolve) => {
    asking.onclose = () => {
      const rule = element("open-rule-field").hidden ? {} : { [ruleField.value === "go" ? "game" : "rule"]: ruleField.value };
      resolve(asking.returnValue === "open" ? /** @type {Question} */ ({ index: numberField.value, ...rule }) : null);
    };
  });
}

/**
 * @param {File} file
 * @param {Table} table
 * @param {(text: string) => void} tell
 */
async function open(file, table, tell) {
  try {
    // A pos file states no size, so it is read for the board that is on the table.
    let opened = await readRecord(file, { pos_size: table.game.setup.size });
    if (opened.games > 1 || !statesItsRules(opened)) {
      const answers = await ask(opened);
      if (!answers) return;
      opened = await readRecord(file, { pos_size: table.game.setup.size, ...answers });
    }
    if (!opened.game) throw new Error("that game does not make clear which game it is");
    table.load(gameOf(opened.game));
    tell(opened.warnings.map((warning) => `${file.name}: ${warning}.`).join(" "));
  } catch (error) {
    tell(`${file.name} was not opened: ${/** @type {Error} */ (error).message}.`);
  }
}

/** @param {Table} table */
function offerDownloads(table) {
  const state = stateOf(table.game);
  /** @type {Question} */
  const facts = {};
  for (const seat of /** @type {const} */ ([0, 1])) {
    const color = colorOfSeat(state, seat);
    if (color) facts[color] = nameOf(table, seat).replace(/^You$/, "Player");
    if (color && state.conceded?.seat === seat) facts[{ flag: "out_of_time", resign: "resigned", forfeit: "forfeited" }[state.conceded.type]] = color;
  }
  for (const format of ["sgf", "psq", "pos"]) {
    const href = recordAddress(table.game.setup, state, { ...facts, format });
    Object.assign(element(`save-${format}`), { href, hidden: table.game.setup.rule === "go" && format !== "sgf" });
  }
  find("#save-dialog", HTMLDialogElement).showModal();
}

/**
 * @param {Table} table
 * @param {(text: string) => void} tell Shows a message, or with no text, takes the last one away.
 */
export function prepareRecords(table, tell) {
  button("open").addEventListener("click", () => picker.click());
  button("save").addEventListener("click", () => offerDownloads(table));
  element("formats").addEventListener("click", () => find("#save-dialog", HTMLDialogElement).close());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) open(file, table, tell);
  });
}
