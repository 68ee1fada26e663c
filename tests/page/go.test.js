// Go on the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { SERVER_ONLY, harness } from "./support.js";

const { open, analyse } = harness();

test("stones are captured, ataris are called, and each refusal has its reason", async () => {
  const tab = await open();
  await tab.newGo({ opponent: "person" });
  await tab.play("B1 C1 A2 D2 B3 C3 J9 B2");
  await tab.says("B1 is in atari");
  await tab.play("C2");
  await tab.shows("#near-player .captures", "1 captured");
  assert.equal(await tab.points("#stones .white"), "C1 C3 D2");
  for (const [point, reason] of [["B2", "retakes a ko"], ["A1", "is suicide"], ["C2", "already occupied"]]) {
    await tab.click(point);
    await tab.says(reason);
  }
  await tab.page.click("#undo");
  await tab.page.reload();
  await tab.says("Black to move");
  assert.equal(await tab.points("#stones .white"), "B2 C1 C3 D2");
});

test("the count can be corrected, saved, opened and played out", async () => {
  const tab = await open();
  await tab.newGo({ opponent: "person", lines: 7, komi: "0.5" });
  await tab.play("D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7 B3 A1 B5 G3 B6 G5");
  for (const count of [21, 22]) {
    await tab.pass();
    await tab.hasMoves(count);
  }
  await tab.says("Black wins by 6.5");
  assert.equal(await tab.points("#marks .dead"), "A1");
  await tab.page.mouse.click(...(await tab.locate("A1")));
  await tab.says("White wins by 12.5");

  await tab.page.click("#save");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#save-sgf")]);
  const buffer = await readFile(await download.path());
  assert.match(String(buffer), /KM\[0.5\].*RE\[W\+12.5\].*;B\[\];W\[\]/s);
  await tab.page.setInputFiles("#file", { name: "go.sgf", mimeType: "text/plain", buffer });
  await tab.shows("#detail", "Tengen counts otherwise: Black wins by 6.5");
  await tab.says("White wins by 12.5");
  assert.equal(await tab.points("#marks .dead"), "");

  await tab.page.click("#play-on");
  await tab.play("A2 G7 B1");
  await tab.shows("#near-player .captures", "1 captured");
});

test("Tengen gives a handicap, hints, and draws its maps", async () => {
  const tab = await open();
  await tab.newGo({ level: 1, side: "first", handicap: 3 });
  await tab.says("Your move");
  assert.equal(await tab.points("#stones .black"), "C3 C7 G7");
  assert.match(await tab.text("#rule-name"), /Komi 0.5/);
  await tab.page.click("#hint");
  await tab.page.waitForSelector("#marks .hint");

  await tab.page.selectOption("#overlay", "ownership");
  await tab.shows("#detail", "Black is about");
  assert.equal(await tab.page.locator("#marks .owned").count(), 81);
  for (const overlay of ["chance", "area"]) {
    await tab.page.selectOption("#overlay", overlay);
    await tab.shows("#map-legend", "brief search");
    // A hint takes the map's threads for a while.
    if (overlay === "chance") await tab.page.click("#hint");
    await tab.page.locator("#marks .value").nth(76).waitFor();
    const values = (await tab.page.locator("#marks text").allTextContents()).map(Number);
    assert.ok(Math.max(...values) > 45 && Math.max(...values) <= (overlay === "area" ? 81 : 100), String(values));
  }
});

const SETTLED = "GM[1]SZ[7]KM[7.5]AB[da:dg][bc][be]AW[ea:eg][gc][ge][ag]";

/** A game in which the sides have built the walls of `SETTLED`, and it is Black's turn. */
const WALLS = [..."abcdefg"].map((row) => `;B[d${row}];W[e${row}]`).join("") + ";B[bc];W[gc];B[be];W[ge]";

test("the dialog's rules decide the komi, the ko and the count, and are saved", async () => {
  const tab = await open();
  await tab.newGo({ opponent: "person", rules: "japanese", lines: 7 });
  assert.equal(await tab.text("#rule-name"), "Japanese Go · 7×7 · Komi 6.5");
  await tab.play("D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7 B3 A1 B5 G3 B6 G5");
  for (const count of [21, 22]) {
    await tab.pass();
    await tab.hasMoves(count);
  }
  await tab.says("Black wins by 0.5");
  await tab.shows("#detail", "Black 18 + 1 captured, White 12 + 0 captured + 6.5 komi");
  await tab.page.reload();
  await tab.page.click("#analyse");
  await tab.says("Black wins by 0.5");
  assert.match(await tab.download("#save"), /RU\[Japanese\].*RE\[B\+0.5\].*TB\[/s);
});

test("a correction on the analysis board is undone, kept, saved and reviewed", async () => {
  const tab = await analyse();
  await tab.paste(`(;${SETTLED.replace("7.5", "0.5")}RE[B+6.5];B[];W[])`);
  await tab.page.click("#last");
  await tab.marks("#marks .dead", "A1");
  await tab.page.mouse.click(...(await tab.locate("A1")));
  await tab.says("White wins");
  await tab.shows("#count", "Tengen counts B+6.5");
  await tab.page.click("#undo");
  await tab.says("Black wins by 6.5");
  await tab.page.click("#redo");
  await tab.says("White wins");
  await tab.page.reload();
  await tab.says("White wins");
  await tab.page.click("#review");
  await tab.shows("#summary", /lost the game/);
  const saved = await tab.download("#save");
  assert.match(saved, /RE\[W\+[\d.]+\].*TW\[/s);
  await tab.paste("(;GM[4]RU[1];B[hh])");
  await tab.says("White to move");
  await tab.paste(saved);
  await tab.page.click("#last");
  await tab.says("White wins");
  assert.equal(await tab.points("#marks .dead"), "");
});

test("a record that was counted with no passes keeps its result, with the count beside it", async () => {
  const [tab, record] = [await open(), `(;GM[1]SZ[7]KM[0.5]RE[W+17.5]${WALLS})`];
  await tab.choose("game.sgf", record);
  await tab.says("White wins by 17.5");
  await tab.shows("#detail", "Tengen counts otherwise: Black wins by 6.5");
  await tab.page.click("#save");
  assert.match(await tab.download("#save-sgf"), /RE\[W\+17.5\]/);
  const study = await analyse();
  await study.paste(record);
  await study.shows("#count", "The record's result is W+17.5. The count is B+6.5.");
});

test("an open border is marked and explained", async () => {
  const tab = await analyse();
  await tab.paste("(;GM[1]SZ[9]AB[fa:fg]AW[ga:gi][ib][id][if][ih];B[];W[])");
  await tab.page.click("#last");
  await tab.marks("#marks .gap", "F1 F2");
  await tab.shows("#count", "Black's border is open at F1 and F2");
  await tab.shows("#legend", "a border is open");
});

test("the expected area of a settled position is its area", async () => {
  const tab = await open();
  await tab.choose("game.sgf", `(;GM[1]SZ[7]KM[7.5]${WALLS};B[bg];W[ga];B[ba];W[gg])`);
  await tab.hasMoves(22);
  await tab.page.selectOption("#overlay", "area");
  await tab.page.locator("#marks .value").nth(24).waitFor();
  const values = (await tab.page.locator("#marks text").allTextContents()).map(Number);
  assert.ok(values.every((value) => Math.abs(value - 28) <= 2), String(values));
});

test("a low level plays to the count, a resignation can be declined, and a rematch keeps the handicap", SERVER_ONLY, async () => {
  const asked = [];
  const resign = (socket) => {
    const playsOut = new URL(socket.url()).searchParams.get("play_out") === "true";
    asked.push(playsOut);
    socket.send(JSON.stringify({ play: playsOut ? ["pass"] : [], seconds: 0 }));
  };
  const tab = await open({ prepare: (page) => page.routeWebSocket(/think.*game=go/, resign) });
  await tab.newGo({ level: 1, side: "first", handicap: 4 });
  await tab.says("Tengen passed");
  await tab.newGo({ level: 8, side: "first", handicap: 4 });
  await tab.says("You win by resignation");
  await tab.page.click("#decline");
  await tab.says("Tengen passed");
  await tab.pass();
  await tab.says("You win by 80.5");
  await tab.page.click("#again");
  await tab.says("You win by resignation");
  assert.deepEqual(asked, [true, false, true, false]);
  assert.equal(await tab.page.getAttribute("#near-player .disc", "aria-label"), "black");
});
