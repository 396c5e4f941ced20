// The pages of hints and of learning, beside brute force and a replay written here.

import assert from "node:assert/strict";
import {
  hall,
  inputFile,
  nextFrame,
  pageTest,
  phone,
  scrubTo,
  stepOf,
  textOf,
  texts,
  upTo,
  walk,
} from "./browsers.js";

/** All the ways to place eight queens, each as its columns. */
function boards(queens = []) {
  if (queens.length === 8) return [queens];
  const isFree = (column) =>
    queens.every((other, row) => ![0, queens.length - row].includes(Math.abs(other - column)));
  return upTo(8).filter(isFree).flatMap((column) => boards([...queens, column]));
}

/** Reads "q[2] ≠ 1, 3..5" as its row, and a test of a column. */
function factOf(text) {
  const [, row, sign, list] = /q\[(\d)\] (.) (\d(?:(?:, |\.\.)\d)*)/.exec(text);
  const runs = list.split(", ").map((run) => run.split("..").map(Number));
  const isListed = (value) => runs.some(([from, to = from]) => from <= value && value <= to);
  const tests = {
    "=": isListed,
    "≠": (value) => !isListed(value),
    "≤": (value) => value <= runs[0][0],
    "≥": (value) => value >= runs[0][0],
  };
  return { row: Number(row), allows: tests[sign] };
}

const holdsIn = (domains, { row, allows }) => domains[row].every(allows);
const failsIn = (domains, { row, allows }) => !domains[row].some(allows);
const narrowed = (domains, { row, allows }) => domains.with(row, domains[row].filter(allows));
const factsIn = (text) => text.split(/(?=q\[)/).filter((part) => part.startsWith("q[")).map(factOf);

/** Checks a conflict's graph, and gives the level that the search must jump to. */
function checkGraph({ facts, framed, uip }, levels) {
  const levelOf = (fact) => levels.findIndex((domains) => holdsIn(domains, factOf(fact)));
  assert.ok(facts.slice(0, -1).every((fact) => levelOf(fact) > 0), String(facts));
  assert.deepEqual(framed.filter((fact) => levelOf(fact) === levels.length - 1), uip);
  return Math.max(0, ...framed.filter((fact) => fact !== uip[0]).map(levelOf));
}

pageTest("each step of learning is true", "page_models learning", async (page) => {
  const solutions = boards().map((queens) => queens.map((column) => [column]));
  assert.equal(solutions.length, 92);
  const steps = await walk(page, {
    cells: "#board .cell:not(.attacked) text",
    decisions: "#levels li:not(.undone)",
    facts: "#graph [data-level]",
    framed: "#graph .in-clause",
    uip: "#graph .uip",
    cut: "#cut",
  });

  const levels = [Array(8).fill(upTo(8))];
  const decisions = [];
  const clauses = [];
  let target = 0;
  for (const step of steps) {
    const { action, says } = step;
    const known = levels.at(-1);
    const [fact, ...causes] = factsIn(says);
    if (action === "decide") {
      levels.push(narrowed(known, fact));
      decisions.push(/that (.*)\.$/.exec(says)[1]);
    } else if (action === "deduce" || action === "reuse") {
      assert.ok(causes.every((cause) => holdsIn(known, cause)), says);
      const meets = (board) => causes.every((cause) => holdsIn(board, cause));
      assert.ok(solutions.filter(meets).every((board) => holdsIn(board, fact)), says);
      if (action === "reuse") {
        const clause = clauses[/clause (\d+)/.exec(says)[1] - 1];
        const open = clause.filter((one) => !failsIn(known, one));
        assert.deepEqual(open.map((one) => narrowed(known, one)), [narrowed(known, fact)], says);
      }
      levels[levels.length - 1] = narrowed(known, fact);
    } else if (action === "conflict") {
      assert.deepEqual(step.cut, ["cut"]);
      target = checkGraph(step, levels);
    } else if (action === "learn") {
      const clause = [fact, ...causes];
      assert.ok(solutions.every((board) => clause.some((one) => holdsIn(board, one))), says);
      assert.ok(clause.every((one) => failsIn(known, one)), says);
      assert.equal(clause.length, step.framed.length);
      clauses.push(clause);
    } else if (action === "jump" || action === "restart") {
      if (action === "restart") target = 0;
      assert.match(says, new RegExp(`level ${target}, w`));
      levels.length = target + 1;
      decisions.length = target;
    }
    const shown = levels.at(-1).flatMap((values, row) => [`q[${row}]`, ...values.map(String)]);
    assert.deepEqual(step.cells, shown, says);
    assert.deepEqual(step.decisions, decisions, says);
  }

  const count = (kind) => steps.filter(({ action }) => action === kind).length;
  assert.ok(clauses.length > 10 && count("restart") > 0 && count("solution") === 1);
  for (const kind of ["conflict", "reuse", "restart"]) {
    const ticks = await page.$eval(`#timeline .${kind}`, (path) => path.getAttribute("d"));
    assert.equal(ticks.split("M").length - 1, count(kind));
    assert.equal(await textOf(page, `[data-counts=${kind}]`), String(count(kind)));
  }
  const reuse = steps.findLastIndex(({ action }) => action === "reuse");
  await scrubTo(page, reuse);
  await page.click("#original");
  await page.waitForFunction(() => document.querySelector("#action").textContent === "learn");
  assert.ok(steps[await stepOf(page)].says.includes(`${/clause \d+/.exec(steps[reuse].says)}:`));
});

pageTest("a conflict can be read on each screen", "page_models learning", async (page) => {
  await page.keyboard.press("n");
  for (const viewport of [hall, phone]) {
    await page.setViewport(viewport);
    await nextFrame(page);
    const faults = await page.$$eval("#graph [data-level], #levels li", (all) =>
      all.filter((box) => box.getBoundingClientRect().right > innerWidth ||
        parseFloat(getComputedStyle(box).fontSize) < 14).length);
    assert.equal(faults, 0);
    const ends = await page.$$eval("#graph path", (all) => all.map(({ dataset }) => dataset.to));
    const facts = await texts(page, "#graph [data-level]");
    assert.ok(ends.includes(String(facts.length - 1)), "an arrow leads to the conflict");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
}, { chromiumOnly: true });

/** A side's name, as the ends of its line on the board. */
function endsOf(name) {
  const [, side, row, column] = /(\w+) of r(\d)c(\d)/.exec(name);
  const x = column - (side === "right" ? 0 : 1);
  const y = row - (side === "bottom" ? 0 : 1);
  const isLevel = side === "top" || side === "bottom";
  return [x, y, x + Number(isLevel), y + Number(!isLevel)].map((along) => 100 * along).join();
}

pageTest(
  "a walk-through lights the line, the rule and the causes of each hint",
  ["pencil", "slitherlink", inputFile("3 3\n1 1\n"), "--hints"],
  async (page) => {
    const lines = (look) => page.$$eval(`#board line.${look}`, (all) =>
      all.map((line) => ["x1", "y1", "x2", "y2"].map((end) => line.getAttribute(end)).join()));
    const sidesOf = (cell) => ["top", "left", "right", "bottom"].map((at) => `${at} of ${cell}`);
    // The loop goes round the top row.
    const loop = ["top of r1c1", "top of r1c2", "left of r1c1", "right of r1c2", "top of r2c1",
      "top of r2c2"].map(endsOf);
    const steps = await walk(page);
    const actions = steps.map(({ action }) => action);
    assert.deepEqual(actions, ["start", ...Array(12).fill("hint"), "end"]);
    let drawn = 0;
    for (const at of upTo(12)) {
      await scrubTo(page, at + 1);
      const { says } = steps[at + 1];
      const [[, side, value], ...causes] = says.matchAll(/(\w+ of r\dc\d) is (on|off)/g);
      assert.equal(value === "on", loop.includes(endsOf(side)), says);
      assert.deepEqual(await lines("deduced"), [endsOf(side)]);
      assert.deepEqual((await lines("cause")).sort(), causes.map(([, one]) => endsOf(one)).sort());
      const lit = await lines("rule");
      for (const [, cell] of says.matchAll(/“the \d at (\w+)”/g)) {
        assert.ok(sidesOf(cell).every((one) => lit.includes(endsOf(one))), says);
      }
      drawn += Number(value === "on");
      const path = await page.$eval("#board .on", (on) => on.getAttribute("d") ?? "");
      assert.equal(path.split("M").length - 1, drawn);
    }
  },
);
