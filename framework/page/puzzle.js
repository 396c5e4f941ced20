// What a pencil puzzle adds to the board: its paper, lines, shapes, notes and clues.
/* global addSvg, cluePitch, puzzlePaths */
/* exported PuzzleLayers */

/**
 * The size, up to `largest`, at which a text is no wider than `room`, if it is as wide as digits.
 * @param {string} text @param {number} room @param {number} largest
 */
function fittingSize(text, room, largest) {
  return Math.min(largest, room / (0.7 * [...text].length));
}

class PuzzleLayers {
  /** @type {Map<string, Element>} */
  #paths = new Map();
  #shownWords = "";

  /** @param {Element} svg @param {Grid} grid */
  constructor(svg, grid) {
    this.grid = grid;
    const [width, height] = [grid.width + 50, grid.height + 50];
    addSvg(svg, "rect", { x: -25, y: -25, width, height, rx: 12, class: "paper" });
    this.art = addSvg(svg, "g", { class: "art" });
    /** A tint lies over a shaded cell, which would hide it, and under the lines. */
    this.tints = addSvg(this.art, "g", { class: "tints" });
    this.words = addSvg(svg, "g", {});
  }

  /** @param {Picture} picture @param {Puzzle} puzzle */
  draw(picture, puzzle) {
    for (const [name, data] of puzzlePaths(picture, puzzle, this.grid)) {
      if (!this.#paths.has(name)) {
        const layer = name === "tints" ? this.tints : addSvg(this.art, "path", { class: name });
        this.#paths.set(name, this.art.appendChild(layer));
      }
      const path = this.#paths.get(name);
      if (path && (path.getAttribute("d") ?? "") !== data) path.setAttribute("d", data);
    }
    this.#write(puzzle);
  }

  /** @param {Puzzle} puzzle */
  #write({ notes = [], rowClues, columnClues, shapes }) {
    const noted = notes.map((note, cell) => note && [note, shapes[cell] === "s"]);
    const shown = JSON.stringify([noted, rowClues, columnClues]);
    if (shown === this.#shownWords) return;
    this.#shownWords = shown;
    this.words.replaceChildren();

    this.grid.boxes.forEach(({ x, y }, cell) => {
      if (!notes[cell]) return;
      const place = { x: x + 11, y: y + 21, "font-size": fittingSize(notes[cell], 78, 25) };
      const look = shapes[cell] === "s" ? "note on-shaded" : "note";
      addSvg(this.words, "text", { ...place, class: look }).textContent = notes[cell];
    });
    for (const clues of [rowClues, columnClues]) {
      clues.forEach((words, line) => words.forEach((word, at) => {
        const [along, beside] = [100 * line + 50, cluePitch * (at - words.length + 0.5) - 25];
        const [x, y] = clues === rowClues ? [beside, along] : [along, beside];
        const size = fittingSize(word, 62, 58);
        addSvg(this.words, "text", { x, y, "font-size": size, class: "clue" }).textContent = word;
      }));
    }
  }
}
