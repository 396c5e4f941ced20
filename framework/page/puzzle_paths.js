// The lines and shapes of a pencil puzzle, as SVG path data. They are those of svg_paths.hpp.
/* exported puzzlePaths */

/** @typedef {(name: string, data: string) => void} AddPath */

const colorCount = 12;
const cageInset = 8;
const starFromTop = "l9 27h28l-23 17 9 27-23-17-23 17 9-27-23-17h28z";

/** @param {number} x @param {number} y @param {number} r */
function circlePath(x, y, r) {
  return `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0z`;
}

/**
 * A line as long as a cell, with its middle at a place, and moved sideways by `shift`.
 * @param {number} x @param {number} y @param {boolean} isHorizontal
 */
function segmentPath(x, y, isHorizontal, shift = 0) {
  return isHorizontal ? `M${x - 50} ${y + shift}h100` : `M${x + shift} ${y - 50}v100`;
}

/** The region of the cell at a place, and 0 off the grid. @param {Picture} picture */
function regionFinder({ columns, regions }) {
  /** @param {number} x @param {number} y */
  return (x, y) => {
    if (x < 0 || y < 0 || x > 100 * columns) return 0;
    return regions?.[Math.floor(y / 100) * columns + Math.floor(x / 100)] ?? 0;
  };
}

/**
 * A cell's part of the outline of its cage. It stops short at an outer corner of the cage, and
 * runs on to meet itself at an inner one.
 * @param {number} x @param {number} y @param {(x: number, y: number) => number} regionAt
 */
function cagePath(x, y, regionAt) {
  /** @param {number} across @param {number} down */
  const isInCage = (across, down) => regionAt(x + 100 * across, y + 100 * down) === regionAt(x, y);
  const near = 50 - cageInset;
  let path = "";
  for (const [across, down] of [[-1, 0], [0, -1], [1, 0], [0, 1]]) {
    if (isInCage(across, down)) continue;
    const ends = [[down, across], [-down, -across]].map(([dx, dy]) => {
      let reach = isInCage(across + dx, down + dy) ? 50 + cageInset : 50;
      if (!isInCage(dx, dy)) reach = near;
      return `${x + across * near + dx * reach} ${y + down * near + dy * reach}`;
    });
    path += `M${ends.join("L")}`;
  }
  return path;
}

/** @param {Picture} picture @param {Puzzle} puzzle @param {Grid} grid @param {AddPath} add */
function addCells(picture, { shapes, colors }, { boxes }, add) {
  const regionAt = regionFinder(picture);
  boxes.forEach((box, index) => {
    const [x, y, shape] = [box.x + 50, box.y + 50, shapes[index]];
    const square = `M${box.x} ${box.y}h100v100h-100z`;
    const isBare = picture.texts[index] === "";
    if (picture.checkered && (box.x + box.y) % 200 !== 0) add("checkers", square);
    if (colors && regionAt(x, y) > 0) {
      add(`region color-${colors[index]}`, square);
      if (picture.boxRows + picture.boxColumns > 0) add("cages", cagePath(x, y, regionAt));
    }
    if (shape === "s") add("shaded", square);
    if (shape === "*") add("stars", `M${x} ${y - 36}${starFromTop}`);
    if (shape === "d") add(isBare ? "dots" : "rings", circlePath(x, y, isBare ? 8 : 41));
    if (shape === "w" || shape === "b") {
      const name = `${shape === "w" ? "white" : "black"} ${isBare ? "pearls" : "islands"}`;
      add(name, circlePath(x, y, isBare ? 33 : 38));
    }
  });
}

/** @param {Picture} picture @param {Puzzle} puzzle @param {Grid} grid @param {AddPath} add */
function addSides(picture, { strokes, atCorners, hasGrid }, { width, height }, add) {
  const { boxRows, boxColumns } = picture;
  const regionAt = regionFinder(picture);
  let side = 0;
  for (let y = 0; y <= height; y += 50) {
    const isFlat = y % 100 === 0;
    for (let x = isFlat ? 50 : 0; x <= width; x += 100) {
      const isFrame = x === 0 || y === 0 || x === width || y === height;
      const isBox = isFlat ? y % (100 * boxRows) === 0 : x % (100 * boxColumns) === 0;
      const [across, down] = isFlat ? [0, 50] : [50, 0];
      const isBorder = regionAt(x - across, y - down) !== regionAt(x + across, y + down);
      const isRule = (hasGrid && (isFrame || isBox)) || (isBorder && boxRows + boxColumns === 0);
      if (isRule || hasGrid) add(isRule ? "walls" : "grid", segmentPath(x, y, isFlat));

      const stroke = strokes?.[side++];
      /** @param {number} shift */
      const strand = (shift) => segmentPath(x, y, isFlat === atCorners, shift);
      if (stroke === "x") add("crosses", `M${x - 7} ${y - 7}l14 14m0-14l-14 14`);
      if (stroke === "?") add("open", strand(0));
      if (stroke === "1") add("on", strand(0));
      if (stroke === "+" || stroke === "2") {
        add("on", strand(-11));
        add(stroke === "2" ? "on" : "open", strand(11));
      }
    }
    if (!atCorners || !isFlat) continue;
    for (let x = 0; x <= width; x += 100) add("corners", circlePath(x, y, 7));
  }
}

/**
 * The data of each path by its classes, from the bottom up. `tints` marks the place of those.
 * @param {Picture} picture @param {Puzzle} puzzle @param {Grid} grid
 */
function puzzlePaths(picture, puzzle, grid) {
  const regions = Array.from({ length: colorCount }, (_, at) => `region color-${at.toString(16)}`);
  const names = [
    "checkers", ...regions, "shaded", "tints", "grid", "cages", "walls", "open", "crosses",
    "white pearls", "black pearls", "on", "corners", "white islands", "black islands",
    "rings", "dots", "stars",
  ];
  const paths = new Map(names.map((name) => [name, ""]));
  /** @type {AddPath} */
  const add = (name, data) => {
    paths.set(name, paths.get(name) + data);
  };
  addCells(picture, puzzle, grid, add);
  addSides(picture, puzzle, grid, add);
  return paths;
}
