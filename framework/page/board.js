// Draws the grid of a Picture in SVG. A cell is 100 units square.
/* global byId */
/* exported Board */

/** @type {Record<string, string>} */
const markNames = { g: "given", p: "placed", a: "attacked", b: "blocked" };
/** @type {Record<string, string>} */
const markSymbols = { a: "#dot", b: "#hatch" };
/** @type {Partial<Record<StepKind, string>>} */
const stepSymbols = { reject: "#cross", try: "#tick", undo: "#turn" };

class Board {
  svg = byId("board", SVGSVGElement);
  #shape = "";
  #columns = 0;
  /** @type {{group: Element, symbol: Element, label: Element, shown: string}[]} */
  #cells = [];
  #pointers = this.#add(this.svg, "g", {});

  /** @param {Picture} picture */
  draw(picture) {
    const { columns, boxRows, boxColumns, checkered, texts, marks } = picture;
    const shape = [columns, boxRows, boxColumns, checkered, texts.length].join();
    if (shape !== this.#shape) this.#build(picture);
    this.#shape = shape;

    this.#cells.forEach((cell, index) => {
      const [text, mark] = [texts[index], marks[index]];
      if (cell.shown === mark + text) return;
      cell.shown = mark + text;
      // Not every computer has a font with chess pieces.
      const isQueen = text === "♛";
      const symbol = isQueen ? "#queen" : (text === "" || mark === "b") && markSymbols[mark];
      if (symbol) cell.symbol.setAttribute("href", symbol);
      else cell.symbol.removeAttribute("href");
      cell.group.setAttribute("class", `cell ${markNames[mark] ?? ""}`);
      cell.label.textContent = isQueen ? "" : text;
      cell.label.setAttribute("font-size", String(Math.min(64, 140 / (text.length || 1))));
    });
  }

  /**
   * Frames the cells of a step's choice, and rings the cells that rule it out.
   * @param {StepKind} kind @param {number[]} chosen @param {number[]} culprits
   */
  point(kind, chosen, culprits) {
    const layer = this.#pointers;
    layer.replaceChildren();
    layer.setAttribute("data-step", kind);
    const targets = this.#corners(chosen);
    for (const { x, y } of this.#corners(culprits)) {
      this.#add(layer, "circle", { cx: x + 50, cy: y + 50, r: 50 });
      if (targets.length !== 1) continue;
      const [across, down] = [targets[0].x - x, targets[0].y - y];
      const rim = 50 / (Math.hypot(across, down) || 1);
      this.#add(layer, "line", {
        x1: x + 50 + across * rim, y1: y + 50 + down * rim, x2: x + 50 + across, y2: y + 50 + down,
      });
    }
    const href = stepSymbols[kind];
    for (const { x, y } of targets) {
      const frame = { x: x + 3, y: y + 3, width: 94, height: 94, rx: 8 };
      this.#add(layer, "rect", { ...frame, class: href ? "covered" : "" });
      if (href) this.#add(layer, "use", { ...frame, href });
    }
  }

  /** @param {number[]} cells of which those outside the grid are dropped */
  #corners(cells) {
    return cells.filter((cell) => cell < this.#cells.length).map((cell) => this.#corner(cell));
  }

  /** @param {number} cell */
  #corner(cell) {
    return { x: 100 * (cell % this.#columns), y: 100 * Math.floor(cell / this.#columns) };
  }

  /** @param {Picture} picture */
  #build({ columns, boxRows, boxColumns, checkered, texts, trackers }) {
    const rows = columns === 0 ? 0 : Math.floor(texts.length / columns);
    const [width, height] = [100 * columns, 100 * rows];
    this.#columns = columns;
    this.svg.replaceChildren();
    this.svg.setAttribute("aria-label", `The state, as a grid of ${rows} by ${columns}`);

    this.#cells = texts.slice(0, rows * columns).map((_, index) => {
      const { x, y } = this.#corner(index);
      const square = { x, y, width: 100, height: 100 };
      const shade = (x + y) % 200 === 0 ? "light" : "dark";
      this.#add(this.svg, "rect", { ...square, class: checkered ? shade : "square" });
      const group = this.#add(this.svg, "g", {});
      this.#add(group, "rect", square);
      const symbol = this.#add(group, "use", square);
      const label = this.#add(group, "text", { x: x + 50, y: y + 52 });
      return { group, symbol, label, shown: "" };
    });

    let rules = `M0 0H${width}V${height}H0z`;
    for (let row = boxRows; row > 0 && row < rows; row += boxRows) {
      rules += `M0 ${100 * row}H${width}`;
    }
    for (let column = boxColumns; column > 0 && column < columns; column += boxColumns) {
      rules += `M${100 * column} 0V${height}`;
    }
    this.#add(this.svg, "path", { d: rules, class: "rules" });

    // Only a tracker with a flag for each column tells whether the model counts from 0 or from 1.
    const first = trackers.find(({ taken }) => taken.length === columns)?.first;
    const margin = first === undefined ? 6 : this.#numberAxes(rows, columns, first);
    const view = [-margin, -margin, width + margin + 6, height + margin + 6];
    this.svg.setAttribute("viewBox", view.join(" "));
    this.#pointers = this.#add(this.svg, "g", { class: "pointers" });
  }

  /**
   * @param {number} rows @param {number} columns @param {number} first
   * @returns {number} the margin that the numbers need
   */
  #numberAxes(rows, columns, first) {
    const size = Math.min(4.5 * Math.max(rows, columns, 3), 70);
    const axes = this.#add(this.svg, "g", { class: "axis", "font-size": size });
    for (let index = 0; index < Math.max(rows, columns); ++index) {
      const [along, beside, text] = [100 * index + 50, -0.8 * size, String(first + index)];
      if (index < columns) this.#add(axes, "text", { x: along, y: beside }).textContent = text;
      if (index < rows) this.#add(axes, "text", { x: beside, y: along }).textContent = text;
    }
    return 1.5 * size;
  }

  /**
   * @param {Element} parent @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  #add(parent, tag, attributes) {
    const element = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    return parent.appendChild(element);
  }
}
