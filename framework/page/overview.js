// The whole search in a strip: what is past, what is to come, and the part that the tree shows.
/* global Pen, byId */
/* exported Overview */

class Overview {
  #pen = new Pen(byId("overview", HTMLCanvasElement));
  // The tree is drawn once, out of sight, and copied for each frame.
  #whole = new Pen(document.createElement("canvas"));

  /** @param {Replay} replay @param {Layout} layout @param {(node: number) => void} onPick */
  constructor(replay, layout, onPick) {
    this.nodes = replay.nodes;
    this.layout = layout;
    byId("views", HTMLElement).classList.toggle("tall", layout.height > 1.5 * layout.width);
    const { canvas } = this.#pen;
    /** @param {PointerEvent} event */
    const pick = (event) => onPick(this.#nearest(event.offsetX, event.offsetY));
    canvas.addEventListener("click", pick);
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 1 && event.pointerType === "mouse") pick(event);
    });
  }

  reset() {
    const whole = this.#whole;
    this.#pen.reset();
    whole.reset(this.#pen.canvas);
    const thickness = this.nodes.length < 1000 ? 0.1 * whole.rem : 1;
    // One edge to each pixel is enough, however many nodes fall on it.
    const drawn = new Set();
    /** @type {Point[]} */
    const solutions = [];
    this.nodes.forEach(({ kind, parent }, node) => {
      if (kind === "rejected") return;
      const point = this.#pointOf(node);
      const pixel = `${Math.round(point.x)} ${Math.round(point.y)} ${kind === "solution"}`;
      if (drawn.has(pixel)) return;
      drawn.add(pixel);
      whole.line(this.#pointOf(parent), point, "edge", thickness);
      if (kind === "solution") solutions.push(point);
    });
    for (const point of solutions) whole.node("solution", point, 0.28 * whole.rem);
  }

  /** @param {Camera} camera @param {number} frontier @param {number} node the current one */
  draw({ x, y }, frontier, node) {
    const pen = this.#pen;
    const { context, width, height, rem } = pen;
    pen.clear();
    context.drawImage(this.#whole.canvas, 0, 0, width, height);

    const now = this.#toPoint(frontier, this.layout.y(node));
    context.save();
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = "rgb(0 0 0 / 60%)";
    context.fillRect(now.x, 0, width, height);
    context.restore();

    const from = this.#toPoint(x.start, y.start);
    const to = this.#toPoint(x.start + x.visible, y.start + y.visible);
    const [left, top] = [Math.max(from.x - 2, 1), Math.max(from.y - 2, 1)];
    const [right, bottom] = [Math.min(to.x + 2, width - 1), Math.min(to.y + 2, height - 1)];
    context.strokeStyle = pen.colours.active;
    context.lineWidth = 0.1 * rem;
    context.strokeRect(left, top, right - left, bottom - top);
    pen.node("path", this.#pointOf(node), 0.25 * rem);
  }

  /** @param {number} x @param {number} y both in the layout */
  #toPoint(x, y) {
    const { width, height, rem } = this.#pen;
    const margin = 0.25 * rem;
    return {
      x: margin + (x / this.layout.width) * (width - 2 * margin),
      y: margin + (y / this.layout.height) * (height - 2 * margin),
    };
  }

  /** @param {number} node */
  #pointOf(node) {
    return this.#toPoint(this.layout.x(node), this.layout.y(node));
  }

  /** The drawn node that is nearest to a pixel. @param {number} x @param {number} y */
  #nearest(x, y) {
    let best = { node: 0, distance: Infinity };
    this.nodes.forEach(({ kind }, node) => {
      if (kind === "rejected") return;
      const point = this.#pointOf(node);
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance < best.distance) best = { node, distance };
    });
    return best.node;
  }
}
