// The model's state at a step: a grid with its trackers, or text with the choices that led to it.
/* global Board, Trackers, actionOf, byId, createElement, setText */
/* exported StatePanel */

const listedChoices = 8;

/** @param {Remark[]} remarks */
function cellsOf(remarks) {
  return [...new Set(remarks.flatMap(({ cells }) => cells))];
}

class StatePanel {
  #board = new Board();
  #trackers = new Trackers();
  #room = { width: 1, height: 1 };

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.step = replay.steps[0];
    const { drawing } = replay.nodes[0];
    const isPicture = typeof drawing === "object";
    const isLarge = isPicture && (drawing.columns > 8 || drawing.texts.length > 99);
    const isSmall = isPicture && drawing.checkered && drawing.columns < 6;
    document.body.classList.toggle("large-state", isLarge);
    document.body.classList.toggle("small-state", isSmall);
    document.body.classList.toggle("text-state", !isPicture);

    // One size of type for all steps, at which the longest line fits if it can.
    let longest = 1;
    for (const { drawing: text } of replay.nodes) {
      if (typeof text !== "string") continue;
      for (const line of text.split("\n")) longest = Math.max(longest, line.length);
    }
    const panel = byId("state-panel", HTMLElement);
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      panel.style.setProperty("--fitting", `${(0.92 * width) / (0.61 * longest)}px`);
      this.#room = { width, height };
      this.show(this.step);
    }).observe(panel);
  }

  /** @param {Step} step @param {Remark} [remark] one to point at, in place of the step's own */
  show(step, remark) {
    this.step = step;
    const { nodes } = this.replay;
    const drawing = nodes[step.at].drawing ?? "";
    const isText = typeof drawing === "string";
    this.#board.svg.toggleAttribute("hidden", isText || drawing.texts.length === 0);
    this.#trackers.element.hidden = isText;
    byId("words", HTMLElement).hidden = !isText;
    if (isText) {
      this.#showWords(drawing, step.at);
      return;
    }

    const pointers = remark
      ? { chosen: [], culprits: [], deduced: remark.cells, contradicted: [] }
      : this.#pointersOf(step);
    this.#board.draw(drawing, this.#guessedCells(step.at), this.#room);
    this.#board.point(actionOf(this.replay, step), pointers);

    const { reason, parent } = nodes[step.node];
    let previous = step.at;
    if (step.kind === "apply") previous = parent;
    if (step.kind === "undo") previous = step.node;
    const before = nodes[previous].drawing;
    const trackersBefore = typeof before === "object" ? before.trackers : [];
    this.#trackers.show(drawing.trackers, trackersBefore, reason?.text ?? "");
  }

  /** @param {Step} step @returns {Pointers} */
  #pointersOf({ kind, node }) {
    const { choice, reason, forced, failure, failed, children } = this.replay.nodes[node];
    const isAboutChoice = ["reject", "try", "apply", "undo"].includes(kind);
    const arrives = kind === "apply" || kind === "start";
    // A dead end is marked when the search meets it: at once, or after its last rejection.
    let fails = kind === "undo";
    if (children === 0) fails = failed ? arrives : kind === "explore" || kind === "start";
    const chain = fails ? failure : [];
    const contradicted = cellsOf(chain.slice(-1));
    const causes = cellsOf(chain.slice(0, -1)).filter((cell) => !contradicted.includes(cell));
    return {
      chosen: isAboutChoice ? choice.cells : [],
      culprits: reason?.cells ?? causes,
      deduced: cellsOf(kind === "explore" ? forced.slice(-1) : arrives ? forced : []),
      contradicted,
    };
  }

  /** @param {number} at */
  #guessedCells(at) {
    const { replay } = this;
    const guesses = replay.pathTo(at).filter((node) => replay.deduces && !replay.isForced(node));
    return new Set(guesses.flatMap((node) => replay.nodes[node].choice.cells));
  }

  /** @param {string} text @param {number} node */
  #showWords(text, node) {
    setText("state-text", text);
    const { nodes, depths } = this.replay;
    const latest = this.replay.pathTo(node).slice(1).slice(-listedChoices);
    const list = byId("path", HTMLOListElement);
    list.start = depths[node] - latest.length + 1;
    list.replaceChildren(...latest.map((at) => createElement("li", nodes[at].choice.text || "“”")));
  }
}
