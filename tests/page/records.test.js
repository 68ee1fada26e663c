// Opening and saving games, and watching two built-in players.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { harness } from "./support.js";

const { open } = harness();

const choose = (tab, name, text) => tab.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a saved game opens again, in each format", async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person", rule: "renju", size: 19 });
  await tab.play("s19 a1 k10");
  await tab.says("White to move.");
  await tab.page.dblclick("#resign");
  await tab.says("resignation");
  const files = [];
  for (const format of ["sgf", "psq", "pos"]) {
    await tab.page.click("#save");
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click(`#save-${format}`)]);
    files.push([download.suggestedFilename(), readFileSync(await download.path())]);
  }
  for (const [name, bytes] of files) {
    await tab.newGame({ opponent: "person", size: 19 });
    await choose(tab, name, bytes);
    if (name === "tengen.pos") {
      await tab.page.selectOption("#open-rule", "renju");
      await tab.page.click("#open-confirm");
    }
    await tab.says(name === "tengen.sgf" ? "Black wins by resignation." : "White to move.");
    assert.deepEqual([await tab.moves(), await tab.text("#rule-name")], [["s19", "a1", "k10"], "Renju · 19×19 · Free opening"]);
  }
});

test("the page asks which game and which rule, and shows names as text", async () => {
  const tab = await open();
  await choose(tab, "two.sgf", "(;GM[1];B[aa])(;GM[1]PB[<b>Bold</b>];B[hh];W[ii])");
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
    await choose(tab, "bad.sgf", text);
    await tab.shows("#message", cause);
    assert.deepEqual(await tab.moves(), ["h8"]);
  }
});

test("two built-in players play to the end, and can be paused and stepped through", async () => {
  const tab = await open();
  await tab.page.click("#new");
  await tab.page.check("[name=opponent][value=watch]");
  await tab.page.selectOption("#first-rival", "0");
  await tab.page.selectOption("#second-rival", "6");
  await tab.page.click("#start");
  await tab.page.locator("#moves span").nth(2).waitFor();
  await tab.page.click("#pause");
  await tab.says("Paused.");
  const count = (await tab.moves()).length;
  await tab.page.click("#undo");
  await tab.hasMoves(count - 1);
  await tab.page.click("#pause");
  await tab.says("Level 6 wins with five in a row.");
});
