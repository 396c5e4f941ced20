// The page of scenes: a puzzle's hints, or the search that learns.
/* global Film, GraphPanel, Pointing, RemarksPanel, StatePanel */
/* global addSvg, byId, createElement, formatNumber, inFull, say, setFacts, setText, showOnly */
/* exported StoryPage */

/**
 * @typedef {object} Happening
 * @property {"start" | "hint" | "decide" | "deduce" | "reuse" | "conflict" | "learn" | "jump"
 *            | "restart" | "solution" | "end"} kind
 * @property {number} level
 * @property {number} [clause]
 * @property {Remark[]} [parts]
 * @property {GraphNode[]} [graph]
 *
 * @typedef {Remark & Happening} StoryScene
 *
 * What holds after a scene. Scenes are given by their places.
 * @typedef {object} Standing
 * @property {number} decision the latest that stands, or 0
 * @property {number} conflict the one that is being resolved, or 0
 * @property {Record<string, number>} counts of each kind of scene
 */

/** @type {Record<string, string>} */
const openings = {
  start: "At the start, ", decide: "Decide that ", conflict: "A conflict: ", learn: "Learn ",
  jump: "Jump ", restart: "A restart: ", solution: "A solution: ", end: "In the end ",
};

/** @param {StoryScene[]} scenes */
function standingsOf(scenes) {
  /** @type {number[]} */
  const decisions = [0];
  /** @type {Record<string, number>} */
  let counts = {};
  let conflict = 0;
  return scenes.map(({ kind, level }, place) => {
    if (kind === "decide") decisions[level] = place;
    if (kind === "conflict") conflict = place;
    else if (kind !== "learn" && kind !== "jump") conflict = 0;
    counts = { ...counts, [kind]: (counts[kind] ?? 0) + 1 };
    return { decision: decisions[level], conflict, counts };
  });
}

class StoryPage {
  index = 0;

  /** @param {Recording} recording @param {(step: number) => void} goTo */
  constructor({ scenes }, goTo) {
    const placesOf = (/** @type {string[]} */ ...kinds) =>
      [...scenes.keys()].filter((place) => kinds.includes(scenes[place].kind));
    const first = scenes[0].change?.whole ?? "";
    this.steps = scenes;
    this.goTo = goTo;
    this.standings = standingsOf(scenes);
    this.landmarks = placesOf("conflict", "solution");
    this.clauses = placesOf("learn");
    this.learns = placesOf("decide", "deduce", "conflict", "solution").length > 0;
    this.film = typeof first === "object" ? new Film(first, scenes) : undefined;

    document.body.classList.add("story", "with-remarks");
    byId("jumps", HTMLElement).hidden = !this.learns;
    const used = this.learns ? ["learning", "deductions", "guess", "wrong"] : [];
    showOnly(new Set(["deduced", "rules", ...used]));
    for (const [way, key] of [["Previous", "P"], ["Next", "N"]]) {
      const button = byId(`${way.toLowerCase()}-solution`, HTMLElement);
      button.setAttribute("aria-label", `${way} conflict or solution`);
      button.title = `${way} conflict or solution (${key})`;
      button.querySelector("span")?.replaceChildren(`${way} conflict`);
    }
    this.#markTimeline(placesOf("reuse", "conflict", "restart", "solution"));

    /** @type {StatePanel} */
    this.state = new StatePanel([first], (cell) => this.#explainCell(cell));
    this.pointing = new Pointing((remark) => this.state.point(remark));
    this.remarks = new RemarksPanel(this.pointing);
    this.graph = new GraphPanel(this.pointing);
  }

  /** @param {number} index */
  show(index) {
    this.index = index;
    const scene = this.steps[index];
    const { kind, clause } = scene;
    const { conflict, counts } = this.standings[index];
    const fills = (/** @type {number} */ place) => this.steps[place].change?.cells ?? [];
    const guessed = this.#decisionsAt(index).flatMap((place) => fills(place)
      .filter(([cell, , [mark]]) => mark === "p" && this.steps[place].cells.includes(cell)));
    this.state.show({
      drawing: this.film?.after(index + 1) ?? "",
      action: kind,
      pointers: this.#pointersOf(scene),
      guessed: new Set(guessed.map(([cell]) => cell)),
    });
    this.#showLevels(index);
    this.graph.show(this.steps[conflict].graph);
    this.#showRemarks(index);
    for (const counter of document.querySelectorAll("[data-counts]")) {
      counter.textContent = formatNumber(counts[counter.getAttribute("data-counts") ?? ""] ?? 0);
    }
    const wasLearnt = clause !== undefined && kind !== "learn";
    const text = "See it learnt.";
    const earlier = wasLearnt ? { step: this.clauses[clause - 1], text } : undefined;
    say(kind, `${openings[kind] ?? ""}${inFull(scene)}.`, earlier);
    const learnt = conflict > 0 && index > conflict ? this.steps[conflict + 1] : undefined;
    setText("graph-title", conflict > 0 ? "Implication graph" : "");
    setFacts(byId("clause", HTMLElement), learnt?.kind === "learn" ? learnt.text : "");
  }

  /** @param {StoryScene} scene @returns {Pointers} */
  #pointersOf(scene) {
    if (scene.kind === "decide" || scene.kind === "learn") return { chosen: scene };
    if (scene.kind === "conflict") return { contradicted: scene, explained: scene };
    return { deduced: scene, explained: scene };
  }

  /** The places of those that stand, from level 1. @param {number} index */
  #decisionsAt(index) {
    const places = [];
    for (let at = this.standings[index].decision; at > 0; at = this.standings[at - 1].decision) {
      places.push(at);
    }
    return places.reverse();
  }

  /** A jump or a restart still shows the decisions that it takes back. @param {number} index */
  #showLevels(index) {
    const { kind, level } = this.steps[index];
    const decisions = this.#decisionsAt(kind === "jump" || kind === "restart" ? index - 1 : index);
    byId("levels", HTMLElement).replaceChildren(...decisions.map((place, at) => {
      const item = createElement("li", this.steps[place].text);
      item.dataset.level = String(at + 1);
      item.classList.toggle("undone", at >= level);
      this.pointing.add(item, this.steps[place], () => this.goTo(place));
      return item;
    }));
  }

  /** The scenes whose facts hold after this one, the latest first. @param {number} index */
  #trailAt(index) {
    const places = [];
    for (let at = index, level = Infinity; at > 0; --at) {
      const scene = this.steps[at];
      const addsAFact = ["hint", "decide", "deduce", "reuse"].includes(scene.kind);
      if (addsAFact && scene.level <= level) places.push(at);
      if (scene.kind === "jump" || scene.kind === "restart") level = Math.min(level, scene.level);
    }
    return places;
  }

  /** @param {string} heading @param {string} id @param {number[]} places @returns {Part} */
  #part(heading, id, places) {
    const remarks = places.map((place) => this.steps[place]);
    return { heading, id, remarks, pickOf: (at) => () => this.goTo(places[at]) };
  }

  /** @param {number} index */
  #showRemarks(index) {
    const { level, parts = [] } = this.steps[index];
    const trail = this.#trailAt(index).filter((place) => this.steps[place].level === level);
    const clauses = this.clauses.filter((place) => place <= index).reverse();
    this.remarks.show(index, () => this.learns ? [
      this.#part(`Level ${level}, the latest first`, "forced", trail),
      this.#part("Learnt clauses", "clauses", clauses),
    ] : [
      { heading: "This step rests on", id: "grounds", remarks: parts },
      this.#part("Earlier steps, the latest first", "forced", trail.filter((at) => at < index)),
    ]);
  }

  /** @param {number} cell */
  #explainCell(cell) {
    const places = this.#trailAt(this.index).filter((at) => this.steps[at].cells.includes(cell));
    const about = this.#part("About this cell", "about", places);
    if (places.length === 0) this.#showRemarks(this.index);
    else this.remarks.show([this.index, cell], () => [about]);
    this.state.point(this.steps[places[0]]);
  }

  /** Marks these scenes above the slider. @param {number[]} places */
  #markTimeline(places) {
    const timeline = byId("timeline", SVGSVGElement);
    timeline.setAttribute("viewBox", `0 0 ${Math.max(this.steps.length - 1, 1)} 2`);
    for (const kind of ["reuse", "conflict", "solution", "restart"]) {
      const own = places.filter((place) => this.steps[place].kind === kind);
      const tick = { reuse: " 1v1", conflict: " 0v1" }[kind] ?? " 0v2";
      addSvg(timeline, "path", { d: own.map((place) => `M${place}${tick}`).join(""), class: kind });
    }
  }
}
