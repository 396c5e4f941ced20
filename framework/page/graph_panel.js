// The implication graph of a conflict. Facts stand in rows, and arrows lead down to the conflict.
/* global addSvg, byId, createElement, setFacts */
/* exported GraphPanel */

/**
 * @typedef {object} Implied
 * @property {number} level
 * @property {number[]} from the places of its causes, which are earlier
 * @property {boolean} [isDecision]
 * @property {boolean} [isPastCut]
 * @property {boolean} [isUip]
 * @property {boolean} [isInClause]
 *
 * @typedef {Remark & Implied} GraphNode
 */

/** Each in the row below its lowest cause. @param {GraphNode[]} graph @param {number[]} places */
function rowsOf(graph, places) {
  /** @type {Map<number, number>} */
  const depths = new Map();
  /** @type {number[][]} */
  const rows = [];
  for (const place of places) {
    const depth = Math.max(-1, ...graph[place].from.map((cause) => depths.get(cause) ?? -1)) + 1;
    depths.set(place, depth);
    (rows[depth] ??= []).push(place);
  }
  return rows;
}

class GraphPanel {
  #element = byId("graph", HTMLElement);
  /** @type {GraphNode[] | undefined} */
  #graph;
  /** @type {HTMLElement[]} */
  #boxes = [];

  /** @param {Pointing} pointing */
  constructor(pointing) {
    this.pointing = pointing;
    new ResizeObserver(() => this.#drawArrows()).observe(this.#element);
  }

  /** @param {GraphNode[] | undefined} graph */
  show(graph) {
    if (graph === this.#graph) return;
    this.#graph = graph;
    document.body.classList.toggle("with-graph", graph !== undefined);
    if (!graph) {
      this.#element.replaceChildren();
      return;
    }
    const places = [...graph.keys()];
    const pastCut = places.filter((place) => graph[place].isPastCut);
    const crossing = new Set(pastCut.flatMap((place) => graph[place].from));
    const before = places.filter((place) => !graph[place].isPastCut);
    const isAtCut = (/** @type {number} */ place) => crossing.has(place) || graph[place].isInClause;

    this.#boxes = graph.map((node, place) =>
      this.#boxOf(node, crossing.has(place) && !node.isPastCut && !node.isInClause));
    const rowOf = (/** @type {number[]} */ row) => {
      const element = createElement("div");
      element.append(...row.map((place) => this.#boxes[place]));
      return element;
    };
    const rows = rowsOf(graph, before.filter((place) => !isAtCut(place))).map(rowOf);
    if (pastCut.length > 0) {
      const cut = createElement("p", "cut");
      cut.id = "cut";
      rows.push(rowOf(before.filter(isAtCut)), cut, ...rowsOf(graph, pastCut).map(rowOf));
    }
    const arrows = document.createElementNS(byId("board", SVGSVGElement).namespaceURI, "svg");
    this.#element.replaceChildren(arrows, ...rows);
    this.#boxes.at(-1)?.classList.add("conflict");
    this.#drawArrows();
    const view = this.#element.parentElement;
    const uip = this.#boxes.find((box) => box.classList.contains("uip"));
    if (view) view.scrollTop = (uip?.offsetTop ?? 0) - view.clientHeight / 3;
  }

  /** @param {GraphNode} node @param {boolean} isDropped */
  #boxOf(node, isDropped) {
    const box = createElement("span");
    setFacts(box, node.text);
    box.title = node.text + (node.detail ?? "");
    box.dataset.level = String(node.level);
    box.dataset.detail = node.detail ?? "";
    const { isDecision, isUip, isInClause } = node;
    const looks = { decision: isDecision, uip: isUip, "in-clause": isInClause, dropped: isDropped };
    for (const [look, has] of Object.entries(looks)) box.classList.toggle(look, has === true);
    this.pointing.add(box, node);
    return box;
  }

  #drawArrows() {
    const svg = this.#element.querySelector("svg");
    if (!svg || !this.#graph) return;
    const boxes = this.#boxes.map(({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) =>
      ({ x: offsetLeft + offsetWidth / 2, top: offsetTop, bottom: offsetTop + offsetHeight }));
    svg.replaceChildren();
    this.#graph.forEach(({ from }, place) => {
      for (const cause of from) {
        const [one, other] = [boxes[cause], boxes[place]];
        const x = other.x + Math.max(-14, Math.min((one.x - other.x) / 6, 14));
        // An arrow that passes other rows bows out, so that it does not seem to end in one.
        const bow = other.top - one.bottom > 50 ? Math.sign(one.x - x || 1) * 45 : 0;
        const middle = `${(one.x + x) / 2 + bow} ${(one.bottom + other.top) / 2}`;
        const ends = { "data-from": cause, "data-to": place };
        addSvg(svg, "path", { d: `M${one.x} ${one.bottom}Q${middle} ${x} ${other.top}`, ...ends });
      }
    });
  }
}
