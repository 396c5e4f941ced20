// What a step points at on the board: tints under the cells' contents, and frames over them.
/* global addSvg */
/* exported Marks, placeOf */

/**
 * The places that a step is about.
 * @typedef {object} Pointers
 * @property {Place} [chosen] that of its choice
 * @property {Place} [culprits] what rules the choice out, or leads to a dead end
 * @property {Place} [deduced] where something was forced
 * @property {Place} [contradicted]
 * @property {Remark} [explained] the remark whose rule and causes light up
 * @property {Place} [pointed] what the reader points at
 *
 * @typedef {(cell: number) => boolean} HasText
 */

/** @type {Record<string, string>} */
const stepSymbols = { reject: "#cross", try: "#tick", undo: "#turn" };

/** All that some remarks speak of. @param {Place[]} remarks @returns {Place} */
function placeOf(remarks) {
  return {
    cells: [...new Set(remarks.flatMap(({ cells }) => cells))],
    lines: remarks.flatMap(({ lines }) => lines ?? []),
  };
}

class Marks {
  /**
   * @param {Grid} grid @param {Element} tints @param {Element} frames
   * @param {boolean} checkered
   */
  constructor(grid, tints, frames, checkered) {
    this.grid = grid;
    this.tints = tints;
    this.frames = frames;
    this.checkered = checkered;
  }

  /** @param {string} action @param {Pointers} pointers @param {HasText} hasText */
  draw(action, { chosen, culprits, deduced, contradicted, explained, pointed }, hasText) {
    const { grid } = this;
    this.tints.replaceChildren();
    this.frames.replaceChildren();
    this.frames.setAttribute("data-step", action);
    this.#tint(explained?.rule, "rule");
    this.#tintLines(explained?.causes, "cause");
    for (const box of this.#boxes(explained?.causes)) this.#frame(box, "cause");
    this.#tint(deduced, "deduced");

    this.#choose(action, chosen, hasText);
    const targets = this.#boxes(chosen);
    for (const box of this.#boxes(culprits)) {
      if (grid.isTable) this.#frame(box, "wrong");
      else this.#ring(box, action === "reject" && targets.length === 1 ? targets[0] : undefined);
    }
    this.#contradict(contradicted);
    for (const box of this.#boxes(pointed)) this.#frame(box, "pointed");
  }

  /** @param {string} action @param {Place | undefined} chosen @param {HasText} hasText */
  #choose(action, chosen, hasText) {
    const href = this.grid.isTable ? undefined : stepSymbols[action];
    this.#tintLines(chosen, "chosen");
    for (const cell of chosen?.cells ?? []) {
      const box = this.grid.boxes[cell];
      if (!box) continue;
      // On a chessboard the text is what the step tests, so the symbol makes way.
      const staysOpen = this.checkered && hasText(cell);
      this.#frame(box, href && !staysOpen ? "covered" : "chosen");
      const corner = { x: box.x + 52, y: box.y - 2, width: 50, height: 50 };
      if (href) addSvg(this.frames, "use", { ...(staysOpen ? corner : box), href });
    }
  }

  /** @param {Place} [place] */
  #contradict(place) {
    const clashing = this.#boxes(place);
    if (this.checkered && clashing.length === 2) {
      this.#ring(clashing[0], clashing[1]);
      this.#ring(clashing[1]);
      return;
    }
    this.#tint(place, "contradicted");
    for (const box of clashing) this.#frame(box, "wrong");
    if (clashing.length === 1 && !this.grid.isTable) {
      addSvg(this.frames, "use", { ...clashing[0], href: "#cross", class: "wrong" });
    }
  }

  /** @param {Place} [place] */
  #boxes(place) {
    return this.grid.boxesOf(place?.cells ?? []);
  }

  /** @param {Place | undefined} place @param {string} look */
  #tint(place, look) {
    for (const box of this.#boxes(place)) addSvg(this.tints, "rect", { ...box, class: look });
    this.#tintLines(place, look);
  }

  /** @param {Place | undefined} place @param {string} look */
  #tintLines(place, look) {
    for (const ends of this.grid.endsOf(place?.lines)) {
      addSvg(this.tints, "line", { ...ends, class: look });
    }
  }

  /** @param {Box} box @param {string} look */
  #frame({ x, y, width, height }, look) {
    const inner = { x: x + 3, y: y + 3, width: width - 6, height: height - 6 };
    addSvg(this.frames, "rect", { ...inner, rx: 8, class: look });
  }

  /** @param {Box} box @param {Box} [target] where a line from the ring leads */
  #ring(box, target) {
    const [cx, cy, r] = [box.x + box.width / 2, box.y + box.height / 2, box.height / 2];
    addSvg(this.frames, "circle", { cx, cy, r, class: "wrong" });
    if (!target) return;
    const [across, down] = [target.x - box.x, target.y - box.y];
    const rim = r / (Math.hypot(across, down) || 1);
    addSvg(this.frames, "line", {
      x1: cx + across * rim, y1: cy + down * rim,
      x2: cx + across * (1 - rim), y2: cy + down * (1 - rim), class: "wrong",
    });
  }
}
