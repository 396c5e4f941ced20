// Where the nodes of the tree go. Lengths are in rem, before zooming.
//
// Each subtree owns a span of the x axis, and its children's spans lie side by side within it. So
// the search moves from left to right, and a subtree that is out of sight can be skipped whole.
/* global clamp, labelsOf */
/* exported Layout */

const gapAfterFamily = 0.3;

class Layout {
  static levelHeight = 2.7;

  /** @param {Replay} replay */
  constructor({ nodes, depths, deepest }) {
    this.depths = depths;
    this.labels = labelsOf(nodes);
    /** The room that a node needs for itself, whatever its children need. */
    this.widths = Float64Array.from(nodes, ({ kind }, node) => {
      const text = 0.6 * this.labels[node].length;
      return kind === "rejected" ? Math.max(0.85, text + 0.25) : Math.max(2, text + 1.1);
    });
    this.lefts = new Float64Array(nodes.length);
    this.spans = new Float64Array(nodes.length);
    /** For each node, the first node after its subtree. */
    this.ends = Int32Array.from(nodes, (_, node) => node + 1);

    // Children come after their parents, so two loops do what recursion would on a deep tree.
    for (let node = nodes.length - 1; node >= 0; --node) {
      // A chain of only children stays upright; the gap follows a family of several.
      const isFork = this.ends[node] > node + 1 && this.ends[node + 1] < this.ends[node];
      const children = this.spans[node] + (isFork ? gapAfterFamily : 0);
      this.spans[node] = Math.max(children, this.widths[node]);
      if (node === 0) break;
      const { parent } = nodes[node];
      this.spans[parent] += this.spans[node];
      this.ends[parent] = Math.max(this.ends[parent], this.ends[node]);
    }
    const used = new Float64Array(nodes.length);
    for (let node = 1; node < nodes.length; ++node) {
      const { parent } = nodes[node];
      this.lefts[node] = this.lefts[parent] + used[parent];
      used[parent] += this.spans[node];
    }

    this.width = this.spans[0];
    this.height = (deepest + 1.15) * Layout.levelHeight;
  }

  /**
   * The middle of the part of a node's span that lies between `from` and `to`. Given the edges of
   * the view, this keeps a node's ancestors in sight however wide their subtrees are.
   * @param {number} node
   */
  x(node, from = 0, to = Infinity) {
    const half = this.widths[node] / 2;
    const lowest = this.lefts[node] + half;
    const highest = this.lefts[node] + this.spans[node] - half;
    return (clamp(from + half, lowest, highest) + clamp(to - half, lowest, highest)) / 2;
  }

  /** @param {number} node */
  y(node) {
    return (this.depths[node] + 0.5) * Layout.levelHeight;
  }

  /**
   * How far to the right the tree has grown at a step.
   * @param {Step} step
   */
  frontier({ kind, node, tests }) {
    if (kind === "undo" || kind === "done") return this.lefts[node] + this.spans[node];
    // Each test adds one node to the root, so the number of tests is the index of the newest.
    return this.lefts[tests] + this.widths[tests];
  }
}
