// The step in words and numbers: the sentence, the line of pseudo-code and the counters.
/* global actionOf, byId, formatNumber, sentenceOf, setText */
/* exported hideUnused, narrate */

const smallestSentence = 0.7;

/**
 * Leaves out of the page what this model never does.
 * @param {Replay} replay
 */
function hideUnused(replay) {
  const { nodes, recording } = replay;
  const used = new Set(nodes.flatMap(({ kind, figures }) => [kind, ...Object.keys(figures)]));
  if (nodes.some((_, node) => replay.isForced(node))) used.add("forced");
  if (used.has("bound")) used.add("cost");
  for (const element of document.querySelectorAll("[data-needs]")) {
    element.toggleAttribute("hidden", !used.has(element.getAttribute("data-needs") ?? ""));
  }
  byId("leaf", HTMLElement).hidden = recording.solutionsExtend;
  if (used.has("solutions below")) {
    setText("count-call", "table has key");
    setText("counted-name", "met again");
    setText("counted-legend", "met again");
  }
  if (nodes.some(({ failed }) => failed)) {
    setText("choose", "      ok = apply(choice)");
    byId("code", HTMLElement).classList.add("wide");
    byId("explore-if", HTMLElement).hidden = false;
  }
}

/** Shrinks a long sentence into its box, whose height is fixed so that the panels stay put. */
function fitSentence() {
  const sentence = byId("sentence-box", HTMLElement);
  sentence.style.fontSize = "";
  for (let size = 0.9; size >= smallestSentence; size -= 0.09) {
    if (sentence.scrollHeight <= sentence.clientHeight + 1) return;
    sentence.style.fontSize = `${size}em`;
  }
}

/** @param {Replay} replay @param {Step} step */
function showSentence(replay, step) {
  const action = actionOf(replay, step);
  // This sets the step's colour. On the body it would restyle the whole page at every step.
  for (const element of document.querySelectorAll("[data-step]")) {
    element.setAttribute("data-step", action);
  }
  setText("action", action);
  setText("sentence", sentenceOf(replay, step));

  const { original, failed } = replay.nodes[step.node];
  const link = byId("original", HTMLAnchorElement);
  link.hidden = original === undefined || step.kind !== (failed ? "apply" : "counted");
  link.href = `#step=${replay.entries[original ?? 0]}`;
  setText("original", failed ? "See where." : "See where it was solved.");
  fitSentence();
}

/** @param {Replay} replay @param {Step} step */
function showCode(replay, step) {
  const node = replay.nodes[step.node];
  // A search that ends without going back up stays on the line where it was.
  const endsHere = step === replay.steps.at(-1) && node.open && step.kind !== "cut";
  const isLeaf = node.kind === "solution" || node.kind === "counted";
  const current = endsHere && isLeaf ? node.kind : step.kind;
  const enters = current === "explore" || current === "start";
  const passed = enters ? ["call", "test", ...(isLeaf ? [] : ["loop"])] : [];

  for (const line of byId("code", HTMLElement).children) {
    const steps = line.getAttribute("data-steps")?.split(" ") ?? [];
    if (steps.includes(current)) line.setAttribute("aria-current", "step");
    else line.removeAttribute("aria-current");
    line.classList.toggle("passed", steps.some((name) => passed.includes(name)));
  }
  const tested = step.kind === "try" || step.kind === "reject";
  setText("verdict", tested ? String(step.kind === "try") : "");
  setText("solved", enters ? String(node.kind === "solution") : "");
}

/** @param {Replay} replay @param {Step} step */
function narrate(replay, step) {
  showCode(replay, step);
  const { depth, figures } = replay.nodes[step.at];
  setText("nodes", formatNumber(step.nodes));
  setText("tests", formatNumber(step.tests));
  setText("solutions", formatNumber(step.solutions));
  setText("dead-ends", formatNumber(step.deadEnds));
  setText("counted", formatNumber(step.counted));
  setText("depth", formatNumber(depth));
  setText("cost", figures.cost ?? "–");
  setText("bound", figures.bound ?? "–");
  setText("best", step.best || "–");
  showSentence(replay, step);
}

addEventListener("resize", () => {
  if (document.getElementById("sentence-box")) fitSentence();
});
