// Reviewing a game on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { harness } from "./support.js";

const { analyse, open, tengen } = harness();

/** White ignores an open three, and then Black ignores both its own and White's. */
const GAME = "h8 h10 i8 i10 j8 j10 a1 g10 a2 k10";

test("a finished game is reviewed in one click, saved with its remarks, and still on the table", async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person" });
  await tab.play(GAME);
  await tab.page.click("#review");
  await tab.shows("#losing-move", "Black lost the game at move 7, a1");
  assert.equal(await tab.text("#black-missed"), "1");
  await tab.page.click("#losing-move");
  await tab.shows("#remark", "A blunder: 100% thrown away. It misses a proven win. It lost the game.");
  await tab.marks("#marks .slip.blunder", "a1");
  const better = await tab.points("#marks .hint");
  assert.match(better, /^[gk]8$/);

  await tab.page.hover("#better");
  await tab.marks("#stones .black", "h8 i8 j8");
  await tab.page.click("#better");
  await tab.marks("#marks .last", better);
  const saved = await tab.download("#save");
  assert.match(saved, /;B\[ao\]C\[Black 0%. A blunder[^\]]*This move lost the game.\]SBKV\[0.0\]BM\[2\]/);
  assert.equal(saved.match(/\(;B\[[gk]h\]/g).length, 1, "the better line is written once");
  assert.equal(tengen(saved, "show").moves.join(" "), GAME);

  await tab.page.click("#play");
  await tab.says("White wins with five in a row.");
});

test("a resignation gives a game its loser, and the chart leads to each move", async () => {
  const tab = await analyse("moves=h8h10i8i10j8j10a1g10&resigned=black&review=true");
  await tab.shows("#losing-move", "move 7, a1");
  const { width } = await tab.page.locator("#graph").boundingBox();
  await tab.page.click("#graph", { position: { x: (6 * width) / 8, y: 30 } });
  assert.equal(await tab.page.getAttribute("#graph", "aria-valuetext"), "Move 6, j10: Black 100%");
  await tab.press("ArrowRight");
  assert.equal(await tab.page.getAttribute("#graph", "aria-valuetext"), "Move 7, a1: Black 0%");
});

test("a review that is stopped keeps the moves that it has judged, and names no losing move", async () => {
  const corners = [..."acegikmo"].flatMap((column) => [1, 4, 7, 10, 13].map((row) => `${column}${row}`));
  const tab = await analyse(`moves=${corners.join("")}&resigned=white&review=true`, { settings: { "review-time": 2000 } });
  await tab.shows("#review", /^Stop · [1-9]\d?\/40$/);
  await tab.page.click("#review");
  assert.equal(await tab.text("#review"), "Review");
  const judged = (await tab.download("#save")).match(/SBKV/g).length;
  assert.ok(judged < 40 && (await tab.page.isHidden("#losing-move")));
});

test("Go is reviewed with its handicap and passes", async () => {
  const tab = await analyse("game=go&handicap=2&moves=E5passG3&review=true");
  await tab.page.waitForSelector("#summary");
  await tab.shows("#review", "Review");
  const saved = await tab.download("#save");
  assert.equal(saved.match(/SBKV/g).length, 3);
  const { placed, moves } = tengen(saved, "show");
  assert.deepEqual([placed, moves], [["C3", "G7"], ["E5", "pass", "G3"]]);
});

test("a review gives way to a game and loses nothing", async () => {
  const tab = await analyse("moves=h8o1a15o15a1h1h15a8&review=true", { settings: { threads: 2, "review-time": 500 } });
  await tab.page.waitForSelector("#summary");
  const game = await open();
  await game.newGame({ level: 1, side: "second" });
  await game.says("Tengen played");
  await tab.shows("#review", "Review");
  assert.equal((await tab.download("#save")).match(/SBKV/g).length, 8);
});
