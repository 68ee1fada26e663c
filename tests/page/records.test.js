// Opening and saving games, and watching two built-in players.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { SERVER_ONLY, harness } from "./support.js";

const { open } = harness();

async function save(tab, format = "sgf") {
  await tab.page.click("#save");
  return tab.download(`#save-${format}`);
}

test("a saved game opens again, in each format", async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person", rule: "renju", size: 19 });
  await tab.play("s19 a1 k10");
  await tab.says("White to move.");
  await tab.resign();
  await tab.says("resignation");
  const files = [];
  for (const format of ["sgf", "psq", "pos"]) {
    await tab.page.click("#save");
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click(`#save-${format}`)]);
    files.push([download.suggestedFilename(), readFileSync(await download.path())]);
  }
  for (const [name, bytes] of files) {
    await tab.newGame({ opponent: "person", size: 19 });
    await tab.choose(name, bytes);
    if (name === "tengen.pos") {
      await tab.page.selectOption("#open-rule", "renju");
      await tab.page.click("#open-confirm");
    }
    await tab.says(name === "tengen.sgf" ? "Black wins by resignation." : "White to move.");
    assert.deepEqual([await tab.moves(), await tab.text("#rule-name")], [["s19", "a1", "k10"], "Renju · 19×19 · Free opening"]);
  }
});

test("the status is marked as busy while it is still that of the last game", SERVER_ONLY, async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  await tab.says("White to move.");
  const held = new Promise((resolve) => tab.page.route("**/api/position?*", resolve, { times: 1 }));
  await tab.newGame({ opponent: "person" });
  const ruling = await held;
  assert.equal(await tab.page.getAttribute("#status", "aria-busy"), "true");
  await ruling.continue();
  await tab.says("Black to move.");
});

test("the page asks which game and which rule, and shows names as text", async () => {
  const tab = await open();
  await tab.choose("two.sgf", "(;GM[1];B[aa])(;GM[1]PB[<b>Bold</b>];B[hh];W[ii])");
  await tab.shows("#open-note", "whether this is Go or five-in-a-row");
  await tab.page.fill("#open-number", "2");
  await tab.page.click("#open-confirm");
  await tab.says("<b>Bold</b> to move.");
  await tab.page.click("#undo");
  assert.deepEqual(await tab.moves(), ["h8"]);
});

test("a file that cannot be opened says why, and leaves the game alone", async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  for (const [text, cause] of [["(;GM[4];B[h", "line 1, column 10"], ["(;GM[4]RU[1]AB[aa])", "set-up stones"], [" ".repeat(5 << 20), "4 MiB"]]) {
    await tab.choose("bad.sgf", text);
    await tab.shows("#message", cause);
    assert.deepEqual(await tab.moves(), ["h8"]);
  }
});

test("two built-in players play to the end, and can be paused and stepped through", async () => {
  const tab = await open();
  await tab.watch(0, 6);
  await tab.page.locator("#moves span").nth(2).waitFor();
  await tab.page.click("#pause");
  await tab.says("Paused.");
  const count = (await tab.moves()).length;
  await tab.page.click("#undo");
  await tab.hasMoves(count - 1);
  await tab.page.click("#pause");
  await tab.says("Level 6 wins with five in a row.");
});

test("a record's result is shown, and saved in the record's own words", async () => {
  const tab = await open();
  const [gomoku, go] = [(result) => `(;GM[4]SZ[15]RU[1]RE[${result}];B[hh];W[ii])`, (result) => `(;GM[1]SZ[5]KM[0.5]RE[${result}];B[cc];W[];B[])`];
  const cases = [
    [gomoku, "0", "#status", "A draw"],
    [gomoku, "W+Time", "#status", "White wins on time."],
    [gomoku, "Void", "#detail", "The record gives Void."],
    [gomoku, "B+F", "#status", "Black wins off the board."],
    [go, "W+1.5", "#status", "White wins by 1.5."],
    [go, "0", "#turn", /A draw, as the record has it.*Tengen counts otherwise: Black wins/s],
    [(result) => `(;GM[1]SZ[9]KM[5.5]RE[${result}];B[cc];W[gg])`, "W+17.5", "#status", "White wins by 17.5."],
  ];
  for (const [record, result, selector, words] of cases) {
    await tab.choose("game.sgf", record(result));
    await tab.shows(selector, words);
    assert.ok((await save(tab)).includes(`RE[${result}]`), result);
  }
});

test("a record that is played on keeps its result, and the page says when one is left out", async () => {
  const tab = await open();
  await tab.choose("game.sgf", "(;GM[4]SZ[15]RU[1]RE[W+R];B[hh];W[ii])");
  await tab.says("White wins by resignation.");
  await tab.page.click("#undo");
  await tab.play("a1");
  await tab.says("White to move.");
  assert.match(await save(tab), /RE\[W\+R\].*B\[ao\]/s);
  assert.match(await tab.text("#save-note"), /W\+R, is kept, though the game has been played on/);

  await tab.press("u u");
  await tab.play("b2");
  assert.doesNotMatch(await save(tab), /RE\[/);
  assert.match(await tab.text("#save-note"), /W\+R, is left out/);
  await tab.reopen("White wins by resignation");
  assert.deepEqual(await tab.moves(), ["h8", "i7"]);
});

test("a Swap2 game that is lost on time before the colours are chosen is saved with its result", async () => {
  const tab = await open({ prepare: (page) => page.clock.install() });
  await tab.newGame({ opponent: "person", opening: "swap2", clock: "1+0" });
  await tab.play("h8 h9 h10");
  await tab.says("Player 2: choose");
  await tab.page.clock.fastForward(61_000);
  await tab.says("Player 1 wins on time.");
  const saved = await save(tab);
  for (const fact of ["PB[Player 1]", "PW[Player 2]", "RE[B+T]"]) assert.ok(saved.includes(fact), saved);
  assert.match(await tab.text("#save-note"), /Player 1, is saved as Black/);
});

test("a format that cannot hold a resignation says so, before and after saving", async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  await tab.says("White to move.");
  await tab.page.click("#save");
  assert.ok(await tab.page.isHidden("#save-psq em"));
  await tab.press("Escape");
  await tab.resign();
  await tab.page.click("#save");
  assert.ok(await tab.page.isVisible("#save-psq em"));
  await tab.download("#save-psq");
  await tab.shows("#message", "Save the game as SGF to keep it.");

  for (const [result, isLost] of [["B+", false], ["W+F", true]]) {
    await tab.choose("five.sgf", `(;GM[4]SZ[15]RU[1]RE[${result}];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])`);
    await tab.shows("#detail", `The record gives ${result}.`);
    await tab.page.click("#save");
    assert.equal(await tab.page.isVisible("#save-pos em"), isLost);
    await tab.press("Escape");
  }
});

test("a game that was lost by a move on an occupied point keeps that move", async () => {
  const tab = await open();
  await tab.choose("game.sgf", "(;GM[4]SZ[15]RU[1]RE[W+F];B[hh];W[ii];B[ii]KO[])");
  await tab.says("White wins");
  assert.match(await save(tab), /RE\[W\+F\].*;W\[ii\]\s*;B\[ii\]KO\[\]/s);
  assert.equal((await save(tab, "psq")).match(/^9,9,/gm).length, 2);
});
