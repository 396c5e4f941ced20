// Turns the recorded tree back into the steps that the search took.
/* global readNodes */
/* exported Replay */

/**
 * @typedef {"start" | "reject" | "try" | "apply" | "explore" | "solution" | "counted" | "undo"
 *           | "deduce" | "fail" | "done" | "stopped" | "cut"} StepKind
 *
 * A step carries its own counters, so that going to any step takes constant time.
 * @typedef {object} Step
 * @property {StepKind} kind
 * @property {number} node the node that the step is about
 * @property {number} at the node that the model is at after the step
 * @property {number} told how many of that node's forced remarks the picture shows
 * @property {number} nodes
 * @property {number} tests
 * @property {bigint} solutions with those of the counted subtrees
 * @property {number} deadEnds
 * @property {number} counted
 * @property {number} unknownCounts the counted subtrees whose counts were not recorded
 * @property {string} best the cost of the latest solution, or nothing
 */

class Replay {
  /** @type {Step[]} */
  steps = [];
  /** @type {number[]} */
  solutionSteps = [];
  #counters = {
    nodes: 0, tests: 0, solutions: 0n, deadEnds: 0, counted: 0, unknownCounts: 0, best: "",
  };

  /** @param {Recording} recording with one node or more */
  constructor(recording) {
    const nodes = readNodes(recording.nodes);
    this.recording = recording;
    this.nodes = nodes;
    this.rejects = nodes.some(({ kind }) => kind === "rejected");
    /** Whether the model reasons about its choices, so that each is forced or a guess. */
    this.deduces = nodes.some(({ forced }) => forced.length > 0);
    /** The level of each node in the tree. */
    this.depths = new Int32Array(nodes.length);
    /** For each node, the step that enters it. */
    this.entries = new Int32Array(nodes.length);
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

    if (nodes[0].kind === "deadEnd" && nodes[0].children > 0) ++this.#counters.deadEnds;
    const left = this.pathTo(at).map((node) => this.#choicesLeft(node));
    /** Whether the search is known to have stopped with choices untried. */
    this.leftChoices = left.some((number) => number > 0);
    const ending = left.every((number) => number === 0) ? "done" : "stopped";
    this.#add(recording.cut ? "cut" : ending, at, at);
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

  /** Whether the model's reasoning left no other choice than this one. @param {number} node */
  isForced(node) {
    return this.deduces && node !== 0 && this.nodes[this.nodes[node].parent].choices === 1;
  }

  /** @param {number} node @returns {number} NaN where that is not known */
  #choicesLeft(node) {
    const { open, kind, failed, choices, children } = this.nodes[node];
    const isLeaf = kind === "solution" ? !this.recording.solutionsExtend : kind === "counted";
    return !open || failed || isLeaf ? 0 : (choices ?? NaN) - children;
  }

  /** @param {number} node */
  #enter(node) {
    const { kind, failed, counted, cost, children, deductions, forced, failure } = this.nodes[node];
    const counters = this.#counters;
    ++counters.nodes;
    this.arrivals[node] = this.entries[node] = this.steps.length;
    this.#add(node === 0 ? "start" : "apply", node, node, deductions > 0 ? 0 : Infinity);
    forced.forEach(({ change }, at) => change && this.#add("deduce", node, node, at + 1));
    const failsAtOnce = failed || (node === 0 && children === 0 && failure.length > 0);
    if (failsAtOnce && deductions > 0) this.#add("fail", node, node);
    if (node !== 0 && !failed) this.#add("explore", node, node);
    // A dead end with rejected choices shows only after the last of those.
    if (kind === "deadEnd" && children === 0)
      this.steps[this.steps.length - 1].deadEnds = ++counters.deadEnds;
    if (kind === "solution") {
      ++counters.solutions;
      counters.best = cost ?? "";
      this.arrivals[node] = this.#add(kind, node, node);
      this.solutionSteps.push(this.arrivals[node]);
    } else if (kind === "counted") {
      ++counters.counted;
      if (counted === undefined) ++counters.unknownCounts;
      counters.solutions += BigInt(counted ?? 0);
      this.arrivals[node] = this.#add(kind, node, node);
      if (Number(counted) > 0) this.solutionSteps.push(this.arrivals[node]);
    }
  }

  /** @param {number} node @returns {number} its parent */
  #leave(node) {
    const { kind, parent, children } = this.nodes[node];
    if (kind === "deadEnd" && children > 0) ++this.#counters.deadEnds;
    this.#add("undo", node, parent);
    return parent;
  }

  /** @param {StepKind} kind @param {number} node @param {number} at @returns {number} its index */
  #add(kind, node, at, told = Infinity) {
    return this.steps.push({ kind, node, at, told, ...this.#counters }) - 1;
  }
}
