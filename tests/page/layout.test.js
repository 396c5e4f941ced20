// That the page can be read in a hall, and on a phone held either way.

import assert from "node:assert/strict";
import {
  hall,
  locate,
  nextFrame,
  pageTest,
  phone,
  scrubTo,
  sideways,
  treeTexts,
} from "./browsers.js";

const boxOf = (page, selector) =>
  page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
const hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const long = [
  "monday morning lecture on search",
  "monday morning lecture on sorting",
  "w".repeat(60),
];

const commands = [
  "queens 9 --method arrays --tree-limit 500",
  "queens 8 --method mirror --limit 2",
  `sudoku ${hard} --tree-limit 60`,
  ["permutations", ...long],
  "golomb_ruler 4",
  "zebra",
];

/** The parts that are off the screen, behind the controls or clipped, at each of some steps. */
function hiddenParts(page, steps) {
  return page.evaluate((count) => {
    const faults = new Set();
    const footer = document.querySelector("footer").getBoundingClientRect();
    for (let step = 0; step < count; ++step) {
      for (const part of document.querySelectorAll("#state-panel, #tree, #sentence-box, footer")) {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const isOff = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
        const isBehind =
          !part.closest("footer") && bottom > footer.top + 1 && right > footer.left + 1;
        const isClipped =
          part.scrollWidth > part.clientWidth + 1 ||
          (part.scrollHeight > part.clientHeight + 1 &&
            !part.querySelector("#words:not([hidden])"));
        if (isOff || isBehind || isClipped) faults.add(part.id || part.tagName);
      }
      if (document.documentElement.scrollWidth > innerWidth) faults.add("page");
      document.querySelector("#forward").click();
    }
    return [...faults];
  }, steps);
}

for (const command of commands) {
  pageTest(`${String(command).slice(0, 24)} fits each screen`, command, async (page) => {
    for (const viewport of [hall, phone, sideways, { width: 1920, height: 1080 }]) {
      await page.setViewport(viewport);
      await scrubTo(page, 0);
      await nextFrame(page);
      assert.deepEqual(await hiddenParts(page, 30), [], JSON.stringify(viewport));
    }
  });
}

for (const [name, viewport] of Object.entries({ upright: phone, sideways })) {
  pageTest(
    `a phone held ${name} shows board and node`,
    commands[0],
    async (page) => {
      await scrubTo(page, 1e6);
      const text = await page.evaluate(() => {
        document.querySelector("#back").click();
        return /“(.*)”/.exec(document.querySelector("#sentence").textContent)[1];
      });
      assert.ok(await locate(page, text), "the current node is in view");
      assert.ok((await boxOf(page, "#board")).height > 200);
      assert.ok((await boxOf(page, "footer")).height < 160);
      const sizes = await page.$$eval("footer button", (buttons) =>
        buttons.flatMap((button) => [button.offsetWidth, button.offsetHeight]),
      );
      assert.ok(Math.min(...sizes) >= 44, String(sizes));
    },
    { viewport },
  );
}

pageTest("the whole tree of 4 queens can be read in a hall", "queens 4", async (page) => {
  await page.click("#last");
  const labels = await treeTexts(page, "w");
  assert.equal(labels.length, 60);
  assert.ok(
    labels.every(({ text, size }) => /^[0-3]$/.test(text) && size >= 13),
    JSON.stringify(labels[0]),
  );
  assert.ok((await boxOf(page, "#scrubber")).width > 0.95 * hall.width);
});

pageTest(
  "long choices get labels that differ",
  ["permutations", ...long],
  async (page) => {
    await page.click("#last");
    const labels = new Set((await treeTexts(page, "w")).map(({ text }) => text));
    assert.deepEqual(labels, new Set(["mon…search", "mon…sorting", "wwwwwwwwwwwww…"]));
  },
  { chromiumOnly: true },
);
