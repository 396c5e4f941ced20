// Draws the grid of a Picture in SVG.
/* global Grid, PuzzleLayers, addSvg, byId */
/* exported Board */

/**
 * The cells that a step is about.
 * @typedef {object} Pointers
 * @property {number[]} chosen those of its choice
 * @property {number[]} culprits those that rule the choice out, or that lead to a dead end
 * @property {number[]} deduced those where something was forced
 * @property {number[]} contradicted those of the contradiction
 */

/** @type {Record<string, string>} */
const markNames = { g: "given", p: "placed", a: "attacked", b: "blocked" };
/** @type {Record<string, string>} */
const markSymbols = { a: "#dot", b: "#hatch" };
/** @type {Record<string, string>} */
const shapeLooks = { d: "ringed", s: "on-shaded", w: "on-white", b: "on-black", "*": "on-star" };
/** @type {Record<string, string>} */
const stepSymbols = { reject: "#cross", try: "#tick", undo: "#turn" };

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
    const sizes = [columns, boxRows, boxColumns, texts.length, grid.width, grid.margins];
    const shape = JSON.stringify([checkered, sizes]);
    if (shape !== this.#shape) this.#build(picture, grid);
    this.#shape = shape;
    this.svg.classList.toggle("scrolls", grid.scrolls);
    this.svg.classList.toggle("noted", puzzle?.notes !== undefined);
    if (puzzle) this.#puzzle?.draw(picture, puzzle);

    this.#cells.forEach((cell, index) => {
      const [text, mark] = [texts[index], marks[index]];
      const region = puzzle ? 0 : regions?.[index] ?? 0;
      const look = puzzle && shapeLooks[puzzle.shapes[index]];
      const isGuess = guessed.has(index) && !checkered && mark === "p";
      const shown = [mark, text, region, look, isGuess].join();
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
      this.#write(cell.label, cell.box, isQueen ? "" : text);
    });
  }

  /** @param {string} action the step's word @param {Pointers} pointers */
  point(action, { chosen, culprits, deduced, contradicted }) {
    const [layer, grid] = [this.#pointers, this.#grid];
    if (!grid) return;
    layer.replaceChildren();
    layer.setAttribute("data-step", action);
    this.#tints.replaceChildren();
    for (const box of grid.boxesOf(deduced)) {
      addSvg(this.#tints, "rect", { ...box, class: "deduced" });
    }

    const targets = grid.boxesOf(chosen);
    const href = stepSymbols[action];
    for (const box of targets) {
      this.#frame(box, href && !grid.isTable ? "covered" : "chosen");
      if (href && !grid.isTable) addSvg(layer, "use", { ...box, href });
    }
    for (const box of grid.boxesOf(culprits)) {
      if (grid.isTable) this.#frame(box, "wrong");
      else this.#ring(box, action === "reject" && targets.length === 1 ? targets[0] : undefined);
    }

    const clashing = grid.boxesOf(contradicted);
    if (this.svg.classList.contains("scrolls")) {
      this.#reveal(targets[0] ?? clashing[0] ?? grid.boxesOf(deduced).at(-1));
    }
    if (this.#checkered && clashing.length === 2) {
      this.#ring(clashing[0], clashing[1]);
      this.#ring(clashing[1]);
      return;
    }
    for (const box of clashing) {
      addSvg(this.#tints, "rect", { ...box, class: "contradicted" });
      this.#frame(box, "wrong");
    }
    if (clashing.length === 1 && !grid.isTable) {
      addSvg(layer, "use", { ...clashing[0], href: "#cross", class: "wrong" });
    }
  }

  /** Scrolls a long table or a large puzzle to a cell that is out of sight. @param {Box} [box] */
  #reveal(box) {
    const [panel, toScreen] = [this.svg.parentElement, this.svg.getScreenCTM()];
    if (!box || !panel || !toScreen) return;
    const { left, top, width, height } = panel.getBoundingClientRect();
    const { x, y } = new DOMPoint(box.x, box.y).matrixTransform(toScreen);
    const [across, down] = [x - (left + width / 2), y - (top + height / 2)];
    if (Math.abs(across) > 0.4 * width) panel.scrollLeft += across;
    if (Math.abs(down) > 0.4 * height) panel.scrollTop += down;
  }

  /** @param {Box} box @param {string} look */
  #frame({ x, y, width, height }, look) {
    const inner = { x: x + 3, y: y + 3, width: width - 6, height: height - 6 };
    addSvg(this.#pointers, "rect", { ...inner, rx: 8, class: look });
  }

  /** @param {Box} box @param {Box} [target] where a line from the ring leads */
  #ring(box, target) {
    const [cx, cy, r] = [box.x + box.width / 2, box.y + box.height / 2, box.height / 2];
    addSvg(this.#pointers, "circle", { cx, cy, r, class: "wrong" });
    if (!target) return;
    const [across, down] = [target.x - box.x, target.y - box.y];
    const rim = r / (Math.hypot(across, down) || 1);
    addSvg(this.#pointers, "line", {
      x1: cx + across * rim, y1: cy + down * rim,
      x2: cx + across * (1 - rim), y2: cy + down * (1 - rim), class: "wrong",
    });
  }

  /**
   * Text in braces is a set of candidates, which are pencilled in three to a line.
   * @param {Element} label @param {Box} box @param {string} text
   */
  #write(label, { x, width }, text) {
    const candidates = /^\{(.*)\}$/.exec(text)?.[1].split(" ");
    label.classList.toggle("pencil", candidates !== undefined);
    label.classList.toggle("dot", text === "●");
    label.textContent = candidates ? "" : text;
    if (!candidates) {
      const fitting = (1.55 * width - 15) / ([...text].length || 1);
      label.setAttribute("font-size", String(Math.min(64, fitting)));
      return;
    }
    const across = candidates.length <= 4 ? 2 : Math.ceil(Math.sqrt(candidates.length));
    const size = 88 / across;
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
