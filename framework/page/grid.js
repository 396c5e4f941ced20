// Where the cells of a Picture go. A cell is 100 units square, unless it is part of a table.
/* global clamp */
/* exported Grid, cluePitch */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{width: number, height: number}} Room in pixels */

const gapBetweenBlocks = 50;
/** In pixels for each unit. It gives type of about 10 pixels. */
const leastTableScale = 0.16;
/** Below this, with cells of 8 pixels, a puzzle scrolls. */
const leastPuzzleScale = 0.08;
/** The room for one word of a margin. */
const cluePitch = 75;

/** The room beside a puzzle for its paper and clues. @param {string[][]} clues */
function marginFor(clues) {
  return 25 + cluePitch * clues.reduce((most, words) => Math.max(most, words.length), 0);
}

class Grid {
  /** @type {Box[]} */
  boxes = [];

  /** @param {Picture} picture @param {Room} room */
  constructor({ columns, boxRows, boxColumns, checkered, texts, marks, candidates, puzzle }, room) {
    const rows = columns === 0 ? 0 : Math.floor(texts.length / columns);
    const starts = Array.from({ length: rows }, (_, row) => row * columns);
    const isPlain = !puzzle && !checkered && boxRows + boxColumns === 0 && columns > 1;
    /** @param {number} cell */
    const isName = (cell) => texts[cell] !== "" && marks[cell] === "g";
    this.rows = rows;
    this.columns = columns;
    this.atCorners = puzzle?.atCorners ?? false;
    /** A table has a name at the start of each row, and perhaps a row of headings above. */
    this.isTable = isPlain && rows > 0 && starts.slice(rows > 1 ? 1 : 0).every(isName);

    const widths = Array.from({ length: columns }, (_, column) => {
      if (!this.isTable) return 100;
      const words = starts.flatMap((at) =>
        [texts[at + column], ...candidates?.[at + column] ?? []]);
      const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
      return clamp(38 * longest + 30, 68, 900);
    });
    // In a table, candidates stand below each other.
    const lines = (candidates ?? []).reduce((most, words) => Math.max(most, words.length), 1);
    const height = this.isTable ? 16 + 64 * lines : 100;
    this.widths = widths;
    const blockWidth = widths.reduce((sum, width) => sum + width, 0);

    // A long table without headings is folded into the number of blocks that makes it largest.
    /** @param {number} blocks */
    const scaleAcross = (blocks) =>
      room.width / (blocks * (blockWidth + gapBetweenBlocks) - gapBetweenBlocks);
    /** @param {number} blocks */
    const scale = (blocks) =>
      Math.min(scaleAcross(blocks), room.height / (Math.ceil(rows / blocks) * height));
    let blocks = 1;
    for (let more = 2; this.isTable && isName(0) && more <= rows; ++more) {
      if (scale(more) > scale(blocks) && scaleAcross(more) >= leastTableScale) blocks = more;
    }
    /** A table that would be too small to read keeps its size, and the panel scrolls. */
    this.scrolls = this.isTable && scale(blocks) < Math.min(leastTableScale, scaleAcross(blocks));
    const blockRows = Math.ceil(rows / blocks);
    this.width = blocks * (blockWidth + gapBetweenBlocks) - gapBetweenBlocks;
    this.height = blockRows * height;

    this.margins = puzzle
      ? { left: marginFor(puzzle.rowClues), top: marginFor(puzzle.columnClues), other: 25 }
      : { left: 6, top: 6, other: 6 };
    if (puzzle) {
      const { left, top } = this.margins;
      const fitting = Math.min(room.width / (left + this.width), room.height / (top + this.height));
      this.scrolls = fitting < leastPuzzleScale;
    }

    for (let row = 0; row < rows; ++row) {
      let x = Math.floor(row / blockRows) * (blockWidth + gapBetweenBlocks);
      for (const width of widths) {
        this.boxes.push({ x, y: (row % blockRows) * height, width, height });
        x += width;
      }
    }
  }

  /** The ends of lines, which are given by their points. @param {number[][]} [lines] */
  endsOf(lines = []) {
    const [across, inset] = this.atCorners ? [this.columns + 1, 0] : [this.columns, 50];
    /** @param {number} point */
    const x = (point) => 100 * (point % across) + inset;
    /** @param {number} point */
    const y = (point) => 100 * Math.floor(point / across) + inset;
    return lines.map(([from, to]) => ({ x1: x(from), y1: y(from), x2: x(to), y2: y(to) }));
  }

  /** @param {number[]} cells of which those outside the grid are dropped */
  boxesOf(cells) {
    return cells.flatMap((cell) => this.boxes[cell] ?? []);
  }
}
