// Turns the recorded tree back into the steps that the search took.
/* exported Replay */

/**
 * What html.hpp writes. The nodes are in the order of the search, from the root.
 * @typedef {{title: string, cut: boolean, nodes: RecordedNode[]}} Recording
 *
 * @typedef {object} RecordedNode
 * @property {number} parent
 * @property {"inner" | "solution" | "deadEnd" | "rejected" | "counted"} kind
 * @property {Remark} choice
 * @property {Remark} [reason] of a rejected choice
 * @property {string | Picture} [drawing] of any other node
 * @property {boolean} [failed] whether `apply` returned false
 * @property {boolean} [open] whether the recording ends before the search leaves the node
 *
 * @typedef {{text: string, cells: number[]}} Remark
 * @typedef {{name: string, first: number, taken: string}} Tracker
 *
 * @typedef {object} Picture
 * @property {number} columns
 * @property {number} boxRows
 * @property {number} boxColumns
 * @property {boolean} checkered
 * @property {string[]} texts
 * @property {string} marks one letter for each cell
 * @property {Tracker[]} trackers
 */

/**
 * @typedef {"start" | "reject" | "try" | "apply" | "solution" | "counted" | "undo"
 *           | "done" | "stopped" | "cut"} StepKind
 *
 * A step carries its own counters, so that going to any step takes constant time.
 * @typedef {object} Step
 * @property {StepKind} kind
 * @property {number} node the node that the step is about
 * @property {number} at the node that the model is at after the step
 * @property {number} nodes
 * @property {number} tests
 * @property {number} solutions
 * @property {number} deadEnds
 * @property {number} counted
 */

class Replay {
  /** @type {Step[]} */
  steps = [];
  /** @type {number[]} */
  solutionSteps = [];
  #counters = { nodes: 0, tests: 0, solutions: 0, deadEnds: 0, counted: 0 };

  /** @param {Recording} recording with one node or more */
  constructor({ nodes, cut }) {
    this.nodes = nodes;
    this.depths = new Int32Array(nodes.length);
    /** For each node, the step that shows it best: its rejection, its entry or its report. */
    this.arrivals = new Int32Array(nodes.length);

    // The next node's parent says how far the search went back before it.
    let at = 0;
    this.#enter(0);
    for (let node = 1; node < nodes.length; ++node) {
      const { parent, kind } = nodes[node];
      while (at !== parent) at = this.#leave(at);
      this.depths[node] = this.depths[parent] + 1;
      ++this.#counters.tests;
      if (kind === "rejected") {
        this.arrivals[node] = this.#add("reject", node, parent);
      } else {
        this.#add("try", node, parent);
        this.#enter(node);
        at = node;
      }
    }
    while (at !== 0 && !nodes[at].open) at = this.#leave(at);
    this.deepest = this.depths.reduce((one, other) => Math.max(one, other));

    if (nodes[0].kind === "deadEnd") ++this.#counters.deadEnds;
    const ending = nodes[0].open ? "stopped" : "done";
    this.#add(cut ? "cut" : ending, at, at);
  }

  /**
   * The nodes from the root down to this one.
   * @param {number} node
   */
  pathTo(node) {
    const path = [node];
    while (node !== 0) {
      node = this.nodes[node].parent;
      path.push(node);
    }
    return path.reverse();
  }

  /** @param {number} node */
  #enter(node) {
    const { kind } = this.nodes[node];
    ++this.#counters.nodes;
    this.#add(node === 0 ? "start" : "apply", node, node);
    if (kind === "solution") {
      ++this.#counters.solutions;
      this.solutionSteps.push(this.#add(kind, node, node));
    } else if (kind === "counted") {
      ++this.#counters.counted;
      this.#add(kind, node, node);
    }
    this.arrivals[node] = this.steps.length - 1;
  }

  /** @param {number} node @returns {number} its parent */
  #leave(node) {
    const { kind, parent } = this.nodes[node];
    if (kind === "deadEnd") ++this.#counters.deadEnds;
    this.#add("undo", node, parent);
    return parent;
  }

  /** @param {StepKind} kind @param {number} node @param {number} at @returns {number} its index */
  #add(kind, node, at) {
    return this.steps.push({ kind, node, at, ...this.#counters }) - 1;
  }
}
