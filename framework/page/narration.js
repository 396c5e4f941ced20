// The step in words and numbers: the sentence, the line of pseudo-code and the counters.
/* global byId, formatNumber, plural, setText */
/* exported hideUnused, narrate */

/**
 * Leaves out of the page what this model never does.
 * @param {RecordedNode[]} nodes
 */
function hideUnused(nodes) {
  for (const element of document.querySelectorAll("[data-needs]")) {
    const needed = element.getAttribute("data-needs");
    element.toggleAttribute("hidden", !nodes.some(({ kind }) => kind === needed));
  }
  const solutionsExtend = nodes.slice(1).some(({ parent }) => nodes[parent].kind === "solution");
  byId("leaf", HTMLElement).hidden = solutionsExtend;
  if (nodes.some(({ failed }) => failed)) {
    setText("choose", "      ok = apply(choice)");
    byId("code", HTMLElement).classList.add("wide");
    byId("explore-if", HTMLElement).hidden = false;
  }
}

/** @param {Step} step */
function totals({ solutions, nodes, tests, counted }) {
  const besides = counted === 0 ? "" : `, besides those in ${plural(counted, "counted subtree")},`;
  return `${plural(solutions, "solution")}${besides} after ${plural(nodes, "node")} and ` +
    plural(tests, "test");
}

/** @param {Replay} replay @param {Step} step */
function sentence(replay, step) {
  const { choice, reason, kind, failed } = replay.nodes[step.node];
  const name = choice.text === "" ? "this choice" : `“${choice.text}”`;
  switch (step.kind) {
    case "start":
      return "The search starts at the root, where nothing is chosen yet.";
    case "reject":
      return reason?.text ? `Reject ${name}: ${reason.text}.` : `Reject ${name}: it is not safe.`;
    case "try":
      return `Try ${name}: it is safe.`;
    case "apply":
      if (failed) return `Apply ${name}: the model finds that it leads nowhere.`;
      return `Apply ${name} and search on from there, one level deeper.`;
    case "solution":
      return `The state is a solution: report it as number ${formatNumber(step.solutions)}.`;
    case "counted":
      return "The model counts the solutions below this node by itself.";
    case "undo":
      if (kind === "deadEnd") return `A dead end: nothing leads on from here, so undo ${name}.`;
      if (kind === "solution") return `Undo ${name} to look for more solutions.`;
      return `Everything below has been explored, so undo ${name}.`;
    case "done":
      return `The search is complete: ${totals(step)}.`;
    case "stopped":
      return `The search stops here, leaving the rest unexplored: ${totals(step)}.`;
    case "cut":
      return `The recording is cut here, but the search went on; so far ${totals(step)}.`;
  }
}

/** @param {Replay} replay @param {Step} step */
function narrate(replay, step) {
  // This sets the step's colour. On the body it would restyle the whole page at every step.
  for (const element of document.querySelectorAll("[data-step]")) {
    element.setAttribute("data-step", step.kind);
  }
  setText("action", step.kind);
  setText("sentence", sentence(replay, step));

  for (const line of byId("code", HTMLElement).children) {
    const isCurrent = line.getAttribute("data-steps")?.split(" ").includes(step.kind);
    if (isCurrent) line.setAttribute("aria-current", "step");
    else line.removeAttribute("aria-current");
  }
  const tested = step.kind === "try" || step.kind === "reject";
  setText("verdict", tested ? String(step.kind === "try") : "");

  setText("nodes", formatNumber(step.nodes));
  setText("tests", formatNumber(step.tests));
  setText("solutions", formatNumber(step.solutions));
  setText("dead-ends", formatNumber(step.deadEnds));
  setText("counted", formatNumber(step.counted));
  setText("depth", formatNumber(replay.depths[step.at]));
}
