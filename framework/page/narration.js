// The step in words and numbers: the sentence, the line of pseudo-code and the counters.
/* global actionOf, byId, formatNumber, sentenceOf, setFacts, setText */
/* exported hideUnused, narrate, say, showOnly */

const smallestSentence = 0.7;

/** Hides the parts of the page that need anything else. @param {Set<string>} used */
function showOnly(used) {
  for (const element of document.querySelectorAll("[data-needs]")) {
    element.toggleAttribute("hidden", !used.has(element.getAttribute("data-needs") ?? ""));
  }
}

/**
 * Leaves out of the page what this model never does.
 * @param {Replay} replay
 */
function hideUnused(replay) {
  const { nodes, recording } = replay;
  /** @type {Set<string>} */
  const used = new Set(nodes.map(({ kind }) => kind));
  used.add("tree");
  if (replay.deduces) used.add("deduced");
  for (const [node, { cost, bound, deductions, failure, choice }] of nodes.entries()) {
    if (replay.isForced(node)) used.add("forced");
    if (cost || bound) used.add("cost");
    if (bound) used.add("bound");
    if (deductions > 0) used.add("rules").add("deductions");
    if (failure.some(({ cells, lines }) => cells.length > 0 || lines)) used.add("wrong");
    const { drawing } = nodes[node];
    const mayFill = typeof drawing === "object" && !drawing.checkered;
    if (mayFill && replay.deduces && drawing.marks[choice.cells[0]] === "p") used.add("guess");
  }
  showOnly(used);
  byId("leaf", HTMLElement).hidden = recording.solutionsExtend;
  if (nodes.some(({ solutionsBelow }) => solutionsBelow)) {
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

/**
 * @param {string} action @param {string} sentence
 * @param {{step: number, text: string}} [earlier] a step to link to
 */
function say(action, sentence, earlier) {
  // This sets the step's colour. On the body it would restyle the whole page at every step.
  for (const element of document.querySelectorAll("[data-step]")) {
    element.setAttribute("data-step", action);
  }
  setText("action", action);
  setFacts(byId("sentence", HTMLElement), sentence);
  const link = byId("original", HTMLAnchorElement);
  link.hidden = !earlier;
  link.href = `#step=${earlier?.step ?? 0}`;
  setText("original", earlier?.text ?? "");
  fitSentence();
}

/** @param {Replay} replay @param {Step} step */
function showSentence(replay, step) {
  const { original, failed } = replay.nodes[step.node];
  const action = actionOf(replay, step);
  const isMetAgain = original !== undefined && action === (failed ? "fail" : "counted");
  const text = failed ? "See where." : "See where it was solved.";
  const earlier = isMetAgain ? { step: replay.entries[original], text } : undefined;
  say(action, sentenceOf(replay, step), earlier);
}

/** @param {Replay} replay @param {Step} step */
function showCode(replay, step) {
  const node = replay.nodes[step.node];
  // A search that ends without going back up stays on the line where it was.
  const endsHere = step === replay.steps.at(-1) && node.open && step.kind !== "cut";
  const isLeaf = node.kind === "solution" || node.kind === "counted";
  const current = endsHere && isLeaf ? node.kind : step.kind;
  const enters = current === "explore" || (current === "start" && step.told > 0);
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

/** @param {Replay} replay @param {Step} step @param {Step} outline the step of the algorithm */
function narrate(replay, step, outline) {
  showCode(replay, outline);
  const { depth, cost, bound } = replay.nodes[step.at];
  setText("nodes", formatNumber(step.nodes));
  setText("tests", formatNumber(step.tests));
  setText("solutions", formatNumber(step.solutions));
  setText("dead-ends", formatNumber(step.deadEnds));
  setText("counted", formatNumber(step.counted));
  setText("depth", formatNumber(depth));
  setText("cost", cost ?? "–");
  setText("bound", bound ?? "–");
  setText("best", step.best || "–");
  showSentence(replay, step);
}

addEventListener("resize", () => {
  if (document.getElementById("sentence-box")) fitSentence();
});
