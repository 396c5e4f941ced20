// Each method of the ladder, step by step, beside a recursion written here.

import assert from "node:assert/strict";
import { assertSteps, pageTest, scrubTo, textOf, texts, upTo, walk } from "./browsers.js";

const nameOf = (row, column) => `“row ${row}, column ${column}”`;
const ascending = (numbers) => numbers.sort((one, other) => one - other).map(String);

/** The line that two squares share, if any. */
function lineOf(r, c, row, column) {
  if (c === column) return `column ${c}`;
  if (r + c === row + column) return `r + c = ${r + c}`;
  return r - c === row - column ? `r - c = ${r - c}` : undefined;
}

const attackerOf = (queens, row, column) => queens.findIndex((c, r) => lineOf(r, c, row, column));
const flagsOf = (row) => `#trackers div:nth-of-type(${row}) .taken`;
const data = {
  first: flagsOf(1),
  second: flagsOf(2),
  third: flagsOf(3),
  fourth: flagsOf(4),
  sets: "#trackers .set .taken",
  arrays: "#trackers .array .taken",
  bits: "#trackers .bits .taken",
  pointed: "#trackers .pointed",
  counts: "#board .attacked",
  rings: "#board .pointers circle",
  depth: "#depth",
  remarks: "#remarks li",
};

/** What each method should show of these queens. */
const dataOf = {
  board: (n, queens) => ({
    first: [],
    counts: upTo(n * n)
      .slice(queens.length * n)
      .map((cell) => queens.filter((c, r) => lineOf(r, c, Math.floor(cell / n), cell % n)).length)
      .filter(Boolean)
      .map(String),
  }),
  sets: (n, queens) => ({ sets: linesOf(queens, 0) }),
  arrays: (n, queens) => ({ arrays: linesOf(queens, n) }),
  bitset: (n, queens) => ({ bits: linesOf(queens, 0) }),
};

function linesOf(queens, offset) {
  const lines = [(c) => c, (c, r) => r + c, (c, r) => r - c + offset];
  return lines.flatMap((line) => ascending(queens.map(line)));
}

for (const [method, shown] of Object.entries(dataOf)) {
  pageTest(`${method} shows its own data`, `queens 4 --method ${method}`, async (page) => {
    const expected = [{ action: "start" }];
    let solutions = 0;
    const search = (queens) => {
      const row = queens.length;
      if (row === 4) return expected.push({ says: `Report solution number ${++solutions}.` });
      for (const column of upTo(4)) {
        const name = nameOf(row, column);
        const r = attackerOf(queens, row, column);
        if (r >= 0) {
          const line = lineOf(r, queens[r], row, column);
          const index =
            Number(line.split(" ").at(-1)) + (method === "arrays" && line[2] === "-" ? 4 : 0);
          expected.push({
            says: `Reject ${name}: ${line} is taken by the queen at (${r}, ${queens[r]}).`,
            rings: [`${r},${queens[r]}`],
            pointed: method === "board" ? [] : [String(index)],
          });
          continue;
        }
        const next = [...queens, column];
        const isDead = row < 3 && upTo(4).every((c) => attackerOf(next, row + 1, c) >= 0);
        expected.push(
          { says: `Try ${name}: it is safe.` },
          { says: `Apply ${name}.`, ...shown(4, next) },
          { says: row === 3 ? /this state is a solution/ : /go through 4 choices/ },
        );
        search(next);
        expected.push({
          says: isDead ? /^A dead end: every choice/ : /^(Undo|Everything)/,
          ...shown(4, queens),
        });
      }
    };
    search([]);
    expected.push({ says: "The search is complete: 2 solutions after 17 nodes and 60 tests." });
    assertSteps(await walk(page, data), expected);
    assert.equal(await textOf(page, "#title"), `4 queens --method ${method}`);
  });
}

pageTest("brute force checks only full boards", "queens 3 --method brute", async (page) => {
  const expected = [{ action: "start" }];
  const search = (queens) => {
    const row = queens.length;
    for (const column of upTo(3)) {
      const [name, next] = [nameOf(row, column), [...queens, column]];
      expected.push({
        says: `Guess ${name}, choice ${column + 1} of 3.`,
        first: [],
        counts: [],
      });
      if (row < 2) {
        expected.push({ action: "apply" }, { action: "explore" });
        search(next);
      } else {
        const low = next.findIndex((c, r) => attackerOf(next.slice(0, r), r, c) >= 0);
        const high = attackerOf(next, low, next[low]);
        expected.push({
          says:
            `Apply ${name}: the queens at (${high}, ${next[high]}) and (${low}, ${next[low]}) ` +
            `clash along ${lineOf(high, next[high], low, next[low])}.`,
          rings: [`${high},${next[high]}`, `${low},${next[low]}`],
        });
      }
      expected.push({ action: "undo" });
    }
  };
  search([]);
  assertSteps(await walk(page, data), [
    ...expected,
    { says: /complete: 0 solutions after 40 nodes/ },
  ]);
});

/** The steps of the bitmask search of 5 queens, with the words worked out from the squares. */
function bitmaskSteps(mirrors) {
  const expected = [{ says: mirrors ? /mirroring skips columns 3 and 4 of row 0/ : /nothing/ }];
  const attacked = (queens, slope) =>
    queens.map((c, r) => c + slope * (queens.length - r)).filter((c) => c >= 0 && c < 5);
  const bits = (columns) =>
    upTo(5)
      .map((c) => Number(columns.includes(c)))
      .join("");
  const freeOf = (queens) => upTo(5).filter((c) => attackerOf(queens, queens.length, c) < 0);
  const search = (queens) => {
    const row = queens.length;
    const offered = freeOf(queens).filter((column) => !mirrors || row > 0 || column < 3);
    for (const column of offered) {
      const [name, next] = [nameOf(row, column), [...queens, column]];
      const list = `${offered.slice(0, -1).join(", ")} and ${offered.at(-1)}`;
      const reason =
        offered.length > 1
          ? `Guess ${name}: the words leave only columns ${list}`
          : `Take ${name}: the words leave only column ${column}`;
      expected.push({ says: row === 0 ? /^Guess/ : `${reason} free in row ${row}.` });
      const shift = (word, slope) =>
        `${word}, with the queen, shifts ` +
        `${bits([...attacked(queens, slope), column])} to ${bits(attacked(next, slope))}`;
      expected.push({
        ...(row < 4 && {
          says: `Apply ${name}: ${shift("rightward", 1)}; ${shift("leftward", -1)}.`,
        }),
        first: ascending([...next]),
        second: ascending(attacked(next, 1)),
        third: ascending(attacked(next, -1)),
        fourth: ascending(freeOf(next)),
      });
      const isDead = row < 4 && freeOf(next).length === 0;
      expected.push({
        says: isDead ? new RegExp(`row ${row + 1} has no free column`) : /^Explore/,
      });
      if (row === 4) expected.push({ action: "solution" });
      if (row === 4 && mirrors && next[0] < 2) {
        expected.push(
          { says: "Take “the reflection”, which goes no deeper." },
          ...["apply", "explore", "solution", "undo"].map((action) => ({ action, depth: ["5"] })),
        );
      }
      search(next);
      expected.push({ action: "undo" });
    }
  };
  search([]);
  return [...expected, { says: /complete: 10 solutions/ }];
}

pageTest("bitmask shows its words shifting", "queens 5 --method bitmask", async (page) => {
  assertSteps(await walk(page, data), bitmaskSteps(false));
});

pageTest("mirror shows the half that it skips", "queens 5 --method mirror", async (page) => {
  const [start] = await walk(page, { skipped: "#board .blocked rect" }, 0);
  assert.deepEqual(start.skipped, ["0,3", "0,4"]);
  assertSteps(await walk(page, data), bitmaskSteps(true));
});

for (const method of ["sets", "arrays", "bitset"]) {
  const command = `queens 4 --method ${method} --place 2,0`;
  pageTest(
    `a placed queen has its lines under ${method}`,
    command,
    async (page) => {
      const [, step] = await walk(
        page,
        { taken: "#trackers .taken", dots: "#board .attacked rect" },
        1,
      );
      assert.match(step.says, /column 0 is taken by the placed queen at \(2, 0\)/);
      assert.deepEqual(step.taken, ["0", "2", method === "arrays" ? "6" : "2"]);
      assert.deepEqual(step.dots, ["0,0", "0,2", "1,0", "1,1", "2,1", "2,2", "2,3", "3,0", "3,1"]);
      assert.equal(await textOf(page, "#title"), `4 queens --method ${method} --place 2,0`);
    },
    { chromiumOnly: true },
  );
}

pageTest(
  "unique says why a solution is dropped",
  "queens 7 --unique",
  async (page) => {
    assert.equal(await textOf(page, "#title"), "7 queens --method bitset --unique");
    const failures = (await walk(page, {}, 700)).filter(({ action }) => action === "fail");
    assert.match(failures[0].says, /a rotation or reflection of this solution is smaller/);
  },
  { chromiumOnly: true },
);

pageTest("the tuned count adds up", "queens 8 --method fastest --count", async (page) => {
  const steps = await walk(page);
  const counts = steps.map(({ says }) => Number(/counts (\d+) solution/.exec(says)?.[1] ?? 0));
  assert.equal(
    counts.reduce((sum, count) => sum + count),
    92,
  );
  assert.match(steps.at(-1).says, /complete: 92 solutions after/);
  assert.ok(steps.every(({ says }) => !says.includes("refuses")));
});

pageTest(
  "the tuned listing counts rows",
  "queens 12 --method fastest --limit 1",
  async (page) => {
    assert.ok(
      (await walk(page)).some(({ says }) => says.includes("one choice fills rows 2 to 11")),
    );
    assert.equal(await textOf(page, "#depth"), "12");
  },
  { chromiumOnly: true },
);

pageTest("a limit ends the replay", "queens 8 --limit 10", async (page) => {
  await scrubTo(page, 1e6);
  assert.deepEqual(await texts(page, "#title, #solutions, #depth, #action"), [
    "8 queens --method bitset --limit 10",
    "10",
    "8",
    "stopped",
  ]);
  assert.match(await textOf(page, "#sentence"), /leaving the rest unexplored/);
  assert.match(await textOf(page, "#code [aria-current]"), /report it/);
});

pageTest(
  "a limit that leaves nothing is no stop",
  "queens 1 --limit 1",
  async (page) => {
    assert.match((await walk(page)).at(-1).says, /^The search is complete/);
    assert.match(await textOf(page, "#title"), /^1 queen /);
  },
  { chromiumOnly: true },
);

pageTest("a reflection has its own words", "queens 5 --method mirror --limit 2", async (page) => {
  const steps = await walk(page, { queens: "#board .placed rect", rightward: flagsOf(2) });
  const { queens, rightward } = steps.find(({ says }) => says.startsWith("Apply “the reflection”"));
  const below = queens.map((queen) => 5 - queen[0] + Number(queen[2]));
  assert.deepEqual(rightward, below.filter((column) => column < 5).sort().map(String));
}, { chromiumOnly: true });

pageTest("a cross leaves the count in sight", "queens 4 --method board", async (page) => {
  await scrubTo(page, 4);
  assert.equal(await textOf(page, "#action"), "reject");
  const width = await page.$eval("#board .pointers use", (cross) => cross.width.baseVal.value);
  assert.ok(width <= 50 && (await page.$("#board .covered")) === null);
}, { chromiumOnly: true });
