// The model's state: a grid with its trackers, or text with the choices that led to it.
/* global Board, Trackers, byId, createElement, setText */
/* exported StatePanel */

/**
 * What the panel shows at a step.
 * @typedef {object} View
 * @property {string | Picture} drawing
 * @property {string} action
 * @property {Pointers} pointers
 * @property {Set<number>} guessed the cells that hold a guess
 * @property {Tracker[]} [trackersBefore]
 * @property {number[]} [flag] the one that rejects the choice
 */

/** Where boxes have numbers, it shows which has which. @param {Picture} picture */
function showBoxNumbers({ columns, texts, boxRows, boxColumns, trackers }) {
  const first = trackers.find(({ taken }) => taken === "")?.first;
  if (first === undefined || boxRows === 0 || boxColumns === 0) return;
  const across = Math.ceil(columns / boxColumns);
  const count = across * Math.ceil(texts.length / columns / boxRows);
  const numbers = byId("box-numbers", HTMLElement);
  numbers.style.setProperty("--across", String(across));
  for (let box = 0; box < count; ++box) numbers.append(createElement("i", String(first + box)));
  numbers.parentElement?.removeAttribute("hidden");
}

class StatePanel {
  #board = new Board();
  #trackers = new Trackers();
  #room = { width: 1, height: 1 };
  /** @type {View | undefined} */
  #view;

  /**
   * @param {(string | Picture | undefined)[]} drawings with the first one first
   * @param {(cell: number) => void} onPick
   */
  constructor(drawings, onPick) {
    const [drawing] = drawings;
    const isPicture = typeof drawing === "object";
    const isLarge = isPicture && (drawing.columns > 8 || drawing.texts.length > 99);
    const isSmall = isPicture && drawing.checkered && drawing.columns < 6;
    const isWordy = isPicture && drawing.candidates?.flat().some((word) => word.length > 4);
    document.body.classList.toggle("large-state", isLarge);
    document.body.classList.toggle("small-state", isSmall);
    document.body.classList.toggle("wide-state", isWordy === true);
    document.body.classList.toggle("text-state", !isPicture);
    byId("key", HTMLElement).hidden = !isPicture || drawing.texts.length === 0;
    if (isPicture) showBoxNumbers(drawing);
    this.#board.svg.addEventListener("click", ({ clientX, clientY }) =>
      onPick(this.#board.cellAt(clientX, clientY)));

    // One size of type for all steps, at which the longest line fits if it can.
    let longest = 1;
    for (const text of drawings) {
      if (typeof text !== "string") continue;
      for (const line of text.split("\n")) longest = Math.max(longest, line.length);
    }
    const panel = byId("state-panel", HTMLElement);
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      panel.style.setProperty("--fitting", `${(0.92 * width) / (0.61 * longest)}px`);
      this.#room = { width, height };
      if (this.#view) this.show(this.#view);
    }).observe(panel);
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    const { drawing, action, pointers, guessed, trackersBefore, flag } = view;
    const isText = typeof drawing === "string";
    this.#board.svg.toggleAttribute("hidden", isText || drawing.texts.length === 0);
    this.#trackers.element.hidden = isText;
    byId("words", HTMLElement).hidden = !isText;
    if (isText) {
      setText("state-text", drawing);
      return;
    }
    this.#board.draw(drawing, guessed, this.#room);
    this.#board.point(action, pointers);
    this.#trackers.show(drawing.trackers, trackersBefore ?? drawing.trackers, flag);
  }

  /** Lights up a remark in place of what the step deduced. @param {Remark} [remark] */
  point(remark) {
    if (!this.#view || typeof this.#view.drawing === "string") return;
    const { action, pointers } = this.#view;
    const own = remark && { deduced: remark, explained: remark, pointed: remark };
    this.#board.point(action, { ...pointers, ...own });
  }
}
