// A person's view of one tab.

import { readFileSync } from "node:fs";

export class Tab {
  /** When the last tap was, in seconds. Taps carry their own times, so that a busy machine does not part a double tap. */
  #tapTime = 0;

  constructor(page) {
    this.page = page;
  }

  async newGame({ size = 15, clock = "0+0", ...choices }) {
    await this.page.click("#new");
    for (const [name, value] of Object.entries({ opponent: "engine", rule: "standard", opening: "free", ...choices })) {
      await this.page.check(`input[name=${name}][value="${value}"]`);
    }
    await this.page.selectOption("[name=size]", String(size));
    await this.page.selectOption("[name=clock]", clock);
    await this.page.click("#start");
  }

  async newGo({ rules = "go", lines = 9, handicap = 0, komi = "usual", ...choices }) {
    await this.page.click("#new");
    for (const [name, value] of Object.entries({ opponent: "engine", rule: "go", ...choices })) {
      await this.page.check(`input[name=${name}][value="${value}"]`);
    }
    for (const [name, value] of Object.entries({ rules, lines, handicap, komi })) await this.page.selectOption(`[name=${name}]`, String(value));
    await this.page.click("#start");
  }

  /** Starts a game between two built-in players. */
  async watch(first, second, { clock = "0+0", ...choices } = {}) {
    await this.page.click("#new");
    for (const [name, value] of Object.entries({ opponent: "watch", ...choices })) await this.page.check(`input[name=${name}][value="${value}"]`);
    for (const [name, value] of Object.entries({ first, second, clock })) await this.page.selectOption(`[name=${name}]`, String(value));
    await this.page.click("#start");
  }

  /** Where the labels of a point's column and row cross on the screen. */
  locate(point) {
    return this.page.evaluate((name) => {
      const labels = [...document.querySelectorAll("#grid text")];
      const [column, row] = [name[0], name.slice(1)].map((text) => labels.find((label) => label.textContent === text).getBoundingClientRect());
      return [column.x + column.width / 2, row.y + row.height / 2];
    }, point);
  }

  async click(point) {
    await this.page.waitForSelector("#board.open");
    await this.page.mouse.click(...(await this.locate(point)));
  }

  async pass() {
    await this.page.waitForSelector("#board.open");
    await this.page.click("#pass");
  }

  /** Taps a point or an element, as many times in quick succession as `count` says. */
  async tap(target, count = 1) {
    const box = target.startsWith("#") && (await this.page.locator(target).boundingBox());
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : await this.locate(target);
    const session = await this.page.context().newCDPSession(this.page);
    this.#tapTime = Math.max(this.#tapTime + 1, Date.now() / 1000);
    for (let step = 0; step < 2 * count; step += 1) {
      const touch = step % 2 === 0 ? { type: "touchStart", touchPoints: [{ x, y }] } : { type: "touchEnd", touchPoints: [] };
      await session.send("Input.dispatchTouchEvent", { ...touch, timestamp: (this.#tapTime += 0.06) });
    }
    await session.detach();
  }

  /** Has the static site keep all of itself, its nets included. */
  async keepOffline() {
    await this.page.click("#offline");
    await this.page.click("#keep-nets");
    await this.page.waitForSelector("#keep-nets", { state: "hidden" });
    await this.page.click("#offline-close");
  }

  async resign() {
    await this.page.click("#resign");
    await this.page.click("#resign.armed");
  }

  /** Opens a file through the page's picker. */
  choose(name, text, picker = "#file") {
    return this.page.setInputFiles(picker, { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  /** Opens Recent, and gives each row as its name and its facts. */
  async recent() {
    if (await this.page.isHidden("#recent-dialog")) await this.page.click("#recent");
    await this.page.waitForSelector("#recent-dialog[open]");
    return this.page.$$eval("#recent-list .entry", (rows) => rows.map(({ children: [name, facts] }) => `${name.textContent}: ${facts.textContent}`));
  }

  /** Opens the row of Recent that has this text. */
  async reopen(text) {
    await this.recent();
    await this.page.locator("#recent-list .entry").filter({ hasText: text }).click();
    await this.page.waitForSelector("#recent-dialog", { state: "hidden" });
  }

  /** The controls on show that are too small for a finger. */
  smallTargets() {
    return this.page.$$eval("button, select, a[href], input", (controls) => {
      const isSmall = ({ width, height }) => Math.min(width, height) < 43.9;
      return controls.filter((control) => control.checkVisibility() && isSmall(control.getBoundingClientRect())).map((control) => control.id || control.outerHTML);
    });
  }

  /** Whether an element is wholly on the screen, and inside whatever scrolls it. */
  isInView(selector) {
    const observe = (target) => new Promise((resolve) => new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio > 0.99)).observe(target));
    return this.page.locator(selector).evaluate(observe);
  }

  async play(points) {
    for (const point of points.split(" ")) await this.click(point);
  }

  /** Plays the first of `points` that is free, and waits for the stone. */
  async playAny(points) {
    await this.page.waitForSelector("#board.open");
    const moves = await this.moves();
    await this.click(points.split(" ").find((point) => !moves.includes(point)));
    await this.page.locator("#moves span").nth(moves.length).waitFor();
  }

  /** Plays on the edge until Tengen has won. */
  async playToTheEnd() {
    do {
      await this.playAny("a1 a4 a7 a10 a13 o1 o4 o7 o10 o13 d1 g1 j1");
      await this.page.waitForSelector("#board.open, #status.final");
    } while (await this.page.isHidden("#again"));
  }

  moves() {
    return this.page.locator("#moves span").allTextContents();
  }

  /** The points of the board's shapes that match, in order of name. */
  points(selector) {
    return this.page.$$eval(selector, (found) => found.map((mark) => mark.dataset.point).sort().join(" "));
  }

  /** Waits for exactly these points to have a shape that matches. */
  marks(selector, points) {
    const agree = ([shapes, wanted]) => [...document.querySelectorAll(shapes)].map((mark) => mark.dataset.point).sort().join(" ") === wanted;
    return this.page.waitForFunction(agree, [selector, points]);
  }

  /** The analysis board's tree: a string for each row, with a dash for each level of variation. */
  tree() {
    return this.page.$$eval("#tree p", (rows) =>
      rows.map((row) => "-".repeat(row.dataset.depth) + [...row.children].map((move) => move.dataset.move).join(" ").trim()),
    );
  }

  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  paste(text) {
    return this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** The text of the file that a button saves. */
  async download(selector) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    return readFileSync(await download.path(), "utf8");
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  shows(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).waitFor();
  }

  /** Waits for the status of the position in view. While it is busy, it is still that of the last one. */
  says(text) {
    return this.shows("#status:not([aria-busy=true])", text);
  }

  hasMoves(count) {
    return this.page.waitForFunction((wanted) => document.querySelectorAll("#moves span").length === wanted, count);
  }
}
