// Draws what stands beside the board: the rule, the players, the moves, the buttons and the engine's thinking.

import { button, element, find, html, setText } from "./dom.js";
import { showTrouble } from "./frame.js";
import { colorOfMove, colorOfSeat, opposite, other, recordedWinner, undo } from "./game.js";
import { OPENINGS, RULE_SETS, hasEngine } from "./games.js";
import { GO_LEGENDS, countInWords, leadInWords } from "./go.js";
import { sentences, t } from "./language.js";
import { colorName, moveName, ruleName, ruleText, strengthOf } from "./names.js";
import { showOdds } from "./odds.js";
import { openingName, showChoices } from "./opening.js";
import { showResign } from "./resign.js";
import { clockFace, effort, nameOf, secondOpinion, status, verdict } from "./words.js";

/** @import {Seat, State} from "./game.js" */
/** @import {Table} from "./table.js" */

/** Below this many milliseconds a clock turns red and shows tenths. */
const LOW_TIME = 10_000;

/** @type {string[] | null} */
let listedMoves = null;

/**
 * Each seat's card. The person sits on the near side.
 * @param {Table} table
 * @returns {[HTMLElement, Seat][]}
 */
function cards(table) {
  const far = table.game.setup.engine ?? 1;
  return [[element("far-player"), far], [element("near-player"), other(far)]];
}

/** @param {Table} table */
export function showClocks(table) {
  for (const [card, seat] of cards(table)) {
    const [face, time] = [find(".clock", HTMLElement, card), table.clock(seat)];
    const low = table.game.setup.clock > 0 && time < LOW_TIME;
    setText(face, clockFace(time, low));
    face.classList.toggle("low", low);
    face.classList.toggle("running", !table.over && seat === table.state.turn);
  }
}

/** @param {Table} table */
export function showPanel(table) {
  const { rule, size, komi = 0, opening, engine } = table.game.setup;
  const { counts, makesRows } = table.type;
  const terms = counts ? t("Komi {komi}", { komi }) : opening === "free" ? t("Free opening") : OPENINGS[opening].name;
  setText(element("rule-name"), `${ruleName(rule)} · ${size}×${size} · ${terms}`);
  element("overlay-field").hidden = !counts;
  element("area-overlay").hidden = Boolean(RULE_SETS[rule]?.byTerritory);
  element("odds").hidden = !makesRows;
  const name = rule === "renju" && openingName(table.ruling);
  if (table.ruling || table.state.moves.length < 3) setText(element("rule-text"), sentences(ruleText(table.game.setup), name && t("Opening: {name}.", { name })));
  const strength = strengthOf(table.game.setup);
  for (const [card, seat] of cards(table)) {
    const [disc, color] = [find(".disc", HTMLElement, card), colorOfSeat(table.state, seat)];
    Object.assign(disc, { className: `disc ${color ?? ""}`, role: "img", ariaLabel: color ? colorName(color).toLowerCase() : t("no colour yet") });
    setText(find(".name", HTMLElement, card), nameOf(table, seat) + (seat === engine ? ` · ${strength}` : ""));
    const [captures, taken] = [find(".captures", HTMLElement, card), color && table.ruling?.captures?.[color]];
    if (table.ruling) setText(captures, taken ? t("{count} captured", { count: taken }) : "");
  }
  showTrouble(table.trouble);
  showClocks(table);
  showThoughts(table);
  // A ruling takes a moment, in which the status and the buttons would only flicker. Until then they are out of date.
  const isRuled = Boolean(table.ruling || table.trouble);
  element("status").ariaBusy = String(!isRuled);
  if (isRuled) showTurn(table);
  showResign(table);
  showMoves(table.state);
}

/** @param {Table} table */
function showTurn(table) {
  const { opened, moves } = table.state;
  setText(element("status"), table.notice || status(table));
  element("status").classList.toggle("final", table.over);
  showChoices(table);
  const [count, lead] = [table.state.conceded || !table.over ? null : table.ruling?.count, table.ruling?.ownership?.lead];
  const estimate = lead === undefined ? "" : leadInWords(lead);
  const detail = sentences(secondOpinion(table), count && table.ruling ? countInWords(table.ruling) : estimate);
  setText(element("detail"), detail);
  element("detail").hidden = detail === "";
  button("pass").hidden = !(table.type.passes || table.game.setup.passes) || !opened || table.over || table.game.setup.rivals !== undefined;
  button("pass").disabled = !table.personsTurn || table.ruling?.may_pass === false;
  setText(element("map-legend"), table.type.counts ? (GO_LEGENDS[table.ruling?.count ? "count" : table.overlay] ?? "") : "");
  button("play-on").hidden = !count;
  button("decline").hidden = !table.type.counts || table.state.conceded?.type !== "resign" || table.state.conceded.seat !== table.game.setup.engine;
  button("again").hidden = !table.over;
  button("review").hidden = !table.over || moves.length === 0 || !hasEngine(table.game.setup);
  button("undo").disabled = undo(table.game) === null;
  button("redo").disabled = table.game.undone.length === 0;
  button("hint").disabled = !table.personsTurn || !opened;
  const watched = table.game.setup.rivals !== undefined;
  button("resign").disabled = table.over || watched;
  button("pause").hidden = table.over || !watched;
  setText(button("pause"), table.paused ? t("Resume") : t("Pause"));
}

/** @param {State} state */
function showMoves({ moves, skipped }) {
  if (moves !== listedMoves) {
    listedMoves = moves;
    const cells = moves.map((point, index) => html("span", { class: index === moves.length - 1 ? "latest" : "" }, moveName(point)));
    if (skipped && moves.length > 0) cells.unshift(html("i", {}));
    const rows = cells.flatMap((_, index) => (index % 2 === 0 ? [html("li", {}, ...cells.slice(index, index + 2))] : []));
    element("moves").replaceChildren(...rows);
    showLatestMove();
  }
}

function showLatestMove() {
  element("record").scrollTop = element("record").scrollHeight;
}

// Buttons that appear take their room from the list.
new ResizeObserver(showLatestMove).observe(element("record"));

/** @param {Table} table Its game is over. */
function showOutcome(table) {
  const { state, ruling } = table;
  const loser = state.conceded && state.conceded.seat !== null ? colorOfSeat(state, state.conceded.seat) : null;
  const winner = state.conceded ? loser && opposite(loser) : (recordedWinner(table) ?? ruling?.result);
  const isWon = winner === "black" || winner === "white";
  setText(element("verdict"), isWon ? t("{color} has won", { color: colorName(winner) }) : t("The game is over"));
  showOdds(isWon ? [1, 0, 0] : undefined, isWon ? winner : "black");
  setText(element("line"), "");
}

/** @param {Table} table */
function showThoughts(table) {
  const { thoughts, searching, state } = table;
  const [line, mover] = [thoughts?.report.lines[0], colorOfMove((thoughts?.stones ?? 0) + state.skipped)];
  element("thoughts").classList.toggle("live", searching);
  setText(element("effort"), thoughts && line ? effort(thoughts.report) : "");
  if (table.over) return showOutcome(table);
  // The moves that have been played since the search bring its mate nearer.
  const played = state.moves.length - (thoughts?.stones ?? 0);
  setText(element("verdict"), line ? verdict({ ...line, mate: line.mate && Math.max(1, Math.abs(line.mate) - played) }, mover) : t("Engine"));
  showOdds(line?.odds, mover);
  setText(element("line"), line ? line.moves.map(moveName).join(" ") : t("Its best line appears here as it thinks."));
}
