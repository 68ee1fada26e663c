// The page by keyboard, on a phone, and in both themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { harness } from "./support.js";

const { open } = harness();

test("a game can be set up and played by keyboard alone", async () => {
  const tab = await open();
  await tab.press("n Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab ArrowRight Enter");
  await tab.says("Black to move.");
  await tab.press("ArrowUp ArrowRight");
  assert.equal(await tab.text("#spoken"), "i9, empty");
  await tab.press("Enter");
  await tab.says("White to move.");
  await tab.press("ArrowLeft Space");
  assert.deepEqual(await tab.moves(), ["i9", "h9"]);
  await tab.press("u");
  await tab.says("White to move.");
  await tab.press("r");
  await tab.hasMoves(2);
});

test("on a phone everything fits the width, and a tap aims before it plays", async () => {
  const tab = await open({ viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true });
  await tab.newGame({ opponent: "person" });
  await tab.says("Black to move.");
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 340);
  for (const selector of ["#board", "#far-player", "#near-player", "#rules"]) {
    const box = await tab.page.locator(selector).boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= 340 && box.y + box.height <= 700, selector);
  }
  for (const [point, moves] of [["g7", []], ["h8", []], ["h8", ["h8"]]]) {
    await tab.page.touchscreen.tap(...(await tab.locate(point)));
    assert.deepEqual(await tab.moves(), moves);
  }
});

test("the theme follows the system until it is switched, and the choice is kept", async () => {
  const tab = await open({ colorScheme: "dark" });
  const brightness = () => tab.page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  assert.ok((await brightness()) < 50);
  await tab.page.click("#theme");
  await tab.page.reload();
  assert.ok((await brightness()) > 200);
});
