// Opening rules at the table, and renju's pass.

import assert from "node:assert/strict";
import { test } from "node:test";
import { harness, phone } from "./support.js";

const { open } = harness();

/** Points that are tried in turn for a stone or an offer. They spread out from the centre, in no symmetrical way. */
const POINTS = "h8 i8 i9 g9 h10 j7 f8 g6 k9 e7 j11 f11 k5 l8 d9 e4 l12 c6 m5 b12 n13 b2".split(" ");

/** Takes whichever step the page asks for, by the longest way. It gives false once the opening is over. */
async function takeStep(tab) {
  await tab.page.waitForSelector("#board.open, #take-black:not([hidden]), #fifths button");
  const status = await tab.text("#status");
  if (status.includes("Your move")) return false;
  const [square, offers] = [status.match(/(inside|outside) the central (\d)/), (await tab.points("#board .offer")).split(" ")];
  if (await tab.page.isVisible("#take-black")) await tab.page.click((await tab.page.isVisible("#extend")) ? "#extend" : "#take-black");
  else if (await tab.page.isVisible("#fifths button")) await tab.page.click("#fifths [value='3']");
  else if (status.includes("is to stay")) await tab.click(offers[0]);
  else {
    const taken = [...(await tab.moves()), ...offers];
    const reach = (point) => Math.max(Math.abs(point.charCodeAt(0) - "h".charCodeAt(0)), Math.abs(point.slice(1) - 8));
    const fits = (point) => !square || (2 * reach(point) < square[2]) === (square[1] === "inside");
    for (const point of POINTS.filter((free) => !taken.includes(free) && fits(free))) {
      const before = await tab.text("#status");
      await tab.click(point);
      await tab.page.waitForFunction((old) => document.querySelector("#status").textContent !== old, before);
      if (!(await tab.text("#status")).includes("is symmetrical to")) return true;
    }
  }
  await tab.page.waitForFunction((old) => document.querySelector("#status").textContent !== old, status);
  return true;
}

/** Each rule, with the fewest stones that its opening leaves. */
const RULES = { swap: 3, swap2: 3, pro: 3, "long-pro": 3, rif: 5, yamaguchi: 5, "soosyrv-8": 5, "taraguchi-10": 5 };

for (const [opening, stones] of Object.entries(RULES)) {
  test(`${opening} is played through from both seats, and the record keeps it`, async () => {
    const tab = await open();
    for (const side of ["first", "second"]) {
      await tab.newGame({ level: 2, rule: stones === 5 ? "renju" : "standard", opening, side });
      while (await takeStep(tab));
      const moves = await tab.moves();
      assert.ok(moves.length >= stones, moves.join());
      await tab.playAny("a1 a2");
      await tab.says("Your move");
      await tab.page.reload();
      await tab.hasMoves(moves.length + 2);
      await tab.page.click("#save");
      const sgf = await tab.download("#save-sgf");
      assert.ok(sgf.includes(`OPENRULE[${opening}]`) && sgf.includes(`RU[${stones === 5 ? 4 : 1}]`), sgf);
    }
  });
}

test("on a phone, the square shows, a symmetrical offer is refused, and the opening is named", async () => {
  const tab = await open(phone(360, 740));
  await tab.newGame({ opponent: "person", opening: "soosyrv-8" });
  await tab.play("h8 h10");
  await tab.says("h10 is not inside the central 3x3");
  await tab.marks("#board .square.allowed", "h8");
  await tab.play("h9 h10");
  await tab.shows("main", "D1 Kansei");
  await tab.page.click("#take-white");
  await tab.play("h11");
  await tab.page.waitForSelector("#fifths button");
  assert.deepEqual([await tab.page.evaluate(() => document.documentElement.scrollWidth), await tab.smallTargets()], [360, []]);
  await tab.page.click("#fifths [value='2']");
  await tab.page.click("#take-white");
  await tab.play("i9 g9");
  await tab.says("g9 is symmetrical to i9");
  await tab.play("g8");
  await tab.marks("#board .offer", "g8 i9");
  await tab.play("a1");
  await tab.says("a1 was not offered");
  await tab.play("g8");
  await tab.hasMoves(5);
  await tab.page.click("#save");
  const sgf = await tab.download("#save-sgf");
  for (const fact of ["SWAPS[-R]", "OFFERS[i9]"]) assert.ok(sgf.includes(fact), sgf);
});

test("two passes draw a game of renju that allows them", async () => {
  const tab = await open();
  await tab.page.evaluate(() => localStorage.setItem("tengen.passes", "yes"));
  await tab.newGame({ opponent: "person", rule: "renju" });
  await tab.play("h8 h9");
  await tab.says("Black to move");
  assert.ok(!(await tab.page.isVisible("#pass")) || (await tab.page.isDisabled("#pass")));
  await tab.play("h10");
  await tab.says("White to move");
  await tab.pass();
  await tab.says("White passed");
  await tab.pass();
  await tab.says("A draw: both players have passed.");
});
