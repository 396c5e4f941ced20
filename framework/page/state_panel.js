// The model's state at a step: a grid with its trackers, or text with the choices that led to it.
/* global Board, byId, createElement, setText */
/* exported StatePanel */

const listedChoices = 8;

/**
 * The number in a reason that starts with the tracker's name, such as "r + c = 3 is taken".
 * @param {Tracker} tracker @param {string} reason
 */
function numberBlamed({ name }, reason) {
  if (!reason.startsWith(name)) return NaN;
  return Number(/^ (?:= )?(-?\d+)/.exec(reason.slice(name.length))?.[1]);
}

class StatePanel {
  #board = new Board();
  #trackers = byId("trackers", HTMLElement);
  #trackerShape = "";
  /** @type {HTMLElement[][]} */
  #flags = [];

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { drawing } = replay.nodes[0];
    const isLarge = typeof drawing === "object" && drawing.columns > 8;
    document.body.classList.toggle("large-state", isLarge);
    // On a phone a list that grew and shrank would move the tree below it.
    const lines = Math.min(replay.deepest, listedChoices);
    byId("path", HTMLElement).style.minHeight = `${lines}lh`;
  }

  /** @param {Step} step */
  show(step) {
    const { nodes } = this.replay;
    const drawing = nodes[step.at].drawing ?? "";
    const isText = typeof drawing === "string";
    this.#board.svg.toggleAttribute("hidden", isText);
    this.#trackers.hidden = isText;
    byId("words", HTMLElement).hidden = !isText;
    if (isText) {
      this.#showWords(drawing, step.at);
      return;
    }

    const { choice, reason, parent } = nodes[step.node];
    const isAboutChoice = ["reject", "try", "apply", "undo"].includes(step.kind);
    this.#board.draw(drawing);
    this.#board.point(step.kind, isAboutChoice ? choice.cells : [], reason?.cells ?? []);

    let previous = step.at;
    if (step.kind === "apply") previous = parent;
    if (step.kind === "undo") previous = step.node;
    const before = nodes[previous].drawing;
    const trackersBefore = typeof before === "object" ? before.trackers : [];
    this.#showTrackers(drawing.trackers, trackersBefore, reason?.text ?? "");
  }

  /** @param {string} text @param {number} node */
  #showWords(text, node) {
    setText("state-text", text);
    byId("state-text", HTMLElement).classList.toggle("lines", text.trimEnd().includes("\n"));
    const { nodes, depths } = this.replay;
    const latest = this.replay.pathTo(node).slice(1).slice(-listedChoices);
    const list = byId("path", HTMLOListElement);
    list.start = depths[node] - latest.length + 1;
    list.replaceChildren(...latest.map((index) => createElement("li", nodes[index].choice.text)));
  }

  /**
   * Points at the flags that the step changed, or at the one that rejected its choice.
   * @param {Tracker[]} trackers @param {Tracker[]} before @param {string} reason
   */
  #showTrackers(trackers, before, reason) {
    const shape = trackers.map(({ name, first, taken }) => [name, first, taken.length]).join();
    if (shape !== this.#trackerShape) this.#buildTrackers(trackers);
    this.#trackerShape = shape;

    trackers.forEach((tracker, row) => {
      const blamed = numberBlamed(tracker, reason) - tracker.first;
      this.#flags[row].forEach((flag, index) => {
        const changed = tracker.taken[index] !== before[row]?.taken[index];
        flag.classList.toggle("taken", tracker.taken[index] === "1");
        flag.classList.toggle("pointed", changed || index === blamed);
      });
    });
  }

  /** @param {Tracker[]} trackers */
  #buildTrackers(trackers) {
    this.#trackers.replaceChildren();
    this.#trackers.classList.toggle("long", trackers.some(({ taken }) => taken.length > 36));
    this.#flags = trackers.map(({ name, first, taken }) => {
      const flags = [...taken].map((_, index) => createElement("span", String(first + index)));
      const row = createElement("div");
      row.append(...flags);
      this.#trackers.append(createElement("h3", name), row);
      return flags;
    });
  }
}
