// All that the model says of the current node: what was forced, and the reasons for a dead end.
/* global byId, createElement, formatNumber */
/* exported RemarksPanel */

const mostRemarks = 300;

class RemarksPanel {
  #list = byId("remarks", HTMLElement);
  #shown = -1;

  /** @param {Replay} replay @param {(remark?: Remark) => void} onPoint */
  constructor(replay, onPoint) {
    this.nodes = replay.nodes;
    this.onPoint = onPoint;
    const isUsed = replay.deduces || replay.nodes.some(({ failure }) => failure.length > 1);
    byId("remarks-panel", HTMLElement).hidden = !isUsed;
    document.body.classList.toggle("with-remarks", isUsed);
    const isLong = replay.nodes.some(({ forced, failure }) =>
      [forced, failure].some((list) => list.filter(({ text }) => text.length > 20).length > 4));
    document.body.classList.toggle("long-remarks", isLong);
    this.#list.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") onPoint();
    });
  }

  /** @param {Step} step */
  show({ at }) {
    if (at === this.#shown) return;
    this.#shown = at;
    const { forced, failure } = this.nodes[at];
    // The reasons come first, since they matter most and the list may not fit.
    const parts = [
      ...this.#part("Why it fails", "failure", failure),
      ...this.#part("What follows", "forced", forced),
    ];
    this.#list.replaceChildren(...parts.length > 0 ? parts : [createElement("h2", "No remarks")]);
    this.#list.scrollTop = 0;
  }

  /** @param {string} heading @param {string} id @param {Remark[]} remarks */
  #part(heading, id, remarks) {
    if (remarks.length === 0) return [];
    const list = createElement("ol");
    list.id = id;
    for (const remark of remarks.slice(0, mostRemarks)) {
      const item = list.appendChild(createElement("li", remark.text));
      item.addEventListener("pointerenter", () => this.onPoint(remark));
    }
    const rest = remarks.length - mostRemarks;
    if (rest > 0) list.append(createElement("li", `and ${formatNumber(rest)} more, in --trace`));
    return [createElement("h2", heading), list];
  }
}
