// Lists of what a model says: what was forced, and the reasons for a dead end.
/* global byId, createElement, formatNumber, setFacts */
/* exported RemarksPanel */

/**
 * @typedef {object} Part
 * @property {string} heading
 * @property {string} id
 * @property {Remark[]} remarks
 * @property {(place: number) => (() => void) | undefined} [pickOf] what a click on a line does
 */

/** More lines than these at once would slow every step. */
const linesAtOnce = 300;

class RemarksPanel {
  #list = byId("remarks", HTMLElement);
  /** @type {unknown} */
  #shown;

  /** @param {Pointing} pointing */
  constructor(pointing) {
    this.pointing = pointing;
  }

  /**
   * @param {unknown} key which differs wherever the parts do @param {() => Part[]} makeParts
   * @param {number} current the place of the step's own line in the last part
   */
  show(key, makeParts, current = -1) {
    const first = Math.max(0, current - (current % linesAtOnce));
    if (`${key} ${first}` !== this.#shown) {
      this.#shown = `${key} ${first}`;
      const parts = makeParts().flatMap((part, at, all) =>
        this.#part(part, at === all.length - 1 ? first : 0));
      this.#list.replaceChildren(...parts.length > 0 ? parts : [createElement("h2", "No remarks")]);
      this.#list.scrollTop = 0;
    }
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.#list.querySelector(`ol:last-of-type [value="${current + 1}"]`);
    if (!line) return;
    line.setAttribute("aria-current", "step");
    const [own, all] = [line.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    if (own.top >= all.top && own.bottom <= all.bottom) return;
    this.#list.scrollTop += own.top - all.top - all.height / 4;
  }

  /** @param {Part} part @param {number} first the place of the first line to show */
  #part(part, first) {
    const { length } = part.remarks;
    if (length === 0) return [];
    const list = createElement("ol");
    list.id = part.id;
    // The last line, which may be the contradiction, is always there.
    const end = Math.min(first + linesAtOnce, length - 1);
    list.append(...this.#more(part, 0, first), ...this.#lines(part, first, end));
    list.append(...this.#more(part, end, length - 1), ...this.#lines(part, length - 1, length));
    return [createElement("h2", part.heading), list];
  }

  /** @param {Part} part @param {number} from @param {number} to */
  #lines({ remarks, pickOf }, from, to) {
    return remarks.slice(from, to).map((remark, at) => {
      const line = createElement("li");
      setFacts(line, remark.text);
      line.setAttribute("value", String(from + at + 1));
      if (remark.detail) line.dataset.detail = remark.detail;
      this.pointing.add(line, remark, pickOf?.(from + at));
      return line;
    });
  }

  /** A line that makes way for these. @param {Part} part @param {number} from @param {number} to */
  #more(part, from, to) {
    if (from >= to) return [];
    const line = createElement("li", `Show ${formatNumber(to - from)} more`);
    line.className = "more";
    const end = Math.min(from + 10 * linesAtOnce, to);
    this.pointing.add(line, { text: "", cells: [] }, () =>
      line.replaceWith(...this.#lines(part, from, end), ...this.#more(part, end, to)));
    return [line];
  }
}
