// What the page says of Sudoku, beside the rules and a search written here.

import assert from "node:assert/strict";
import { assertSteps, inputFile, pageTest, textOf, texts, upTo, walk } from "./browsers.js";

const easy = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/** A cell's row, column and box, each with its name and its cells. */
function findUnits(cell, side) {
  const box = Math.sqrt(side);
  const rowOf = (at) => Math.floor(at / side);
  const boxOf = (at) => Math.floor(rowOf(at) / box) * box + Math.floor((at % side) / box);
  return Object.entries({ row: rowOf, column: (at) => at % side, box: boxOf }).map(
    ([kind, of]) => ({
      name: `${kind} ${of(cell) + 1}`,
      cells: upTo(side * side).filter((at) => of(at) === of(cell)),
    }),
  );
}

const units = {
  4: upTo(16).map((at) => findUnits(at, 4)),
  9: upTo(81).map((at) => findUnits(at, 9)),
};
const unitsOf = (cell, side) => units[side][cell];
const cellName = (cell, side) => `row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;
const placeOf = (cell, side) => `${Math.floor(cell / side)},${cell % side}`;

const small = "...4..2..3..4...";
pageTest(
  "plain Sudoku is the textbook's search",
  `sudoku ${small} --all --method plain`,
  async (page) => {
    const grid = [...small];
    const expected = [{ action: "start" }];
    const search = () => {
      const cell = grid.indexOf(".");
      if (cell < 0) return expected.push({ action: "solution" });
      let isDead = true;
      for (const value of "1234") {
        const name = `“${value} in ${cellName(cell, 4)}”`;
        const unit = unitsOf(cell, 4).find(({ cells }) => cells.some((at) => grid[at] === value));
        if (unit) {
          const rings = [
            placeOf(
              unit.cells.find((at) => grid[at] === value),
              4,
            ),
          ];
          expected.push({ says: `Reject ${name}: ${unit.name} already has ${value}.`, rings });
          continue;
        }
        isDead = false;
        grid[cell] = value;
        expected.push(
          { says: `Try ${name}: it is safe.` },
          { action: "apply" },
          { action: "explore" },
        );
        const next = grid.indexOf(".");
        expected.push(
          search() === true
            ? { says: `A dead end: ${cellName(next, 4)} has no value left, so undo ${name}.` }
            : { says: /^(Undo|Everything)/ },
        );
        grid[cell] = ".";
      }
      return isDead;
    };
    search();
    const steps = await walk(page, { rings: "#board .pointers circle" });
    assertSteps(steps, [...expected, { action: "done" }]);
    assert.ok(steps.some(({ says }) => says.startsWith("A dead end")));
  },
);

pageTest(
  "a Sudoku's guesses, forced cells and dead ends are true",
  `sudoku ${hard}`,
  async (page) => {
    assert.deepEqual(await texts(page, "#board .axis text"), [..."112233445566778899"]);
    const grid = [...hard];
    const steps = await walk(
      page,
      {
        guessed: "#board .guessed rect",
        wrong: "#board .pointers rect.wrong",
        forced: "#forced li",
      },
      300,
    );
    const path = []; // for each node, its guess and the page's remarks
    const isRuledOut = (cell, value) =>
      path.some(({ forced }) =>
        forced.some(
          (text) =>
            /^(.*) loses (.*?), (as|or) /.exec(text)?.[2].includes(value) &&
            text.startsWith(cellName(cell, 9)),
        ),
      );
    // What the rules leave, less what the page has said is lost.
    const fitting = (cell) =>
      [..."123456789"].filter(
        (value) =>
          !isRuledOut(cell, value) &&
          unitsOf(cell, 9).every(({ cells }) => cells.every((at) => grid[at] !== value)),
      );

    steps.forEach(({ action, says, guessed, wrong, forced }, index) => {
      const [, value, row, column] = /“(\d) in row (\d), column (\d)”/.exec(says) ?? [];
      const cell = 9 * (row - 1) + (column - 1);
      if (action === "start") {
        path.push({ forced });
      } else if (action === "guess") {
        const values = fitting(cell).join(" and ");
        assert.ok(
          says.endsWith(`no cell is forced, and ${values} fit in ${cellName(cell, 9)}.`),
          says,
        );
        assert.ok(
          upTo(81).every((at) => grid[at] !== "." || fitting(at).length > 1),
          says,
        );
      } else if (action === "forced") {
        assert.ok(says.endsWith(`only ${fitting(cell)} fits in ${cellName(cell, 9)}.`), says);
      } else if (action === "apply" || action === "fail") {
        grid[cell] = value;
        path.push({ forced, guess: steps[index - 1].action === "guess" ? placeOf(cell, 9) : [] });
        assert.deepEqual(guessed, path.flatMap(({ guess }) => guess ?? []).sort());
      } else if (action === "undo") {
        grid[cell] = ".";
        path.pop();
      }
      if (action !== "fail") return;
      const blamed = wrong.map((place) => 9 * place[0] + Number(place[2]));
      const values = new Set(blamed.flatMap(fitting));
      if (says.includes("no value left")) {
        assert.ok(says.endsWith(`: ${cellName(blamed[0], 9)} has no value left.`), says);
        assert.equal(values.size, 0, says);
      } else {
        const subsets = upTo(2 ** blamed.length).map((bits) =>
          blamed.filter((_, at) => (bits >> at) & 1),
        );
        assert.ok(
          subsets.some((cells) => new Set(cells.flatMap(fitting)).size < cells.length),
          says,
        );
      }
    });
    const failures = steps.filter(({ action }) => action === "fail");
    assert.ok(failures.length > 2);
    assert.match(failures[0].says, /row 3, column 8 has no value left/);
  },
);

pageTest("a Sudoku with no guess is searched completely", `sudoku ${easy}`, async (page) => {
  assert.equal(await textOf(page, "#board .given"), easy.replaceAll(".", ""));
  await page.click("#last");
  assert.match(await textOf(page, "#board .cell"), /^534678912\d{63}345286179$/);
  assert.match(
    await textOf(page, "#sentence"),
    /^The search is complete: 1 solution after 52 nodes/,
  );
  assert.match(await textOf(page, "#code [aria-current]"), /report it/);
});

const hexadecimal = upTo(256)
  .map((cell) => {
    const row = Math.floor(cell / 16);
    return cell === 20
      ? "."
      : ((4 * row + Math.floor(row / 4) + cell) % 16).toString(16).toUpperCase();
  })
  .join("");
for (const method of ["plain", "propagate"]) {
  const command = ["sudoku", inputFile(hexadecimal), "--method", method];
  pageTest(
    `${method} keeps a Sudoku's own symbols`,
    command,
    async (page) => {
      assert.equal(await textOf(page, "#board .given"), hexadecimal.replace(".", ""));
      assert.ok(
        (await walk(page)).some(({ says }) => says.startsWith("Apply “8 in row 2, column 5”")),
      );
    },
    { chromiumOnly: true },
  );
}
