// What the page says of the other models, beside searches written here.

import assert from "node:assert/strict";
import {
  assertSteps,
  inputFile,
  isShown,
  nextFrame,
  pageTest,
  scrubTo,
  textOf,
  texts,
  upTo,
  walk,
} from "./browsers.js";

const chromiumOnly = { chromiumOnly: true };

const items = ["a", "b", "c", "d"];
const options = [
  "a x:red",
  "a b",
  "a b",
  "b x:blue",
  "c d x:red",
  "c x:blue",
  "b d",
  "a c",
  "a d x",
];
const instance = inputFile([`${items.join(" ")} | x`, ...options].join("\n"));

pageTest("exact cover is Algorithm X", ["cover", instance], async (page) => {
  const entries = (option) => options[option].split(" ").map((entry) => entry.split(":"));
  const nameOf = (option) => `option ${option + 1} (${options[option]})`;
  const clashOf = (one, other) =>
    entries(one).find(([item, colour]) =>
      entries(other).some(([same, its]) => same === item && (!colour || colour !== its)),
    )?.[0];
  const having = (item) =>
    upTo(options.length).filter((at) => entries(at).some(([is]) => is === item));
  const live = (item, chosen) =>
    having(item).filter((at) => !chosen.some((one) => clashOf(one, at)));
  const nextItem = (chosen) =>
    items
      .filter((item) => !having(item).some((at) => chosen.includes(at)))
      .sort((one, other) => live(one, chosen).length - live(other, chosen).length)[0];

  const expected = [{ action: "start" }];
  const search = (before) => {
    const offered = live(nextItem(before), before);
    offered.forEach((option, index) => {
      expected.push({
        says: `Guess “${nameOf(option)}”, choice ${index + 1} of ${offered.length}.`,
      });
      const [chosen, forced] = [[...before, option], []];
      let item = nextItem(chosen);
      for (; item && live(item, chosen).length === 1; item = nextItem(chosen)) {
        chosen.push(...live(item, chosen));
        forced.push(`${nameOf(chosen.at(-1))} is forced, as the only one left for item ${item}`);
      }
      if (!item) {
        expected.push({ forced, failure: [] }, { action: "explore" }, { action: "solution" });
      } else if (live(item, chosen).length === 0) {
        const failure = having(item).map((lost) => {
          const by = chosen.find((one) => clashOf(one, lost));
          return `${nameOf(lost)} clashes with ${nameOf(by)} over item ${clashOf(by, lost)}`;
        });
        failure.push(`item ${item} cannot be covered, as no option is left`);
        const says = `Apply “${nameOf(option)}”: ${failure.at(-1)}.`;
        expected.push({ says, forced, failure });
      } else {
        forced.push(`item ${item} is next, with the fewest options (${live(item, chosen).length})`);
        expected.push({ forced }, { action: "explore" });
        search(chosen);
      }
      expected.push({ action: "undo" });
    });
  };
  search([]);
  const steps = await walk(page, { forced: "#forced li", failure: "#failure li" });
  assertSteps(steps, [...expected, { action: "done" }]);
  assert.ok(steps.some(({ action }) => action === "solution"));

  await scrubTo(page, steps.findIndex(({ action }) => action === "fail"));
  const marked = await page.$eval("#board .contradicted", (box) => {
    const at = `rect[x="${box.getAttribute("x")}"][y="${box.getAttribute("y")}"]`;
    return document.querySelector(`#board .cell ${at}`).parentNode.textContent;
  });
  assert.match(await textOf(page, "#sentence"), new RegExp(`item ${marked} cannot be covered`));
});

pageTest("permutations take one item a step", "permutations --range 10 --limit 4", async (page) => {
  const expected = [{ action: "start" }];
  let solutions = 0;
  const search = (chosen, unused) => {
    if (unused.length === 0) expected.push({ says: `Report solution number ${++solutions}.` });
    for (const item of unused) {
      const [next, rest] = [[...chosen, item], unused.filter((other) => other !== item)];
      expected.push(
        { says: new RegExp(`^T\\w+ “${item}”`) },
        { state: [`chosen: ${next.join(" ")}\nunused: ${rest.join(" ")}`] },
        { action: "explore" },
      );
      search(next, rest);
      if (solutions === 4) return;
      expected.push({ action: "undo" });
    }
  };
  search([], upTo(11).slice(1));
  assertSteps(await walk(page, { state: "#state-text" }), [
    ...expected,
    { says: /rest unexplored: 4 sol/ },
  ]);
  assert.equal(await textOf(page, "#title"), "backtrack permutations --range 10 --limit 4");
});

pageTest(
  "items can be told apart",
  ["permutations", "a b", "a", "b", ""],
  async (page) => {
    await page.click("#next-solution");
    assert.match(await textOf(page, "#state-text"), /^chosen: "a b" a b ""\n/);
    assert.deepEqual(await texts(page, "#path li"), ["a b", "a", "b", "“”"]);
  },
  chromiumOnly,
);

pageTest(
  "a hopeless derangement says why",
  "permutations a a b b c --derangements",
  async (page) => {
    assert.match(await textOf(page, "#code"), /ok = apply\(choice\)[^]*if ok: search/);
    const started = [..."aabbc"];
    const canFinish = (unused) =>
      unused.length === 0 ||
      unused.some(
        (item, at) =>
          item !== started.at(-unused.length) &&
          canFinish(unused.filter((_, other) => other !== at)),
      );
    const steps = await walk(page, { state: "#state-text" });
    for (const { action, says, state } of steps.filter((step) => step.says.startsWith("Apply"))) {
      const unused = state[0].split("unused:")[1].match(/\w/g) ?? [];
      assert.equal(action, canFinish(unused) ? "apply" : "fail");
      if (action === "fail") assert.match(says, new RegExp(`too few .* started with [${unused}]`));
    }
    assert.ok(steps.some(({ action }) => action === "fail"));
  },
  chromiumOnly,
);

pageTest("branch and bound shows cost, bound and best", "golomb_ruler 4", async (page) => {
  const expected = [{ action: "start" }];
  let best = Infinity;
  const distances = (marks) =>
    marks.flatMap((mark, at) => marks.slice(0, at).map((low) => mark - low));
  const boundOf = (marks) =>
    upTo(40)
      .filter((gap) => gap > 0 && !distances(marks).includes(gap))
      .slice(0, 4 - marks.length)
      .reduce((sum, gap) => sum + gap, marks.at(-1));
  const search = (marks) => {
    for (let mark = marks.at(-1) + 1; mark <= 32; ++mark) {
      const next = [...marks, mark];
      const [isFull, bound] = [next.length === 4, boundOf(next)];
      const beaten = (what, value) =>
        `“${mark}”: the ${what}, ${value}, cannot beat the best so far (${best}).`;
      if (new Set(distances(next)).size < distances(next).length) {
        expected.push({ says: /^Reject .* is measured already/ });
      } else if (boundOf(marks) >= best) {
        expected.push({ says: `Reject ${beaten("bound", boundOf(marks))}` });
      } else {
        const figures = [
          isFull ? bound : "–",
          isFull ? "–" : bound,
          best < Infinity ? best : "–",
        ].map(String);
        expected.push({ action: "try" });
        if (bound >= best) {
          expected.push({ says: `Apply ${beaten(isFull ? "cost" : "bound", bound)}`, figures });
        } else {
          expected.push({ figures }, { action: "explore" });
          if (isFull)
            expected.push({
              says: `Report a solution that costs ${(best = bound)}, the best so far.`,
            });
          else search(next);
        }
        expected.push({ action: "undo" });
      }
    }
  };
  search([0]);
  expected.push({ says: /complete: a best cost of 6 .* That is the optimum/ });
  assertSteps(await walk(page, { figures: "#figures dd" }), expected);
  assert.ok(await isShown(page, "#best"));
});

pageTest("a repeat has its count, and a link", "page_models tabulate", async (page) => {
  const ways = [1n, 1n];
  while (ways.length <= 80) ways.push(ways.at(-1) + ways.at(-2));
  const steps = await walk(page, { state: "#state-text" });
  const leftAt = ({ state }) => [...state[0]].reduce((left, step) => left - step, 80);
  const repeats = steps.filter(({ action }) => action === "counted");
  assert.equal(repeats.length, 78);
  for (const step of repeats) {
    const count = ways[leftAt(step)].toLocaleString("en-US");
    assert.ok(
      step.says.includes(
        `Subproblem ${81 - leftAt(step)} is met again: the table gives ${count} s`,
      ),
      step.says,
    );
  }
  assert.match(steps.at(-1).says, /complete: 37,889,062,373,143,906 solutions/);

  await scrubTo(page, steps.indexOf(repeats[70]));
  await page.click("#original");
  await nextFrame(page);
  assert.deepEqual(await texts(page, "#state-text, #action"), [
    "1".repeat(80 - leftAt(repeats[70])),
    "apply",
  ]);
  assert.equal(await isShown(page, "#original"), false);
});

pageTest("an unreadable count is not taken for 0", "page_models tally", async (page) => {
  const says = (await walk(page)).map((step) => step.says);
  assert.ok(says.includes("Subproblem 4 is finished, with 1 solution, so undo “1”."));
  assert.ok(says.includes("Subproblem 2 is finished, so undo “1”."));
  assert.match(says.at(-1), /besides those in \d+ counted subtrees/);
});

pageTest(
  "a skipped state links to its first visit",
  "page_models skip",
  async (page) => {
    const steps = await walk(page, { state: "#state-text" });
    assert.match(steps.at(-1).says, /cut branches that may hold other solutions/);
    await scrubTo(
      page,
      steps.findIndex(({ state }) => state[0] === "2"),
    );
    assert.match(await textOf(page, "#sentence"), /this state was met before/);
    await page.click("#original");
    await nextFrame(page);
    assert.equal(await textOf(page, "#state-text"), "11");
  },
  chromiumOnly,
);

pageTest(
  "a root that is a solution is the whole search",
  "page_models solved",
  async (page) => {
    assertSteps(await walk(page), [
      {},
      { action: "solution" },
      { says: /^The search is complete/ },
    ]);
  },
  chromiumOnly,
);

pageTest(
  "a plain struct shows its members",
  "page_models struct",
  async (page) => {
    await page.keyboard.type("nn");
    assert.equal(await textOf(page, "#state-text"), '(1, up) (2, "far down")');
    assert.deepEqual(await texts(page, "#path li"), ["(1, up)", '(2, "far down")']);
    assert.equal(await isShown(page, "#notice"), false);
  },
  chromiumOnly,
);

pageTest(
  "what cannot be printed gets advice",
  "page_models secret",
  async (page) => {
    assert.match(await textOf(page, "#notice"), /describe\(choice\) const.*draw\(\) const/);
  },
  chromiumOnly,
);

pageTest(
  "a hook that is not const is reported",
  "page_models not-const",
  async (page) => {
    assert.match(
      await textOf(page, "#notice"),
      /describe\(\) is ignored.*const.*draw\(\) is ignored/,
    );
  },
  chromiumOnly,
);

const markup = '</script><b>"';
pageTest("an item's name stays text", ["permutations", "a", markup, "c"], async (page) => {
  await page.click("#next-solution");
  for (const part of ["#title", "#path"]) assert.ok((await textOf(page, part)).includes(markup));
  assert.ok((await textOf(page, "#state-text")).includes(JSON.stringify(markup)));
  assert.deepEqual(await texts(page, "b:not(#code b)"), []);
});

pageTest("remarks, cells and trackers stay text", "page_models markup", async (page) => {
  const parts = "#board text:not(.axis text), #trackers p, #trackers h3, #remarks li";
  assert.deepEqual(await texts(page, parts), Array(6).fill(markup));
  assert.deepEqual(await texts(page, "b:not(#code b)"), []);
});

pageTest(
  "a cover names its solution, and marks secondary items",
  ["cover", inputFile("a b | x\na x\nb\n")],
  async (page) => {
    await page.click("#next-solution");
    const sentence = "Report solution number 1: option 1 (a x), option 2 (b).";
    assert.equal(await textOf(page, "#sentence"), sentence);
    assert.deepEqual((await texts(page, "#board .cell text")).slice(1, 4), ["a", "b", "(x)"]);
  },
  { chromiumOnly: true },
);

pageTest("a quote in an item is escaped", ["permutations", 'a" "b', "c"], async (page) => {
  assert.match(await textOf(page, "#state-text"), /unused: "a\\" \\"b" c/);
}, { chromiumOnly: true });
