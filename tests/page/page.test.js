// Drives the step-through page in Chromium, on pages that the real command writes.
// Run as: BACKTRACK=path/to/backtrack node --test tests/page/

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let browser;
let folder;
let pagesWritten = 0;

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((bin) => path.join(bin, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "put chromium on PATH, or set CHROMIUM to the browser");
  return found;
}

before(async () => {
  assert.ok(process.env.BACKTRACK, "set BACKTRACK to the backtrack command");
  folder = mkdtempSync(path.join(tmpdir(), "backtrack-page-"));
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
});

after(async () => {
  await browser?.close();
  if (folder) rmSync(folder, { recursive: true });
});

/** Tests the page of a command. Every test also fails on a console error or a request. */
function pageTest(name, command, body, browserOptions = {}) {
  test(name, async () => {
    const file = path.join(folder, `${++pagesWritten}.html`);
    execFileSync(process.env.BACKTRACK, [...command, "--tree", file], { stdio: "pipe" });
    const address = pathToFileURL(file).href;

    const page = await browser.newPage({ reducedMotion: "reduce", ...browserOptions });
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) complaints.push(request.url());
    });
    try {
      await page.goto(address);
      await body(page, address);
      await nextFrame(page);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  });
}

const nextFrame = (page) => page.evaluate(
  () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
const texts = (page, selector) => page.locator(selector).allTextContents();
const stepOf = async (page) => Number(await page.inputValue("#scrubber"));
const scrubTo = (page, step) => page.fill("#scrubber", String(step));
const counters = (page) => texts(page, "#nodes, #tests, #solutions");

/** Finds a node as a user would, by its tooltip. Gives a point in the window, or null. */
async function locate(page, choice) {
  await nextFrame(page);
  return page.$eval("#tree", (canvas, title) => {
    const { left, top, right, bottom } = canvas.getBoundingClientRect();
    const hits = [];
    for (let clientY = top; clientY < bottom; clientY += 8) {
      for (let clientX = left; clientX < right; clientX += 8) {
        canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        if (canvas.title === title) hits.push({ x: clientX, y: clientY });
      }
    }
    const mean = (axis) => hits.reduce((sum, hit) => sum + hit[axis], 0) / hits.length;
    return hits.length === 0 ? null : { x: mean("x"), y: mean("y") };
  }, choice);
}

/** What the tree looks like, to compare with how it looked before. */
async function treePixels(page) {
  await nextFrame(page);
  return page.$eval("#tree", (canvas) => canvas.toDataURL());
}

pageTest("8 queens ends at the published figures", ["queens", "8"], async (page) => {
  assert.deepEqual(await counters(page), ["1", "0", "0"]);
  await page.click("#last");
  assert.deepEqual(await counters(page), ["2,057", "15,720", "92"]);
  assert.deepEqual(await texts(page, "#dead-ends, #action"), ["644", "done"]);
  assert.equal(await page.isVisible("#notice"), false);
});

pageTest("the steps are those of --trace, each on its line", ["queens", "4"], async (page) => {
  const command = ["queens", "4", "--count", "--trace"];
  const trace = spawnSync(process.env.BACKTRACK, command, { encoding: "utf8" }).output.join("");
  // The trace has a line for trying a rejected choice; the page rejects it in one step.
  const expected = trace.match(/(?<=^ *)(try|reject|apply|solution|undo)/gm)
    .filter((action, index, all) => all[index + 1] !== "reject");
  const lines = {
    try: /isSafe.*true/, reject: /isSafe.*false/, apply: /apply/, solution: /report/, undo: /undo/,
  };
  assert.equal(expected.length, 94);
  for (const action of expected) {
    await page.keyboard.press("ArrowRight");
    const [line, shown] = await texts(page, "#code [aria-current], #action");
    assert.equal(shown, action);
    assert.match(line, lines[action]);
  }
});

pageTest("a rejection points at the queen and the tracker", ["queens", "4"], async (page) => {
  await scrubTo(page, 4);
  assert.match(await page.textContent("#sentence"), /row 1, column 1.*r - c = 0.*\(0, 0\)/);
  assert.equal(await page.locator("#board use[href='#queen']").count(), 1);
  assert.equal(await page.locator("#board use[href='#dot']").count(), 9);
  assert.equal(await page.getAttribute("#board .pointers circle", "cx"), "50");
  assert.deepEqual(await texts(page, "#trackers h3"), ["column", "r + c", "r - c"]);
  assert.deepEqual(await texts(page, "#trackers .taken"), ["0", "0", "0"]);
  assert.equal(await page.locator("#trackers .pointed").count(), 1);
  assert.deepEqual(await texts(page, "#trackers div:last-child .pointed"), ["0"]);
});

const hopeless = ["permutations", "a", "a", "b", "b", "c", "--derangements"];
pageTest("an apply that fails is told as such", hopeless, async (page) => {
  assert.match(await page.innerText("#code"), /ok = apply\(choice\)[^]*if ok: search/);
  const sentences = [];
  while (await page.textContent("#action") !== "done") {
    await page.keyboard.press("ArrowRight");
    sentences.push(await page.textContent("#sentence"));
  }
  assert.match(sentences.join("\n"), /leads nowhere\.\nA dead end/);
});

const moves = [
  // The button, its key, and the step of 4 queens that it leads to from the row above.
  ["#forward", "ArrowRight", 1],
  ["#forward", "PageDown", 2],
  ["#back", "ArrowLeft", 1],
  ["#next-solution", "n", 39],
  ["#next-solution", "n", 60],
  ["#next-solution", "n", 60],
  ["#last", "End", 95],
  ["#forward", "ArrowRight", 95],
  ["#previous-solution", "p", 60],
  ["#first", "Home", 0],
  ["#back", "PageUp", 0],
];

pageTest("buttons and keys move through the steps", ["queens", "4"], async (page) => {
  for (const [button, , step] of moves) {
    await page.click(button, { force: true });
    assert.equal(await stepOf(page), step, button);
  }
  for (const [, key, step] of moves) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  await page.click("#scrubber");
  assert.match(await page.textContent("#position"), /^step 4[78] of 95$/);
});

pageTest("playing goes at the chosen speed, and pauses", ["queens", "8"], async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.selectOption("#speed", "20");
  await page.click("#play");
  await page.clock.runFor(1025);
  assert.equal(await stepOf(page), 20);
  assert.equal(await page.textContent("#play"), "Pause");

  await page.keyboard.press("Space");
  await page.clock.runFor(1000);
  assert.equal(await stepOf(page), 20);

  await page.keyboard.press("[");
  assert.equal(await page.inputValue("#speed"), "5");
  await page.keyboard.type("]]");
  await scrubTo(page, 19_900);
  await page.keyboard.press("Space");
  await page.clock.runFor(300);
  assert.deepEqual(await texts(page, "#action, #play"), ["done", "Play"]);
  await page.clock.resume();
});

pageTest("the link keeps the step", ["queens", "4"], async (page, address) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#next-solution");
  await page.click("#copy-link");
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${address}#step=39`);
  await page.reload();
  assert.equal(await stepOf(page), 39);

  for (const [hash, step] of [["#step=7", 7], ["#step=99999", 95], ["#step=x", 0]]) {
    await page.goto(address + hash);
    await nextFrame(page);
    assert.equal(await stepOf(page), step, hash);
  }
});

pageTest("the tree grows, and a click goes to a node", ["queens", "4"], async (page) => {
  assert.equal(await locate(page, "row 0, column 2"), null);
  await page.click("#last");
  const { x, y } = await locate(page, "row 0, column 2");
  await page.mouse.click(x, y);
  assert.match(await page.textContent("#sentence"), /^Apply “row 0, column 2”/);

  const { height, width } = await page.locator("#overview").boundingBox();
  await page.click("#overview", { position: { x: 0.4 * width, y: height - 2 } });
  assert.equal(await stepOf(page), 39);
});

pageTest("the tree zooms and pans, and comes back", ["queens", "6"], async (page) => {
  await page.click("#last");
  assert.equal(await locate(page, "row 0, column 0"), null);
  await page.click("#whole-tree");
  assert.ok(await locate(page, "row 0, column 0"));
  const whole = await treePixels(page);

  await page.keyboard.press("f");
  const close = await treePixels(page);
  const drag = async () => {
    await page.hover("#tree");
    await page.mouse.down();
    await page.mouse.move(900, 300, { steps: 3 });
    await page.mouse.up();
  };
  const gestures = {
    "zoom in": () => page.click("#zoom-in"),
    "zoom out": () => page.click("#zoom-out"),
    plus: () => page.keyboard.press("+"),
    minus: () => page.keyboard.press("-"),
    wheel: () => page.hover("#tree").then(() => page.mouse.wheel(0, -200)),
    drag,
    "shift and arrow": () => page.keyboard.press("Shift+ArrowLeft"),
  };
  for (const [name, gesture] of Object.entries(gestures)) {
    await gesture();
    assert.ok(await treePixels(page) !== close, `${name} changes the view`);
    assert.equal(await page.textContent("#action"), "done", `${name} keeps the step`);
    await page.keyboard.press("w");
    assert.ok(await treePixels(page) === whole, `the whole tree after ${name}`);
    await page.click("#follow");
    assert.ok(await treePixels(page) === close, `following after ${name}`);
  }
});

pageTest("the theme follows the system, and can be switched", ["queens", "4"], async (page) => {
  const scheme = () => page.$eval("html", (root) => getComputedStyle(root).colorScheme);
  assert.equal(await scheme(), "dark");
  const dark = await treePixels(page);
  await page.click("#theme");
  assert.equal(await scheme(), "light");
  assert.ok(await treePixels(page) !== dark);
  await page.keyboard.press("t");
  assert.equal(await scheme(), "dark");
}, { colorScheme: "dark" });

pageTest("the list of keys opens and closes", ["queens", "4"], async (page) => {
  for (const open of [() => page.click("#help"), () => page.keyboard.press("?")]) {
    await open();
    assert.equal(await page.isVisible("#keys"), true);
    await page.keyboard.press("Escape");
    assert.equal(await page.isVisible("#keys"), false);
  }
});

pageTest("a cut recording says so", ["queens", "9", "--tree-limit", "500"], async (page) => {
  assert.equal(await page.isVisible("#notice"), true);
  assert.match(await page.textContent("#notice"), /cut after 500 .*--tree-limit/);
  await page.click("#last");
  assert.deepEqual(await texts(page, "#tests, #action"), ["499", "cut"]);
});

pageTest("a limit ends the replay", ["queens", "6", "--limit", "1"], async (page) => {
  await page.click("#last");
  assert.deepEqual(await texts(page, "#solutions, #depth, #action"), ["1", "6", "stopped"]);
  assert.equal(await page.isVisible("#notice"), false);
});

pageTest("a Sudoku is drawn as a grid", ["sudoku", puzzle], async (page) => {
  assert.equal((await texts(page, "#board .given")).join(""), puzzle.replaceAll(".", ""));
  await page.click("#next-solution");
  assert.match((await texts(page, "#board .cell")).join(""), /^534678912\d{63}345286179$/);
});

const markup = '</script><b>"';
pageTest("an item's name stays text", ["permutations", "a", markup, "c"], async (page) => {
  await page.click("#next-solution");
  assert.ok((await page.textContent("#state-text")).includes(markup));
  assert.ok((await page.textContent("#path")).includes(markup));
  assert.equal(await page.locator("b:not(#code b)").count(), 0);
  await page.click("#last");
  assert.equal(await page.textContent("#solutions"), "6");
});

const longName = "w".repeat(90);
for (const command of [["queens", "8"], ["sudoku", puzzle], ["permutations", longName, "b"]]) {
  pageTest(`${command[0]} fits a phone`, command, async (page) => {
    await page.tap("#next-solution");
    assert.equal(await page.textContent("#solutions"), "1");
    await page.tap("#forward");
    assert.equal(await page.$eval("html", (root) => root.scrollWidth), phone.viewport.width);
    const overflowing = await page.$$eval("section, footer", (parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.id));
    assert.deepEqual(overflowing, []);
  }, phone);
}

pageTest("two fingers zoom the tree", ["queens", "4"], async (page) => {
  await page.$eval("#tree-panel", (panel) => panel.scrollIntoView());
  await page.tap("#last");
  assert.equal(await locate(page, "row 0, column 0"), null);

  const { x, y } = await page.locator("#tree").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [type, gap] of [["touchStart", 280], ["touchMove", 200], ["touchMove", 40]]) {
    const touchPoints = [{ x: x + 20, y: y + 50 }, { x: x + 20 + gap, y: y + 50 }];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok(await locate(page, "row 0, column 0"));
}, phone);
