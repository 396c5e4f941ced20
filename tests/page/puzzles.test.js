// That the page draws the pencil puzzles of tests/support/pictures.hpp.

import assert from "node:assert/strict";
import { hall, nextFrame, pageTest, phone, scrubTo, texts } from "./browsers.js";

const chromiumOnly = { chromiumOnly: true };
const solvedStep = 2;

/** For each place, counted in cells, whether the paths of a selector paint it. */
const paints = (page, selector, places, paint = "Stroke") =>
  page.$$eval(
    `#board ${selector}`,
    (paths, all, test) =>
      all.map(([x, y]) => {
        const point = Object.assign(paths[0].ownerSVGElement.createSVGPoint(), { x, y });
        return paths.some((path) => path[test](point));
      }),
    places.map((place) => place.map((along) => 100 * along)),
    `isPointIn${paint}`,
  );
const figures = (page, selector) =>
  page.$eval(`#board ${selector}`, (path) => (path.getAttribute("d") ?? "").split("M").length - 1);
const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((element) => element.getBoundingClientRect().toJSON()));
const isWithin = (inner, outer) =>
  inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
  inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

pageTest("a loop runs between corners", "page_puzzles slitherlink", async (page) => {
  const sides = [[0.5, 0], [0, 0.5], [1, 0.5], [2, 1.5], [2.5, 2]];
  assert.deepEqual(await paints(page, ".on", sides), [true, true, false, false, false]);
  assert.deepEqual(await paints(page, ".crosses", sides), [false, false, true, false, false]);
  assert.deepEqual([await figures(page, ".corners"), await figures(page, ".grid")], [12, 0]);
  assert.equal(await figures(page, ".open"), 8);
  await scrubTo(page, solvedStep);
  assert.deepEqual(await paints(page, ".on", sides), [true, true, false, true, true]);
  assert.deepEqual([await figures(page, ".open"), await figures(page, ".crosses")], [0, 0]);
});

pageTest("a double bridge has two strands", "page_puzzles hashi", async (page) => {
  const across = [[3.39, 1.5], [3.5, 1.5], [3.61, 1.5]];
  assert.deepEqual(await paints(page, ".on", across), [true, false, false]);
  await scrubTo(page, solvedStep);
  assert.deepEqual(await paints(page, ".on", across), [true, false, true]);
  assert.deepEqual([await figures(page, ".white.islands"), await figures(page, ".grid")], [4, 0]);
});

pageTest("a black pearl is darker than a white one", "page_puzzles masyu", async (page) => {
  for (const theme of ["light", "dark"]) {
    const [black, paper, white] = await page.evaluate((name) => {
      document.documentElement.dataset.theme = name;
      return [".black.pearls", ".paper", ".white.pearls"].map((part) =>
        Number(/\d+/.exec(getComputedStyle(document.querySelector(part)).fill)[0]));
    }, theme);
    assert.ok(black + 40 < paper && paper <= white, `${theme}: ${[black, paper, white]}`);
  }
  assert.deepEqual(await paints(page, ".black", [[0.5, 0.5], [1.5, 0.5]], "Fill"), [true, false]);
}, chromiumOnly);

pageTest("a remark's cell is tinted, though it is shaded", "page_puzzles hitori", async (page) => {
  assert.equal(await figures(page, ".rings"), 4);
  await scrubTo(page, solvedStep);
  assert.deepEqual(await texts(page, "#board .on-shaded text"), ["1", "3"]);
  const tint = await page.$eval("#board .shaded ~ .tints .deduced", (rect) =>
    ["x", "y"].map((name) => rect.getAttribute(name)));
  assert.deepEqual(tint, ["200", "200"]);
});

pageTest("walls part the regions", "page_puzzles star-battle", async (page) => {
  const sides = [[1, 0.5], [2, 0.5], [0.5, 1], [1.5, 1]];
  assert.deepEqual(await paints(page, ".walls", sides), [false, true, false, true]);
  assert.deepEqual(await paints(page, ".stars", [[1.5, 0.5], [0.5, 2.5]], "Fill"), [true, false]);
}, chromiumOnly);

pageTest("sums and candidates fit their cells", "page_puzzles killer", async (page) => {
  assert.deepEqual(await texts(page, "#board .note"), ["10", "7", "9", "5", "5"]);
  const [cells, labels] = [await boxesOf(page, ".cell rect"), await boxesOf(page, ".cell text")];
  assert.ok(isWithin(labels[9], cells[9]) && isWithin(labels[10], cells[10]));
  assert.ok(isWithin((await boxesOf(page, "#board .note"))[3], cells[9]));
  assert.equal(await figures(page, ".cages"), 10 + 8 + 8 + 6 + 6, "the perimeters of the cages");
});

pageTest("clues stand in line with their cells", "page_puzzles nonogram", async (page) => {
  assert.equal((await texts(page, "#board .clue")).join(""), "213111212");
  const [cells, clues] = [await boxesOf(page, ".cell rect"), await boxesOf(page, "#board .clue")];
  const [board] = await boxesOf(page, "#board");
  assert.ok(clues.every((clue) => isWithin(clue, board)));
  assert.ok(isWithin(clues[2], { ...cells[4], left: board.left, right: cells[4].left }));
  assert.ok(isWithin(clues[8], { ...cells[3], top: board.top, bottom: cells[3].top }));
}, { viewport: phone });

pageTest("notes and clues stay text", "page_puzzles markup", async (page) => {
  const words = await texts(page, "#board .note, #board .clue");
  assert.deepEqual(words, Array(1 + 4 + 2).fill('</script><b>"'));
}, chromiumOnly);

pageTest("a board of 20 by 36 fits each screen", "page_puzzles wide", async (page) => {
  for (const viewport of [hall, phone]) {
    await page.setViewport(viewport);
    await nextFrame(page);
    const [paper] = await boxesOf(page, "#board .paper");
    assert.ok(isWithin(paper, (await boxesOf(page, "#state-panel"))[0]));
    assert.ok(paper.width > 300);
  }
}, chromiumOnly);

pageTest("a huge board scrolls to a remark's cell", "page_puzzles huge", async (page) => {
  await scrubTo(page, solvedStep);
  const [tint] = await boxesOf(page, "#board .deduced");
  assert.ok(tint.width >= 14);
  assert.ok(isWithin(tint, (await boxesOf(page, "#state-panel"))[0]));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}, { viewport: phone, chromiumOnly: true });
