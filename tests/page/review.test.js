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

const reviewOf = (tab) => tab.page.$$eval("#counts button, #losing-move, #no-losing-move, #graph circle, #tree button", (all) => all.map((part) => part.outerHTML.replace(' aria-current="true"', "")));

async function review(tab) {
  await tab.page.click("#review");
  await tab.shows("#review", /^Review$/);
}

test("a review comes back whole from its file, and another of the same game changes nothing", async () => {
  const tab = await analyse(`moves=${GAME.replaceAll(" ", "")}&review=true`);
  await tab.shows("#losing-move", "move 7, a1");
  const [seen, saved] = [await reviewOf(tab), await tab.download("#save")];

  const other = await analyse();
  await other.paste(saved);
  await other.says("White wins");
  assert.deepEqual([await reviewOf(other), await other.download("#save")], [seen, saved]);
  await review(other);
  assert.equal(await other.download("#save"), saved);
});

test("a review that the first release saved twice comes back as the later one", async () => {
  const tab = await analyse();
  const blunder = "A blunder: g8 was 100 points better.\nThis move lost the game.";
  await tab.paste(`(;GM[4]RU[1]RE[W+R];B[hh]C[Mine\n\nBlack 0%. ${blunder}\n\nBlack 70%.]SBKV[70.0]BM[2];W[ii];B[aa]C[Black 0%. ${blunder}]SBKV[0.0]BM[2])`);
  await tab.shows("#losing-move", "Black lost the game at move 3, a15");
  assert.equal(await tab.text("#black-blunder"), "1");
  assert.match(await tab.download("#save"), /;B\[hh\]C\[Mine\n\nBlack 70%.\]/);
});

test("a finished review outlives a stopped one and one of a variation, in its file too, and can be undone", async () => {
  let isStalled = false;
  const prepare = (page) => page.routeWebSocket(/review/, (socket) => isStalled || socket.connectToServer());
  const tab = await analyse("moves=h8h10i8i10j8j10a1g10&resigned=black&review=true", { prepare });
  await tab.shows("#losing-move", "move 7, a1");
  const saved = await tab.download("#save");
  isStalled = true;
  await tab.press("r r");
  assert.equal(await tab.download("#save"), saved);

  isStalled = false;
  await tab.page.click("#tree [data-move=h8]");
  await tab.play("o1");
  await review(tab);
  await tab.shows("#no-losing-move", "No single move lost the game: it has no result.");
  const other = await analyse();
  await other.paste(await tab.download("#save"));
  await other.shows("#losing-move", "move 7, a1");
  await other.page.click("#tree [data-move=o1]");
  await other.shows("#no-losing-move", "it has no result");

  await tab.press("u u");
  assert.equal(await tab.download("#save"), saved);
  await tab.press("u");
  assert.ok(await tab.page.isHidden("#summary"));
});

/** White's three prescribed stones lose, and Black then makes five. */
const PRESCRIBED = "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n9,8,0\n1,15,0\n10,8,0\n15,1,0\n11,8,9\n12,8,9\n7,8,9\nAnn\nBo\n-1\n1,Standard\n";

test("prescribed stones get no verdict, whether the record is opened here or at the table", async () => {
  const [board, table] = [await analyse(), await open()];
  await board.paste(PRESCRIBED);
  await table.page.setInputFiles("#file", { name: "a.psq", mimeType: "text/plain", buffer: Buffer.from(PRESCRIBED) });
  for (const tab of [board, table]) {
    await tab.says("five in a row");
    await tab.page.click("#review");
    await tab.shows("#no-losing-move", "White was losing from the prescribed opening on");
    assert.equal(await tab.page.locator("#tree :is(.inaccuracy, .mistake, .blunder)").count(), 0);
    await tab.page.click("#tree [data-move=a15]");
    await tab.shows("#remark", "An opening stone gets no verdict.");
  }
});

test("the stones of Swap2 get no verdict", async () => {
  const tab = await open();
  await tab.newGame({ opponent: "person", opening: "swap2" });
  await tab.play("h8 a1 i8");
  await tab.page.click("#take-white");
  await tab.play("o1");
  await tab.page.click("#analyse");
  await tab.page.waitForSelector("#tree [data-move=o1]");
  await review(tab);
  assert.deepEqual((await tab.download("#save")).match(/prescribed\]|W\[oo\]/g), ["prescribed]", "prescribed]", "prescribed]", "W[oo]"]);
});

test("four in a row is opened, searched and reviewed", async () => {
  const tab = await analyse("", { settings: { engine: "on" } });
  await tab.paste("(;GM[4]SZ[6]RU[0]RW[4];B[cc];W[aa];B[dc];W[af];B[bc];W[ac];B[ec])");
  await tab.says("Black wins with 4 in a row.");
  assert.equal(await tab.text("#rule-name"), "Freestyle · 6×6 · 4 in a row");
  await review(tab);
  assert.match(await tab.download("#save"), /RW\[4\](.*SBKV){7}/s);
  await tab.press("Home");
  await tab.shows("#verdict", /^Black \d+%|wins/);
  assert.ok(await tab.page.isHidden("#trouble"));
});

for (const [width, height] of [[360, 740], [740, 360], [844, 390]]) {
  test(`at ${width}x${height} the whole board and the review are in view together, and a finger fits every control`, async () => {
    const tab = await analyse("moves=h8h10i8i10j8j10a1g10&resigned=black&review=true", { viewport: { width, height }, hasTouch: true, isMobile: true });
    // A tap that has to wait for its button scrolls the page each time that it tries.
    await tab.page.waitForSelector("#losing-move");
    await tab.page.tap("#losing-move");
    await tab.shows("#remark", "It lost the game.");
    await tab.says("White to move.");
    for (const selector of ["#board", "#back", "#remark", "#losing-move", "#graph", "#review", "#set-up"]) {
      const box = await tab.page.locator(selector).boundingBox();
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${selector} ${JSON.stringify(box)}`);
    }
    const small = await tab.page.$$eval("button, select", (all) =>
      all.filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44).map(({ outerHTML }) => outerHTML),
    );
    assert.deepEqual([small, await tab.page.evaluate(() => document.documentElement.scrollWidth)], [[], width]);
  });
}
