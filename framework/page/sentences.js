// What the page says of each step. It claims only what the recording shows.
/* global formatNumber, plural, shorten */
/* exported actionOf, inFull, sentenceOf */

const longestName = 70;
const longestDeductions = 110;

/** @param {TreeNode} node */
function nameOf({ choice }) {
  return `“${shorten(choice.text, longestName)}”`;
}

/**
 * The last thing that a node's model deduced, if that is about the cell of this child's choice.
 * @param {TreeNode} parent @param {TreeNode | undefined} child
 */
function groundsFor(parent, child) {
  const last = parent.forced.at(-1);
  return last?.cells.some((cell) => child?.choice.cells.includes(cell)) ? last : undefined;
}

/** The same for a node's first child. @param {Replay} replay @param {number} node */
function groundsBelow({ nodes }, node) {
  return groundsFor(nodes[node], nodes[node].children > 0 ? nodes[node + 1] : undefined);
}

/** As many as fit a sentence; the panel has them all. @param {Remark[]} remarks */
function listOf(remarks) {
  let text = remarks[0].text;
  let told = 1;
  for (; told < remarks.length; ++told) {
    if (text.length + remarks[told].text.length > longestDeductions) break;
    text += `; ${remarks[told].text}`;
  }
  const untold = remarks.length - told;
  return untold === 0 ? text : `${text}; and ${formatNumber(untold)} more`;
}

/** @param {number} deductions */
function toCome(deductions) {
  return `${plural(deductions, "deduction")} to come`;
}

/** @param {Remark | undefined} remark */
function inFull(remark) {
  return remark && remark.text + (remark.detail ?? "");
}

/** @param {Replay} replay */
function sayStart({ nodes: [{ forced, failure, deductions }] }) {
  if (deductions > 0) return `The search starts at the root, with ${toCome(deductions)}.`;
  if (failure.length > 0) return `The root is a dead end: ${failure.at(-1)?.text}.`;
  if (forced.length > 0) return `The search starts at the root: ${listOf(forced)}.`;
  return "The search starts at the root, where nothing is chosen yet.";
}

/** @param {Replay} replay @param {number} index */
function sayTry(replay, index) {
  const node = replay.nodes[index];
  const parent = replay.nodes[node.parent];
  const grounds = groundsFor(parent, node)?.text;
  const name = nameOf(node);
  if (node.steps === 0) return `Take ${name}, which goes no deeper.`;
  if (!replay.deduces && replay.rejects) return `Try ${name}: it is safe.`;
  if (parent.choices === 1) return `Take ${name}: ${grounds ?? "it is the only choice"}.`;
  const verb = replay.deduces ? "Guess" : "Try";
  if (grounds) return `${verb} ${name}: ${grounds}.`;
  const among = parent.choices ? ` of ${formatNumber(parent.choices)}` : "";
  return `${verb} ${name}, choice ${formatNumber(node.place)}${among}.`;
}

/** @param {Replay} replay @param {number} index */
function sayApply(replay, index) {
  const node = replay.nodes[index];
  const name = nameOf(node);
  if (node.deductions > 0) return `Apply ${name}, with ${toCome(node.deductions)}.`;
  const why = inFull(node.failure.at(-1)) ?? "the model refuses it";
  if (node.failed) return `Apply ${name}: ${why}.`;
  const grounds = groundsBelow(replay, index);
  const deduced = node.forced.filter((remark) => remark !== grounds);
  if (deduced.length > 0) return `Apply ${name}: ${listOf(deduced)}.`;
  const { bound } = node;
  return bound ? `Apply ${name}: the bound is ${bound}.` : `Apply ${name}.`;
}

/** @param {Replay} replay @param {number} index */
function sayExplore(replay, index) {
  const { kind, depth, choices, children, failure, subproblem } = replay.nodes[index];
  const opening = `Explore at depth ${formatNumber(depth)}`;
  if (kind === "solution") return `${opening}: this state is a solution.`;
  if (kind === "counted") return `${opening}: the count below here needs no search.`;
  if (children === 0 && failure.length > 0) return `${opening}: ${failure.at(-1)?.text}.`;
  if (choices === 0) return `${opening}: there is no choice to make.`;
  const grounds = groundsBelow(replay, index);
  if (grounds) return `${opening}: ${grounds.text}.`;
  const news = subproblem ? `subproblem ${subproblem} is new` : "no solution yet";
  const offered = choices ? plural(choices, "choice") : "the choices";
  return `${opening}: ${news}, so go through ${offered}.`;
}

/** @param {TreeNode} node */
function sayCounted({ counted, subproblem }) {
  const solutions = counted === undefined ? "the solutions" : plural(BigInt(counted), "solution");
  if (subproblem) return `Subproblem ${subproblem} is met again: the table gives ${solutions}.`;
  return `The model counts ${solutions} below this node by itself.`;
}

/** @param {Replay} replay @param {Step} step */
function sayUndo(replay, step) {
  const node = replay.nodes[step.node];
  const { kind, failed, failure, children, subproblem } = node;
  const name = nameOf(node);
  if (kind === "deadEnd") {
    if (failed || children === 0) return `A dead end, so undo ${name}.`;
    return `A dead end: ${failure.at(-1)?.text ?? "every choice was rejected"}, so undo ${name}.`;
  }
  if (kind === "counted") return `Undo ${name}: the solutions below it are counted.`;
  if (kind === "solution" && children === 0) {
    return `Undo ${name} to look for ${step.best ? "a better solution" : "more solutions"}.`;
  }
  if (subproblem) {
    const before = replay.steps[replay.entries[step.node]];
    const found = `, with ${plural(step.solutions - before.solutions, "solution")}`;
    const isKnown = step.unknownCounts === before.unknownCounts;
    return `Subproblem ${subproblem} is finished${isKnown ? found : ""}, so undo ${name}.`;
  }
  return `Everything below has been explored, so undo ${name}.`;
}

/** @param {TreeNode} node */
function solutionName({ solution }) {
  return solution ? `: ${shorten(solution, longestDeductions)}` : "";
}

/** @param {Step} step */
function totals({ solutions, nodes, tests, unknownCounts, best }) {
  const subtrees = plural(unknownCounts, "counted subtree");
  const besides = unknownCounts === 0 ? "" : `, besides those in ${subtrees},`;
  const found = best ? `a best cost of ${best}` : plural(solutions, "solution") + besides;
  return `${found} after ${plural(nodes, "node")} and ${plural(tests, "test")}`;
}

/** @param {Replay} replay @param {Step} step */
function sayDone({ recording }, step) {
  if (recording.hidSolutions) {
    return `The search is over: ${totals(step)}. It cut branches that may hold other solutions.`;
  }
  return `The search is complete: ${totals(step)}.${step.best ? " That is the optimum." : ""}`;
}

/** @param {Replay} replay @param {Step} step @returns {string} */
function sentenceOf(replay, step) {
  const node = replay.nodes[step.node];
  switch (step.kind) {
    case "start":
      return sayStart(replay);
    case "reject":
      return `Reject ${nameOf(node)}: ${node.reason?.text || "it is not safe"}.`;
    case "try":
      return sayTry(replay, step.node);
    case "apply":
      return sayApply(replay, step.node);
    case "deduce":
      return `${inFull(node.forced[step.told - 1])}.`;
    case "fail":
      return `${inFull(node.failure.at(-1)) ?? "The model refuses it"}.`;
    case "explore":
      return sayExplore(replay, step.node);
    case "solution":
      if (step.best) return `Report a solution that costs ${step.best}, the best so far.`;
      return `Report solution number ${formatNumber(step.solutions)}${solutionName(node)}.`;
    case "counted":
      return sayCounted(node);
    case "undo":
      return sayUndo(replay, step);
    case "done":
      return sayDone(replay, step);
    case "stopped":
      if (!replay.leftChoices) return `The search stops here: ${totals(step)}.`;
      return `The search stops here, leaving the rest unexplored: ${totals(step)}.`;
    case "cut":
      return `The recording is cut here, but the search went on; so far ${totals(step)}.`;
  }
}

/** One word for the step. @param {Replay} replay @param {Step} step @returns {string} */
function actionOf(replay, { kind, node }) {
  if (kind === "apply" && replay.nodes[node].failed && replay.nodes[node].deductions === 0)
    return "fail";
  if (kind !== "try" || !replay.deduces) return kind;
  return replay.isForced(node) ? "forced" : "guess";
}
