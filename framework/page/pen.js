// Draws the parts of a tree on a canvas. Each kind of node has its own shape as well as its colour.
/* exported Pen */

/** @typedef {RecordedNode["kind"] | "path" | "tried" | "forced"} Look */
/** @typedef {{x: number, y: number}} Point */

const colourNames = [
  "panel", "ink", "muted", "edge", "faint", "active", "rejected", "solution", "undo",
  "active-tint",
];

class Pen {
  static smallestText = 8;

  /** @type {Record<string, string>} */
  colours = {};
  width = 0;
  height = 0;
  rem = 16;
  #fontFamily = "";
  #font = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * Takes up the theme and the size of an element, in the screen's own pixels so as to be sharp.
   * @param {Element} element
   */
  reset(element = this.canvas) {
    const style = getComputedStyle(document.documentElement);
    for (const name of colourNames) this.colours[name] = style.getPropertyValue(`--${name}`);
    this.rem = parseFloat(style.fontSize);
    this.#fontFamily = style.fontFamily;
    this.#font = "";
    this.width = Math.max(element.clientWidth, 1);
    this.height = Math.max(element.clientHeight, 1);
    this.canvas.width = Math.ceil(this.width * devicePixelRatio);
    this.canvas.height = Math.ceil(this.height * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";
    this.context.lineCap = "square"; // so that an edge shorter than a pixel still shows
  }

  clear() {
    this.context.clearRect(0, 0, this.width + 1, this.height + 1);
  }

  /** @param {Point} from @param {Point} to @param {string} colour @param {number} thickness */
  line(from, to, colour, thickness) {
    this.context.beginPath();
    this.context.moveTo(from.x, from.y);
    this.context.lineTo(to.x, to.y);
    this.#paint("", colour, thickness);
  }

  /**
   * @param {Look} look @param {Point} centre
   * @param {number} size the pixels in a rem at this zoom
   * @param {number} width the room that the layout gave the node, in rem
   */
  node(look, centre, size, width = 2, label = "") {
    const { x, y } = centre;
    const boxWidth = (width - 0.4) * size;
    const isBox = !["rejected", "solution", "counted"].includes(look);
    if (look === "rejected") {
      const [arm, thickness] = [0.22 * size, 0.13 * size];
      this.line({ x: x - arm, y: y - arm }, { x: x + arm, y: y + arm }, look, thickness);
      this.line({ x: x + arm, y: y - arm }, { x: x - arm, y: y + arm }, look, thickness);
    } else if (look === "solution") {
      this.#polygon(centre, 10, size, 0.48 * size);
      this.#paint(look, "panel", 0.06 * size);
    } else if (look === "counted") {
      this.#polygon(centre, 3, 0.9 * size, 0.9 * size);
      this.#paint("undo");
    } else if (look === "deadEnd") {
      this.#box(centre, boxWidth - 0.15 * size, 1.45 * size, 0);
      this.#paint("muted");
    } else {
      this.#box(centre, boxWidth, 1.6 * size, 0.8 * size);
      if (look === "path") this.#paint("active");
      else if (look === "forced") this.#paint("active-tint", "active", 0.06 * size);
      else this.#paint("panel", look === "tried" ? "active" : "muted", 0.1 * size);
    }

    if (label === "" || size < Pen.smallestText) return;
    if (isBox) {
      const colour = look === "path" || look === "deadEnd" ? "panel" : "ink";
      this.#text(label, x, y + 0.05 * size, colour, `bold ${size}px`, boxWidth - 0.3 * size);
    } else {
      const below = y + (look === "rejected" ? 1.15 : 1.55) * size;
      this.#clearText(label, x, below, "muted", 0.95 * size, (width - 0.1) * size);
    }
  }

  /** @param {Point} centre @param {number} width @param {number} height @param {string} colour */
  ring(centre, width, height, colour) {
    this.#box(centre, width, height, Math.min(width, height) / 2);
    this.#paint("", colour, 0.14 * this.rem);
  }

  /**
   * Text beside a node, raised to clear the edges to its children. It goes to the right, or else
   * to the left if that is free, and is left out if it fits on neither side.
   * @param {string} text @param {Point} centre @param {number} offset from the centre
   * @param {number} freeFrom where the free room on the left begins @param {number} size
   */
  caption(text, centre, offset, freeFrom, size) {
    const font = `${0.9 * size}px`;
    this.#setFont(font);
    const { width } = this.context.measureText(text);
    const side = centre.x + offset + width <= this.width ? 1 : -1;
    if (side < 0 && centre.x - offset - width < freeFrom) return;
    const [x, y] = [centre.x + side * (offset + width / 2), centre.y - 0.3 * size];
    this.#clearText(text, x, y, "active", 0.9 * size, width + 1);
  }

  /** A dashed curve that bows upwards. @param {Point} from @param {Point} to */
  arc(from, to) {
    const { context, rem } = this;
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.quadraticCurveTo((from.x + to.x) / 2, Math.min(from.y, to.y) - 3 * rem, to.x, to.y);
    context.setLineDash([0.3 * rem, 0.4 * rem]);
    this.#paint("", "undo", 0.12 * rem);
    context.setLineDash([]);
  }

  /**
   * Text on a patch of the background, which hides any edge that passes behind it.
   * @param {string} text @param {number} x @param {number} y @param {string} colour
   * @param {number} height @param {number} widest
   */
  #clearText(text, x, y, colour, height, widest) {
    this.#setFont(`${height}px`);
    const width = Math.min(this.context.measureText(text).width + 0.2 * height, widest);
    this.#box({ x, y }, width, 1.05 * height, 0);
    this.#paint("panel");
    this.#text(text, x, y, colour, `${height}px`, widest);
  }

  /**
   * @param {string} text @param {number} x @param {number} y @param {string} colour
   * @param {string} font @param {number} widest
   */
  #text(text, x, y, colour, font, widest) {
    this.#setFont(font);
    this.context.textAlign = "center";
    this.context.fillStyle = this.colours[colour];
    this.context.fillText(text, x, y, widest);
  }

  /** Setting a font is slow even when it is the same one. @param {string} font */
  #setFont(font) {
    if (font !== this.#font) this.context.font = `${font} ${this.#fontFamily}`;
    this.#font = font;
  }

  /** @param {Point} centre @param {number} width @param {number} height @param {number} radius */
  #box({ x, y }, width, height, radius) {
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, radius);
  }

  /**
   * Corners at two distances in turn make a star.
   * @param {Point} centre @param {number} corners @param {number} outer @param {number} inner
   */
  #polygon({ x, y }, corners, outer, inner) {
    this.context.beginPath();
    for (let corner = 0; corner < corners; ++corner) {
      const angle = (2 * Math.PI * corner) / corners;
      const radius = corner % 2 === 0 ? outer : inner;
      this.context.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    this.context.closePath();
  }

  /** Fills and outlines the shape just traced. An empty colour skips that part. */
  #paint(fill = "", outline = "", thickness = 1) {
    if (fill) {
      this.context.fillStyle = this.colours[fill];
      this.context.fill();
    }
    if (outline) {
      this.context.strokeStyle = this.colours[outline];
      this.context.lineWidth = thickness;
      this.context.stroke();
    }
  }
}
