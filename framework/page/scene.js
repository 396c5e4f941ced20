// The tree as far as it has grown. Only what is in view is drawn, so its size hardly matters.
/* global Layout, Pen, clamp, shorten */
/* exported Scene */

/** @typedef {Point & {node: number}} PlacedNode */

/** @type {Partial<Record<StepKind, string>>} */
const ringColours = { reject: "rejected", solution: "solution", undo: "undo" };
// Below this size the edges alone show the tree's shape, and only the solutions stand out.
const smallestNode = 3;

class Scene {
  #frontier = 0;
  /** @type {PlacedNode[]} */
  #placed = [];

  /** @param {Replay} replay @param {Layout} layout @param {Camera} camera @param {Pen} pen */
  constructor(replay, layout, camera, pen) {
    this.replay = replay;
    this.layout = layout;
    this.camera = camera;
    this.pen = pen;
    this.step = replay.steps[0];
  }

  /** @param {Step} step @param {number} frontier the right edge of the tree */
  draw(step, frontier) {
    const { layout, pen } = this;
    const { labels, widths } = layout;
    this.step = step;
    this.#frontier = frontier;
    const size = this.camera.zoom * pen.rem;
    const path = new Set(this.replay.pathTo(step.at));
    const onPath = [...path].filter((node) => layout.depths[node] % this.#levelsPerPixel === 0)
      .map((node) => this.#place(node))
      .filter(({ y }) => y > -this.#levelPixels && y < pen.height + this.#levelPixels);
    const others = this.#placeVisible(size).filter(({ node }) => !path.has(node));
    this.#placed = [...others, ...onPath];

    pen.clear();
    this.#drawEdges(onPath, others, size);
    const { original } = this.replay.nodes[step.at];
    if (original !== undefined) pen.arc(this.#place(step.at), this.#place(original));
    this.#drawRing(this.#place(step.node), this.#lookOf(step.node, path), size);
    for (const point of this.#placed) {
      const { node } = point;
      const look = this.#lookOf(node, path);
      if (size >= smallestNode) pen.node(look, point, size, widths[node], labels[node]);
      else if (look === "solution") pen.node(look, point, 0.4 * pen.rem);
    }
    if (size >= Pen.smallestText) this.#drawCaptions(onPath, others, size);
  }

  /** @param {Point} point @returns {number | undefined} the node drawn there, or close by */
  nodeAt({ x, y }) {
    const size = this.camera.zoom * this.pen.rem;
    let nearest;
    let reach = Math.max(size, 12);
    for (const placed of this.#placed) {
      const flank = Math.max(this.layout.widths[placed.node] / 2 - 1, 0) * size;
      const distance = Math.hypot(Math.max(Math.abs(placed.x - x) - flank, 0), placed.y - y);
      if (distance < reach) [nearest, reach] = [placed.node, distance];
    }
    return nearest;
  }

  get #levelPixels() {
    return Layout.levelHeight * this.camera.y.scale;
  }

  /** More than 1 only when a very deep tree is seen from afar. */
  get #levelsPerPixel() {
    return Math.ceil(1 / this.#levelPixels);
  }

  /** @param {number} node @returns {PlacedNode} */
  #place(node) {
    const { x, y } = this.camera;
    const to = Math.min(x.start + x.visible, this.#frontier);
    const across = x.toPixel(this.layout.x(node, Math.min(x.start, to), to));
    // Far out of view only the direction matters, and an edge that long would be slow to draw.
    const bounded = clamp(across, -2 * x.pixels, 3 * x.pixels);
    return { node, x: bounded, y: y.toPixel(this.layout.y(node)) };
  }

  /**
   * The nodes in view or joined to one that is. Of those that would overlap on a level, one stands
   * for all, though never for a solution.
   * @param {number} size the pixels in a rem at this zoom
   */
  #placeVisible(size) {
    const { nodes, depths } = this.replay;
    const { lefts, spans, ends } = this.layout;
    const { x, y } = this.camera;
    /** @type {Map<number, number>} */
    const lastOnLevel = new Map();
    /** @type {Map<number, number>} */
    const lastSolutionOnLevel = new Map();
    const placed = [];
    for (let node = 0; node <= this.step.tests;) {
      const { kind } = nodes[node];
      if (kind === "rejected" && size < smallestNode) {
        ++node;
        continue;
      }
      const point = this.#place(node);
      const level = Math.floor(depths[node] / this.#levelsPerPixel);
      const last = kind === "solution" ? lastSolutionOnLevel : lastOnLevel;
      const isApart = point.x - (last.get(level) ?? -Infinity) >= 2;
      if (isApart && point.y > -this.#levelPixels) {
        placed.push(point);
        last.set(level, point.x);
      }
      const isBeside = lefts[node] + spans[node] < x.start || lefts[node] > x.start + x.visible;
      node = isBeside || point.y > y.pixels ? ends[node] : node + 1;
    }
    return placed;
  }

  /**
   * A node does not show what it is until the search has found that out.
   * @param {number} node @param {Set<number>} path @returns {Look}
   */
  #lookOf(node, path) {
    const { kind } = this.replay.nodes[node];
    const isCurrent = node === this.step.node;
    if (isCurrent && this.step.kind === "try") return "tried";
    if (!path.has(node)) return kind;
    const isNew = isCurrent && ["start", "apply", "explore"].includes(this.step.kind);
    if (!isNew && (kind === "solution" || kind === "counted")) return kind;
    return this.replay.isForced(node) ? "forced" : "path";
  }

  /** @param {PlacedNode[]} path @param {PlacedNode[]} others @param {number} size */
  #drawEdges(path, others, size) {
    const { pen, replay: { nodes } } = this;
    /** @param {PlacedNode} point */
    const parentOf = ({ node }) => this.#place(nodes[node].parent);
    for (const point of others) {
      if (nodes[point.node].kind === "rejected") {
        // The edge stops short, since a cross has no fill to hide its end.
        pen.line(parentOf(point), { x: point.x, y: point.y - 0.5 * size }, "faint", 1);
      } else {
        pen.line(parentOf(point), point, "edge", Math.max(0.1 * size, 1));
      }
    }
    const thickness = Math.max(0.22 * size, 2.5);
    for (const point of path) pen.line(parentOf(point), point, "active", thickness);
  }

  /** @param {PlacedNode} current @param {Look} look @param {number} size */
  #drawRing(current, look, size) {
    const { kind } = this.step;
    const height = (kind === "reject" ? 1.1 : 2.2) * size;
    // The label of a star or a triangle stands below it, outside the ring.
    const isRound = ["rejected", "solution", "counted"].includes(look);
    const width = isRound ? height : (this.layout.widths[current.node] + 0.2) * size;
    const least = 0.9 * this.pen.rem;
    const fails = kind === "apply" && this.replay.nodes[current.node].failed;
    const colour = fails ? "rejected" : ringColours[kind] ?? "active";
    this.pen.ring(current, Math.max(width, least), Math.max(height, least), colour);
  }

  /**
   * Spells out the choices on the path. To its right the tree has not grown yet.
   * @param {PlacedNode[]} path @param {PlacedNode[]} others @param {number} size
   */
  #drawCaptions(path, others, size) {
    /** @param {PlacedNode} point */
    const reach = ({ node }) => (this.layout.widths[node] / 2 + 0.45) * size;
    for (const point of path) {
      const { text } = this.replay.nodes[point.node].choice;
      if (text === "" || text === this.layout.labels[point.node]) continue;
      const neighbour = others.findLast(({ y }) => y === point.y);
      const freeFrom = Math.max(neighbour ? neighbour.x + reach(neighbour) : 0, 0);
      this.pen.caption(shorten(text, 30), point, reach(point), freeFrom, size);
    }
  }
}
