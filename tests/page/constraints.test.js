// What the page says of variables and constraints, beside forward checking written here.

import assert from "node:assert/strict";
import {
  assertSteps,
  inputFile,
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
        beforeDeadEnds.set(expected.length, domains);
        expected.push({ action: "fail", says: /cannot hold, since/ });
      } else {
        expected.push({ cells: cellsOf(left), failure: [] }, { action: "explore" });
        search(left);
      }
      expected.push({ action: "undo" });
    }
  };
  search(Array(6).fill(upTo(6)));

  const cells = "#board .cell:not(.attacked) text";
  const steps = await walk(page, { cells, failure: "#failure li" });
  assertSteps(steps, [...expected, { says: /complete: 4 solutions/ }]);
  assert.ok(beforeDeadEnds.size > 10);
  for (const [step, domains] of beforeDeadEnds) {
    const known = [...domains];
    for (const link of steps[step].failure) followLink(link, known);
  }
});

pageTest("the zebra puzzle ends at its published answer", "zebra", async (page) => {
  assert.ok((await texts(page, "#forced li")).includes("milk = 3, by “milk == 3”"));
  await page.click("#next-solution");
  const cells = await texts(page, "#board .given text, #board .placed text");
  const houseOf = (name) => cells[cells.indexOf(name) + 1];
  assert.deepEqual(["Norwegian", "water", "Japanese", "zebra"].map(houseOf), ["1", "1", "5", "5"]);
});

pageTest(
  "a nonogram is a grid",
  ["nonogram", inputFile("width 3\nheight 2\nrows\n3\n1\ncolumns\n1\n2\n1\n")],
  async (page) => {
    assert.deepEqual(await texts(page, "#board .cell text"), [..."111010"]);
    assert.ok((await texts(page, "#forced li")).some((text) => text.startsWith("r1c1 = 1, by “")));
  },
  { chromiumOnly: true },
);

pageTest(
  "a long table keeps its size, and scrolls to the choice",
  "page_models many",
  async (page) => {
    const markup = '</script><b>"';
    assert.ok((await texts(page, "#board .given text")).includes(markup));
    assert.ok((await textOf(page, "#forced")).includes(`${markup} ≤ 1080, by “${markup}”`));
    await scrubTo(page, 3 * 100 + 2);
    await nextFrame(page);
    assert.match(await textOf(page, "#sentence"), /^Apply “digit\[100\] = 0”/);
    const [panel, choice] = await page.$$eval("#state-panel, #board .chosen", (all) =>
      all.map((element) => element.getBoundingClientRect().toJSON()),
    );
    assert.ok(choice.top > panel.top && choice.bottom < panel.bottom && choice.height > 13);
  },
  { viewport: phone },
);
