// Draws the grid of a Picture in SVG.
/* global Grid, Marks, PuzzleLayers, addSvg, byId */
/* exported Board */

/** @type {Record<string, string>} */
const markNames = { g: "given", p: "placed", a: "attacked", b: "blocked" };
/** @type {Record<string, string>} */
const markSymbols = { a: "#dot", b: "#hatch" };
/** @type {Record<string, string>} */
const shapeLooks = { d: "ringed", s: "on-shaded", w: "on-white", b: "on-black", "*": "on-star" };

class Board {
  svg = byId("board", SVGSVGElement);
  #shape = "";
  /** @type {Grid | undefined} */
  #grid;
  /** @type {PuzzleLayers | undefined} */
  #puzzle;
  #checkered = false;
  /** @type {{group: Element, symbol: Element, label: Element, box: Box, shown: string}[]} */
  #cells = [];
  #tints = addSvg(this.svg, "g", {});
  #pointers = addSvg(this.svg, "g", {});

  /**
   * @param {Picture} picture @param {Set<number>} guessed the cells that hold a guess
   * @param {Room} room
   */
  draw(picture, guessed, room) {
    const { columns, boxRows, boxColumns, checkered, texts, marks, regions, puzzle } = picture;
    const grid = new Grid(picture, room);
    const sizes = [columns, boxRows, boxColumns, texts.length, grid.widths, grid.margins];
    const shape = JSON.stringify([checkered, sizes, grid.width, grid.height, !puzzle]);
    if (shape !== this.#shape) this.#build(picture, grid);
    this.#shape = shape;
    this.svg.classList.toggle("scrolls", grid.scrolls);
    this.svg.classList.toggle("noted", puzzle?.notes !== undefined);
    this.svg.classList.toggle("caged", boxRows + boxColumns > 0);
    if (puzzle) this.#puzzle?.draw(picture, puzzle);

    this.#cells.forEach((cell, index) => {
      const [text, mark] = [texts[index], marks[index]];
      const region = puzzle ? 0 : regions?.[index] ?? 0;
      const look = puzzle && shapeLooks[puzzle.shapes[index]];
      const isGuess = guessed.has(index) && !checkered && mark === "p";
      const candidates = picture.candidates?.[index];
      const shown = JSON.stringify([mark, text, region, look, isGuess, candidates]);
      if (cell.shown === shown) return;
      cell.shown = shown;
      // Not every computer has a font with chess pieces.
      const isQueen = text === "♛";
      const symbol = isQueen ? "#queen" : (text === "" || mark === "b") && markSymbols[mark];
      if (symbol) cell.symbol.setAttribute("href", symbol);
      else cell.symbol.removeAttribute("href");
      const classes = ["cell", markNames[mark], look, isGuess && "guessed", region > 0 && "region"];
      cell.group.setAttribute("class", classes.filter(Boolean).join(" "));
      cell.group.setAttribute("style", region > 0 ? `--hue: ${(region * 150) % 360}` : "");
      this.#write(cell.label, cell.box, isQueen ? "" : text, candidates);
    });
  }

  /** @param {string} action the step's word @param {Pointers} pointers */
  point(action, pointers) {
    const grid = this.#grid;
    if (!grid) return;
    const hasText = (/** @type {number} */ cell) => Boolean(this.#cells[cell]?.label.textContent);
    new Marks(grid, this.#tints, this.#pointers, this.#checkered).draw(action, pointers, hasText);
    if (!this.svg.classList.contains("scrolls")) return;
    const { chosen, contradicted, deduced } = pointers;
    const places = [pointers.pointed, chosen, contradicted].flatMap((place) => place ?? []);
    const latest = deduced?.cells.slice(-1) ?? [];
    const [box] = grid.boxesOf([...places.flatMap(({ cells }) => cells), ...latest]);
    const [line] = grid.endsOf([...places, deduced].flatMap((place) => place?.lines ?? []));
    this.#reveal(box ?? (line && { x: line.x1, y: line.y1 }));
  }

  /** The cell under a point of the window, or -1. @param {number} x @param {number} y */
  cellAt(x, y) {
    const at = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return this.#cells.findIndex(({ box }) =>
      at.x >= box.x && at.x < box.x + box.width && at.y >= box.y && at.y < box.y + box.height);
  }

  /** Scrolls a long table or a large puzzle to a cell that is out of sight. @param {Point} [box] */
  #reveal(box) {
    const [panel, toScreen] = [this.svg.parentElement, this.svg.getScreenCTM()];
    if (!box || !panel || !toScreen) return;
    const { left, top, width, height } = panel.getBoundingClientRect();
    const { x, y } = new DOMPoint(box.x, box.y).matrixTransform(toScreen);
    const [across, down] = [x - (left + width / 2), y - (top + height / 2)];
    if (Math.abs(across) > 0.4 * width) panel.scrollLeft += across;
    if (Math.abs(down) > 0.4 * height) panel.scrollTop += down;
  }

  /**
   * Candidates are pencilled in three to a line, or in a table one.
   * @param {Element} label @param {Box} box @param {string} text @param {string[]} [words]
   */
  #write(label, { x, width }, text, words) {
    const candidates = words?.length ? words : undefined;
    label.classList.toggle("pencil", candidates !== undefined);
    label.classList.toggle("dot", text === "●");
    label.textContent = candidates ? "" : text;
    if (!candidates) {
      const fitting = (1.55 * width - 15) / ([...text].length || 1);
      label.setAttribute("font-size", String(Math.min(64, fitting)));
      return;
    }
    const isList = this.#grid?.isTable;
    const across = isList ? 1 : Math.max(2, Math.ceil(Math.sqrt(candidates.length)));
    const size = isList ? 60 : 88 / across;
    const lines = Math.ceil(candidates.length / across);
    label.setAttribute("font-size", String(1.02 * size));
    candidates.forEach((candidate, index) => {
      const inLine = Math.min(across, candidates.length - index + (index % across));
      const down = index === 0 ? (1 - lines) / 2 : Number(index % across === 0);
      const place = { x: x + width / 2 + ((index % across) - (inLine - 1) / 2) * 0.9 * size };
      addSvg(label, "tspan", { ...place, dy: down * size }).textContent = candidate;
    });
  }

  /** @param {Picture} picture @param {Grid} grid */
  #build(picture, grid) {
    const { columns, checkered, trackers, puzzle } = picture;
    const { rows, width, height, isTable, margins } = grid;
    this.#grid = grid;
    this.#checkered = checkered;
    this.svg.replaceChildren();
    const kind = checkered ? "checkered" : isTable ? "table" : "plain";
    this.svg.setAttribute("class", puzzle ? "puzzle" : kind);
    this.svg.setAttribute("aria-label", `The state, as a grid of ${rows} by ${columns}`);

    this.#puzzle = puzzle && new PuzzleLayers(this.svg, grid);
    if (!puzzle) this.#addSquares(picture, grid);
    this.#tints = this.#puzzle?.tints ?? addSvg(this.svg, "g", { class: "tints" });
    this.#cells = grid.boxes.map((box) => {
      const group = addSvg(this.svg, "g", {});
      addSvg(group, "rect", box);
      const symbol = addSvg(group, "use", box);
      const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 + 2 };
      return { group, symbol, label: addSvg(group, "text", middle), box, shown: "" };
    });
    if (!isTable && !puzzle) this.#rule(picture, grid);

    // A tracker with a flag for each column, or with none, tells where the model counts from.
    const first = trackers.find(({ taken }) => [0, columns].includes(taken.length))?.first;
    const hasClues = Math.max(margins.left, margins.top) > margins.other;
    const hasAxes = first !== undefined && !isTable && !hasClues;
    const axes = hasAxes ? this.#numberAxes(rows, columns, first, puzzle ? margins.other : 0) : 0;
    const [left, top] = [Math.max(margins.left, axes), Math.max(margins.top, axes)];
    const view = [-left, -top, left + width + margins.other, top + height + margins.other];
    this.svg.style.setProperty("--units-across", String(view[2]));
    this.svg.setAttribute("viewBox", view.join(" "));
    this.svg.style.maxWidth = isTable ? `${width / 25}rem` : "";
    this.#pointers = addSvg(this.svg, "g", { class: "pointers" });
  }

  /** @param {Picture} picture @param {Grid} grid */
  #addSquares({ checkered, texts }, { boxes, isTable }) {
    boxes.forEach((box, index) => {
      const shade = (box.x + box.y) % 200 === 0 ? "light" : "dark";
      addSvg(this.svg, "rect", { ...box, class: checkered ? shade : "square" })
        .toggleAttribute("hidden", isTable && texts[0] !== "" && texts[index] === "");
    });
  }

  /** @param {Picture} picture @param {Grid} grid */
  #rule({ columns, boxRows, boxColumns }, { rows, width, height }) {
    let rules = `M0 0H${width}V${height}H0z`;
    for (let row = boxRows; row > 0 && row < rows; row += boxRows) {
      rules += `M0 ${100 * row}H${width}`;
    }
    for (let column = boxColumns; column > 0 && column < columns; column += boxColumns) {
      rules += `M${100 * column} 0V${height}`;
    }
    addSvg(this.svg, "path", { d: rules, class: "rules" });
  }

  /**
   * @param {number} rows @param {number} columns @param {number} first
   * @param {number} gap between the grid and the numbers
   * @returns {number} the margin that the numbers need
   */
  #numberAxes(rows, columns, first, gap) {
    const size = Math.min(5.5 * Math.max(rows, columns, 4), 66);
    const axes = addSvg(this.svg, "g", { class: "axis", "font-size": size });
    for (let index = 0; index < Math.max(rows, columns); ++index) {
      const [along, beside, text] = [100 * index + 50, -0.8 * size - gap, String(first + index)];
      if (index < columns) addSvg(axes, "text", { x: along, y: beside }).textContent = text;
      if (index < rows) addSvg(axes, "text", { x: beside, y: along }).textContent = text;
    }
    return 1.5 * size + gap;
  }
}
