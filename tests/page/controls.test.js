// The buttons, keys, links and gestures.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import {
  inputFile,
  isShown,
  locate,
  nextFrame,
  pageTest,
  phone,
  scrubTo,
  stepOf,
  textOf,
  texts,
  walk,
} from "./browsers.js";

const counters = (page) => texts(page, "#nodes, #tests, #solutions");
const speedOf = (page) => page.$eval("#speed", (list) => list.value);
const themeOf = (page) => page.$eval("html", (root) => getComputedStyle(root).colorScheme);

/** What the tree looks like, to compare with how it looked before. */
async function treePixels(page) {
  await nextFrame(page);
  return page.$eval("#tree", (canvas) => canvas.toDataURL());
}

/** Takes over the page's clock, and gives a function that lets some milliseconds pass. */
async function stopClock(page) {
  await nextFrame(page);
  await page.evaluate(() => {
    const real = { requestAnimationFrame, cancelAnimationFrame };
    const waiting = new Map();
    let [now, requests] = [1e9, 0];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.set(++requests, callback) && requests;
    window.cancelAnimationFrame = (request) => waiting.delete(request);
    window.pass = (milliseconds) => {
      if (milliseconds === undefined) Object.assign(window, real);
      for (const end = now + milliseconds; now < end;) {
        now += 25;
        const due = [...waiting.values()];
        waiting.clear();
        for (const callback of due) callback(now);
      }
    };
  });
  return (...milliseconds) => page.evaluate((time) => window.pass(...time), milliseconds);
}

pageTest("8 queens ends at the published figures", "queens 8", async (page) => {
  assert.deepEqual(await counters(page), ["1", "0", "0"]);
  await page.click("#last");
  assert.deepEqual(await counters(page), ["2,057", "15,720", "92"]);
  assert.deepEqual(await texts(page, "#dead-ends, #action"), ["644", "done"]);
  assert.equal(await isShown(page, "#notice"), false);
});

pageTest("each step has its line, and every line is reached", "queens 4", async (page) => {
  const lines = {
    start: /^search/,
    try: /isSafe.*true/,
    reject: /isSafe.*false/,
    apply: /apply.*choose/,
    explore: /search.*explore/,
    solution: /report/,
    undo: /undo.*un-choose/,
    done: /return/,
  };
  const steps = await walk(page, {
    line: "#code [aria-current] > *",
    passed: "#code .passed code",
  });
  for (const { action, line } of steps) assert.match(line.join(""), lines[action]);
  const reached = new Set(steps.flatMap(({ line, passed }) => [line[0], ...passed]));
  assert.deepEqual(reached, new Set(await texts(page, "#code li:not([hidden]) code")));
});

const moves = [
  // The button, its key, and the step of 4 queens that it leads to from the row above.
  ["#forward", "ArrowRight", 1],
  ["#forward", "PageDown", 2],
  ["#back", "ArrowLeft", 1],
  ["#next-solution", "n", 47],
  ["#next-solution", "n", 72],
  ["#next-solution", "n", 72],
  ["#last", "End", 111],
  ["#forward", "ArrowRight", 111],
  ["#previous-solution", "p", 72],
  ["#first", "Home", 0],
  ["#back", "PageUp", 0],
];

pageTest("buttons and keys move through the steps", "queens 4", async (page) => {
  for (const [button, , step] of moves) {
    await page.click(button);
    assert.equal(await stepOf(page), step, button);
  }
  for (const [, key, step] of moves) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  await page.click("#scrubber");
  assert.match(await textOf(page, "#position"), /^step 5[56] of 111$/);
});

pageTest("playing goes at the chosen speed, and pauses", "queens 4", async (page) => {
  const pass = await stopClock(page);
  await page.select("#speed", "20");
  await page.$eval("#play", (button) => button.click());
  await pass(1025);
  assert.equal(await stepOf(page), 20);
  assert.equal(await textOf(page, "#play"), "Pause");

  await page.keyboard.press(" ");
  await pass(1000);
  assert.equal(await stepOf(page), 20);

  await page.keyboard.press("[");
  assert.equal(await speedOf(page), "5");
  await page.keyboard.type("]]");
  await scrubTo(page, 90);
  await page.keyboard.press(" ");
  await pass(300);
  assert.deepEqual(await texts(page, "#action, #play"), ["done", "Play"]);
  await pass();
});

pageTest("the speed and the theme outlast a reload and Back", "queens 6", async (page) => {
  const before = await themeOf(page);
  await page.select("#speed", "500");
  await page.click("#theme");
  await page.reload();
  await page.goto(pathToFileURL(inputFile("elsewhere")).href);
  await page.evaluate(() => history.back());
  await page.waitForSelector("#speed");
  assert.equal(await speedOf(page), "500");
  assert.notEqual(await themeOf(page), before);

  const pass = await stopClock(page);
  await page.keyboard.press(" ");
  await pass(200);
  assert.equal(await stepOf(page), 100);
  await pass();
});

pageTest("the link keeps the step", "queens 6", async (page, address) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (window.copied = text);
  });
  await scrubTo(page, 47);
  await page.click("#copy-link");
  assert.equal(await textOf(page, "#copy-link"), "Copied");
  assert.equal(await page.evaluate(() => window.copied), `${address}#step=47`);
  await page.reload();
  assert.equal(await stepOf(page), 47);

  const last = await page.$eval("#scrubber", (slider) => Number(slider.max));
  for (const [text, step] of [
    [7, 7],
    ["1,095", 1095],
    [99999, last],
    ["x", 0],
    ["1%2C095", 1095],
  ]) {
    await page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => resolve(), { once: true });
          location.hash = hash;
        }),
      `#step=${text}`,
    );
    assert.equal(await stepOf(page), step, text);
  }
});

pageTest("the tree grows, and a click goes to a node", "queens 4", async (page) => {
  assert.equal(await locate(page, "row 0, column 2"), null);
  await page.click("#last");
  const { x, y } = await locate(page, "row 0, column 2");
  await page.mouse.click(x, y);
  assert.match(await textOf(page, "#sentence"), /^Apply “row 0, column 2”/);

  const strip = await (await page.$("#overview")).boundingBox();
  await page.mouse.click(strip.x + 0.4 * strip.width, strip.y + strip.height - 2);
  assert.equal(await stepOf(page), 47);
});

pageTest(
  "the tree zooms and pans, and comes back",
  "queens 6",
  async (page) => {
    await page.click("#last");
    assert.equal(await locate(page, "row 0, column 0"), null);
    await page.click("#whole-tree");
    assert.ok(await locate(page, "row 0, column 0"));
    const whole = await treePixels(page);

    await page.keyboard.press("f");
    const close = await treePixels(page);
    const gestures = {
      "zoom in": () => page.click("#zoom-in"),
      "zoom out": () => page.click("#zoom-out"),
      plus: () => page.keyboard.press("+"),
      minus: () => page.keyboard.press("-"),
      wheel: () => page.hover("#tree").then(() => page.mouse.wheel({ deltaY: -200 })),
      async drag() {
        await page.hover("#tree");
        await page.mouse.down();
        await page.mouse.move(900, 250, { steps: 3 });
        await page.mouse.up();
      },
      async "shift and arrow"() {
        await page.keyboard.down("Shift");
        await page.keyboard.press("ArrowLeft");
        await page.keyboard.up("Shift");
      },
    };
    for (const [name, gesture] of Object.entries(gestures)) {
      await gesture();
      assert.ok((await treePixels(page)) !== close, `${name} changes the view`);
      assert.equal(await textOf(page, "#action"), "done", `${name} keeps the step`);
      await page.keyboard.press("w");
      assert.ok((await treePixels(page)) === whole, `the whole tree after ${name}`);
      await page.click("#follow");
      assert.ok((await treePixels(page)) === close, `following after ${name}`);
    }
  },
  { chromiumOnly: true },
);

pageTest(
  "the theme follows the system, and can be switched",
  "queens 4",
  async (page) => {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await page.reload();
    assert.equal(await themeOf(page), "dark");
    const dark = await treePixels(page);
    await page.click("#theme");
    assert.equal(await themeOf(page), "light");
    assert.ok((await treePixels(page)) !== dark);
    await page.keyboard.press("t");
    assert.equal(await themeOf(page), "dark");
  },
  { chromiumOnly: true },
);

pageTest("the list of keys opens and closes", "queens 4", async (page) => {
  for (const open of [() => page.click("#help"), () => page.keyboard.press("?")]) {
    await open();
    assert.equal(await isShown(page, "#keys"), true);
    await page.keyboard.press("Escape");
    await nextFrame(page);
    assert.equal(await isShown(page, "#keys"), false);
  }
});

pageTest("a cut recording says so", "queens 9 --tree-limit 500", async (page) => {
  assert.equal(await isShown(page, "#notice"), true);
  assert.match(await textOf(page, "#notice"), /cut after 500 .*--tree-limit/);
  await page.click("#last");
  assert.deepEqual(await texts(page, "#tests, #action"), ["499", "cut"]);
});

pageTest(
  "two fingers zoom the tree",
  "queens 4",
  async (page) => {
    await page.tap("#last");
    assert.equal(await locate(page, "row 0, column 0"), null);

    const { x, y } = await (await page.$("#tree")).boundingBox();
    const session = await page.createCDPSession();
    for (const [type, gap] of [
      ["touchStart", 260],
      ["touchMove", 200],
      ["touchMove", 40],
    ]) {
      const touchPoints = [
        { x: x + 20, y: y + 80 },
        { x: x + 20 + gap, y: y + 80 },
      ];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.ok(await locate(page, "row 0, column 0"));
  },
  { viewport: { ...phone, isMobile: true, hasTouch: true }, chromiumOnly: true },
);
