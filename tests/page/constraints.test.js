// What the page says of variables and constraints, beside forward checking written here.

import assert from "node:assert/strict";
import {
  assertSteps,
  inputFile,
  isShown,
  nextFrame,
  pageTest,
  phone,
  scrubTo,
  textOf,
  texts,
  upTo,
  walk,
} from "./browsers.js";

const slopes = [0, 1, -1];
const attack = (slope, [row, column], [otherRow, otherColumn]) =>
  row !== otherRow && column + slope * row === otherColumn + slope * otherRow;

/** Takes away each value that a placed queen attacks, until that takes no more. */
function propagate(domains) {
  const placed = domains.flatMap((values, row) => (values.length === 1 ? [[row, ...values]] : []));
  const isFree = (square) =>
    placed.every((queen) => slopes.every((slope) => !attack(slope, queen, square)));
  const left = domains.map((values, row) => values.filter((column) => isFree([row, column])));
  return left.flat().length === domains.flat().length ? left : propagate(left);
}

/** Follows one line of a chain, from what is known. It must rest on queens that are placed. */
function followLink(link, known) {
  const [, causes = "", outcome = ""] = /^.*?(?:, since (.*?))?(?:, so (.*))?$/.exec(link);
  const placedIn = (text) =>
    [...text.matchAll(/q\[(\d)\] = (\d)/g)].map(([, row, column]) => {
      assert.deepEqual(known[row], [Number(column)], link);
      return [Number(row), Number(column)];
    });
  const queens = placedIn(causes);
  const slope = Number(/“slope (-?\d)”/.exec(link)?.[1]);
  if (link.includes("cannot hold")) return assert.ok(attack(slope, ...queens), link);

  const [, row, sign, list] = /^q\[(\d)\] (.) ([\d, .]+)/.exec(link);
  const isListed = (value) =>
    [...list.matchAll(/(\d)(?:\.\.(\d))?/g)].some(
      ([, from, to = from]) => from <= value && value <= to,
    );
  for (const column of link.includes("is chosen") ? [] : upTo(6).filter(isListed)) {
    assert.ok(sign === "≠" && queens.some((queen) => attack(slope, queen, [+row, column])), link);
  }
  known[row] = known[row].filter((value) => isListed(value) === (sign === "="));
  placedIn(outcome);
}

/** The values that a table of six queens shows. */
const domainsIn = (cells) =>
  cells.join(" ").split(/q\[\d\]/).slice(1).map((row) => row.match(/\d/g).map(Number));

/** The picture loses just what the sentence says, for a cause that the picture showed before. */
function checkDeduction(before, { says, cells }) {
  const known = domainsIn(before.cells);
  const [, text, outcome = "", causes] = /^(.*?)(, so .*?)?(?: \(since (.*)\))?\.$/.exec(says);
  followLink(`${text}, since ${causes}${outcome}`, known);
  assert.deepEqual(domainsIn(cells), known, says);
}

pageTest("constraints show each domain, and why it shrank", "page_models csp", async (page) => {
  const cellsOf = (domains) =>
    domains.flatMap((values, row) => [`q[${row}]`, ...values.map(String)]);
  const expected = [{ action: "start" }];
  const beforeDeadEnds = new Map();
  const search = (domains) => {
    const [row] = upTo(6)
      .filter((at) => domains[at].length > 1)
      .sort((one, other) => domains[one].length - domains[other].length);
    if (row === undefined) return expected.push({ action: "solution" });
    const [least, ...rest] = domains[row];
    const options =
      rest.length === 5 ? "any of 0..5" : domains[row].join(", ").replace(/,( \d)$/, " or$1");
    for (const [sign, values] of [["=", [least]], ["≠", rest]]) {
      const left = propagate(domains.with(row, values));
      expected.push({ says: `Guess “q[${row}] ${sign} ${least}”: q[${row}] can be ${options}.` });
      if (left.some(({ length }) => length === 0)) {
        beforeDeadEnds.set(expected.length + 1, domains);
        expected.push({ action: "apply" });
        expected.push({ action: "fail", says: /cannot hold, since/ });
      } else {
        expected.push({ action: "apply" });
        expected.push({ action: "explore", cells: cellsOf(left), failure: [] });
        search(left);
      }
      expected.push({ action: "undo" });
    }
  };
  search(Array(6).fill(upTo(6)));

  const cells = "#board .cell:not(.attacked) text";
  const all = await walk(page, { cells, failure: "#failure li", deadEnds: "#dead-ends" });
  all.forEach((step, at) => step.action === "deduce" && checkDeduction(all[at - 1], step));
  const steps = all.filter(({ action }) => action !== "deduce");
  steps.filter(({ action }) => action === "fail")
    .forEach(({ deadEnds }, at) => assert.deepEqual(deadEnds, [String(at + 1)]));
  assertSteps(steps, [...expected, { says: /complete: 4 solutions/ }]);
  assert.ok(beforeDeadEnds.size > 10);
  for (const [step, domains] of beforeDeadEnds) {
    const known = [...domains];
    for (const link of steps[step].failure) followLink(link, known);
  }
}, { chromiumOnly: true });

pageTest("the zebra puzzle ends at its published answer", "zebra", async (page) => {
  assert.ok((await texts(page, "#forced li")).includes("milk = 3, by “milk is in the middle”"));
  await page.click("#next-solution");
  const cells = await texts(page, "#board .cell text");
  const houseOf = (name) => cells[cells.indexOf(name) % 6];
  assert.deepEqual(
    ["Norwegian", "water", "Japanese", "zebra"].map(houseOf),
    ["house 1", "house 1", "house 5", "house 5"],
  );
});

pageTest(
  "a nonogram starts empty, and each step paints the cell that it names",
  ["nonogram", inputFile("width 3\nheight 2\nrows\n3\n1\ncolumns\n1\n2\n1\n")],
  async (page) => {
    assert.deepEqual(await texts(page, "#board .clue"), [..."31121"]);
    const steps = await walk(page, { deduced: "#board .deduced", rule: "#board .rule" });
    const painted = new Set();
    for (const [at, { says, action, deduced, rule }] of steps.entries()) {
      if (action === "deduce") {
        const [, row, column, colour, line] = /^r(.)c(.) is (\w+), by “(\w+)/.exec(says);
        assert.equal(colour, ["111", "010"][row - 1][column - 1] === "1" ? "black" : "white");
        assert.deepEqual(deduced, [`${row - 1},${column - 1}`]);
        const across = upTo(3).map((other) => `${row - 1},${other}`);
        assert.deepEqual(rule, line === "row" ? across : [`0,${column - 1}`, `1,${column - 1}`]);
        if (colour === "black") painted.add(`M${100 * (column - 1)} ${100 * (row - 1)}`);
      }
      await scrubTo(page, steps.length - 1); // so that each step is reached backwards
      await scrubTo(page, at);
      const path = await page.$eval("#board .shaded", (shaded) => shaded.getAttribute("d") ?? "");
      assert.deepEqual(new Set(path.match(/M\d+ \d+/g)), painted, says);
    }
    assert.equal(painted.size, 4);
  },
  { chromiumOnly: true },
);

const cages = inputFile("3 r1c1 r1c2\n17 r1c3 r1c4\n");
const places = (page, selector) =>
  page.$$eval(`#board ${selector}`, (all) =>
    all.map(({ x, y }) => [y, x].map(({ baseVal }) => Math.floor(baseVal.value / 100) + 1))
      .map(([row, column]) => `r${row}c${column}`));

pageTest(
  "a Killer gives its arithmetic, to the keys and to a click",
  ["killer_sudoku", cages, "--limit", "1", "--tree-limit", "60"],
  async (page) => {
    assert.deepEqual(await texts(page, "#board .note"), ["3", "17"]);
    assert.equal(await textOf(page, "#box-numbers"), "123456789");
    assert.doesNotMatch(await textOf(page, "h1"), /\//);
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await places(page, ".rule"), ["r1c1", "r1c2"]);
    await page.keyboard.press("Enter");
    assert.equal(
      await textOf(page, "#sentence"),
      "r1c1 ≤ 2, by “the cage of 3 at r1c1” (otherwise the sum is at least 4, not 3).",
    );

    await page.keyboard.press(".");
    await (await page.$$("#board .cell"))[2].click();
    assert.deepEqual(await texts(page, "#about li"), ["r1c3 ≥ 8, by “the cage of 17 at r1c3”"]);

    // Only the cell of a guess is purple, and only if the guess itself fills it.
    const filled = [];
    const steps = await walk(page, { guessed: "#board .guessed rect" }, 100);
    for (const { says, guessed } of steps) {
      const [, row, column] = /^Apply “r(.)c(.) = /.exec(says) ?? [];
      if (row) filled.push(`${row - 1},${column - 1}`);
      assert.deepEqual(guessed.sort(), filled.sort(), says);
    }
    assert.ok(filled.length > 1);
  },
  { chromiumOnly: true },
);

pageTest("each of 400 lines can be reached", "page_models long", async (page) => {
  for (let skip = 0; skip < 3; ++skip) await page.keyboard.press(".");
  assert.equal(await textOf(page, "#action"), "fail");
  assert.match((await texts(page, "#failure li")).at(-1), /cannot hold/);
  await page.click("#failure .more");
  assert.ok((await texts(page, "#failure li")).length > 399);
}, { chromiumOnly: true });

pageTest("pointing at a reason keeps the red marks", "page_models csp", async (page) => {
  const fail = (await walk(page, {}, 80)).findIndex(({ action }) => action === "fail");
  await scrubTo(page, fail);
  const red = await places(page, ".contradicted");
  await page.hover("#failure li:nth-child(2)");
  assert.ok(red.length > 0 && (await places(page, ".pointed")).length > 0);
  assert.deepEqual(await places(page, ".contradicted"), red);
}, { chromiumOnly: true });

pageTest("a model's own words are not taken for data", "page_models lookalike", async (page) => {
  assert.deepEqual(await texts(page, "#forced li"), ["cost: 12", "subproblem: 1"]);
  assert.equal(await isShown(page, "#figures"), false);
  assert.deepEqual(await texts(page, "#board .cell text, #trackers h3"), ["{1 2}", "{a}"]);
  assert.equal((await page.$$("#trackers .bits")).length, 1);
}, { chromiumOnly: true });

pageTest("a phone shows reasons with the picture", "zebra --tree-limit 3", async (page) => {
  await page.click("#reasons");
  const [notice, board, line, footer, slider] = await Promise.all(
    ["#notice", "#board", "#remarks li", "footer", "#scrubber"].map((part) =>
      page.$eval(part, (element) => element.getBoundingClientRect().toJSON())),
  );
  assert.ok(notice.top >= 0 && notice.bottom <= board.top);
  assert.ok(board.bottom <= line.top && line.bottom <= footer.top);
  assert.ok(slider.height >= 44 && (await isShown(page, "#position")));
}, { viewport: phone, chromiumOnly: true });

pageTest(
  "a long table keeps its size, and scrolls to the choice",
  "page_models many",
  async (page) => {
    const markup = '</script><b>"';
    assert.ok((await texts(page, "#board .given text")).includes(markup));
    assert.ok((await textOf(page, "#forced")).includes(`${markup} ≤ 1080, by “${markup}”`));
    await page.evaluate(() => {
      const sentence = document.querySelector("#sentence");
      document.querySelector("#last").click();
      for (let left = 400; left > 0 && !/^Apply “digit.100/.test(sentence.textContent); --left) {
        document.querySelector("#skip-back").click();
      }
    });
    await nextFrame(page);
    assert.match(await textOf(page, "#sentence"), /^Apply “digit\[100\] = 0”/);
    const [panel, choice] = await page.$$eval("#state-panel, #board .chosen", (all) =>
      all.map((element) => element.getBoundingClientRect().toJSON()),
    );
    assert.ok(choice.top > panel.top && choice.bottom < panel.bottom && choice.height > 13);
  },
  { viewport: phone },
);
