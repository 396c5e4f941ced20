// The page of a search tree: what each panel shows at a step.
/* global Film, Pointing, RemarksPanel, Replay, StatePanel, TreePanel */
/* global actionOf, byId, createElement, hideUnused, narrate, placeOf */
/* exported SearchPage */

const listedChoices = 8;

class SearchPage {
  /** @type {Film | undefined} */
  #film;

  /** @param {Recording} recording @param {(step: number) => void} goTo */
  constructor(recording, goTo) {
    const replay = new Replay(recording);
    const { nodes } = replay;
    this.replay = replay;
    this.steps = replay.steps;
    this.landmarks = replay.solutionSteps;
    this.goTo = goTo;
    this.step = replay.steps[0];
    hideUnused(replay);

    const hasRemarks = replay.deduces || nodes.some(({ failure }) => failure.length > 1);
    const hasLongRemarks = nodes.some(({ forced, failure }) =>
      [forced, failure].some((list) => list.filter(({ text }) => text.length > 20).length > 4));
    byId("remarks-panel", HTMLElement).hidden = !hasRemarks;
    document.body.classList.toggle("with-remarks", hasRemarks);
    document.body.classList.toggle("long-remarks", hasLongRemarks);
    document.body.classList.toggle("small-tree", nodes.length < 30);
    document.body.classList.toggle("deep-tree", replay.deepest > 5 && replay.deepest < 13);

    /** @type {StatePanel} */
    this.state = new StatePanel(nodes.map(({ before, drawing }) => before ?? drawing),
      (cell) => this.#explainCell(cell));
    this.pointing = new Pointing((remark) => this.state.point(remark));
    this.remarks = new RemarksPanel(this.pointing);
    this.tree = new TreePanel(replay, (node) => goTo(replay.arrivals[node]));
  }

  /** @param {number} index @param {boolean} isPlaying */
  show(index, isPlaying) {
    const { replay } = this;
    const step = (this.step = replay.steps[index]);
    // To the tree and the algorithm, deductions are part of entering the node.
    const isWithin = step.kind === "deduce" || step.kind === "fail";
    const outline = isWithin ? replay.steps[replay.entries[step.node]] : step;
    this.state.show(this.#viewOf(step));
    this.#showRemarks(step);
    this.#showChoices(step.at);
    this.tree.show(outline, !isPlaying);
    narrate(replay, step, outline);
  }

  /** @param {Step} step @returns {View} */
  #viewOf(step) {
    const { nodes } = this.replay;
    const { reason, parent } = nodes[step.node];
    let previous = step.at;
    if (step.kind === "apply") previous = parent;
    if (step.kind === "undo") previous = step.node;
    const before = nodes[previous].drawing;
    return {
      drawing: this.#drawingOf(step),
      action: actionOf(this.replay, step),
      pointers: this.#pointersOf(step),
      guessed: this.#guessedCells(step.at),
      trackersBefore: typeof before === "object" ? before.trackers : [],
      flag: reason?.flag,
    };
  }

  /** @param {Step} step */
  #drawingOf({ at, told }) {
    const { drawing = "", before, forced } = this.replay.nodes[at];
    if (!before || told === Infinity) return drawing;
    if (this.#film?.first !== before) this.#film = new Film(before, forced);
    return this.#film.after(told);
  }

  /** @param {Step} step @returns {Pointers} */
  #pointersOf({ kind, node, told }) {
    const { choice, reason, forced, failure, failed, children } = this.replay.nodes[node];
    if (kind === "deduce") return { deduced: forced[told - 1], explained: forced[told - 1] };
    const chosen = ["reject", "try", "apply", "undo"].includes(kind) ? choice : undefined;
    if (told === 0) return { chosen };

    const arrives = kind === "apply" || kind === "start";
    // A dead end is marked when the search meets it: at once, or after its last rejection.
    let fails = kind === "undo";
    if (children === 0) fails = failed ? arrives : kind === "explore" || kind === "start";
    const chain = fails || kind === "fail" ? failure : [];
    const contradicted = chain.at(-1);
    const causes = placeOf(chain.slice(0, -1)).cells;
    return {
      chosen,
      culprits: reason ?? { cells: causes.filter((cell) => !contradicted?.cells.includes(cell)) },
      deduced: placeOf(kind === "explore" ? forced.slice(-1) : arrives ? forced : []),
      contradicted,
      explained: contradicted,
    };
  }

  /** Those that a guess has filled, and not what followed from it. @param {number} at */
  #guessedCells(at) {
    const { replay } = this;
    const guesses = replay.pathTo(at).filter((node) => replay.deduces && !replay.isForced(node));
    return new Set(guesses.flatMap((node) => {
      const { choice, before, drawing } = replay.nodes[node];
      const picture = before ?? drawing;
      const marks = typeof picture === "object" ? picture.marks : "";
      return choice.cells.filter((cell) => marks[cell] === "p");
    }));
  }

  /** What goes to the step of a node's remark. @param {number} node @param {number} place */
  #wayTo(node, place) {
    const { forced } = this.replay.nodes[node];
    if (!forced[place]?.change) return undefined;
    return () => {
      const earlier = forced.slice(0, place).filter(({ change }) => change);
      this.goTo(this.replay.entries[node] + earlier.length + 1);
    };
  }

  /** @param {Step} step */
  #showRemarks({ at, told, kind }) {
    const { forced, failure } = this.replay.nodes[at];
    const isSettled = told === Infinity;
    const pickOf = (/** @type {number} */ place) => this.#wayTo(at, place);
    // The reasons come first, since they matter most and the list may not fit.
    this.remarks.show([at, isSettled], () => [
      { heading: "Why it fails", id: "failure", remarks: isSettled ? failure : [] },
      { heading: "What follows", id: "forced", remarks: forced, pickOf },
    ], kind === "deduce" ? told - 1 : -1);
  }

  /** Lists all that the path so far says of a cell. @param {number} cell */
  #explainCell(cell) {
    const { at, told } = this.step;
    const found = this.replay.pathTo(at).flatMap((node) => {
      const { choice, forced } = this.replay.nodes[node];
      const chosen = { ...choice, text: `${choice.text} is chosen` };
      const lines = forced.slice(0, node === at ? told : Infinity).map((remark, place) =>
        ({ remark, pick: this.#wayTo(node, place) }));
      return [{ remark: chosen, pick: () => this.goTo(this.replay.entries[node]) }, ...lines];
    }).filter(({ remark }) => remark.cells.includes(cell));
    const remarks = found.map(({ remark }) => remark);
    if (remarks.length === 0) this.#showRemarks(this.step);
    else this.remarks.show([at, told, cell], () => [
      { heading: "About this cell", id: "about", remarks, pickOf: (place) => found[place].pick },
    ]);
    this.state.point(remarks.at(-1));
    if (remarks.length > 0) document.body.classList.add("reasons-first");
  }

  /** Beside a state that is text. @param {number} node */
  #showChoices(node) {
    const { nodes, depths } = this.replay;
    if (typeof nodes[node].drawing === "object") return;
    const latest = this.replay.pathTo(node).slice(1).slice(-listedChoices);
    const list = byId("path", HTMLOListElement);
    list.start = depths[node] - latest.length + 1;
    list.replaceChildren(...latest.map((at) => createElement("li", nodes[at].choice.text || "“”")));
  }
}
