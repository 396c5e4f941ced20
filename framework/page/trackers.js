// The data under the grid: rows of bits, arrays, sets and lines of text.
/* global byId, createElement */
/* exported Trackers */

/** @param {Tracker} tracker */
function styleOf({ name, taken }) {
  if (taken === "") return { style: "line", title: name };
  if (/^\{.*\}$/.test(name)) return { style: "set", title: name.slice(1, -1) };
  if (/^\[.*\]$/.test(name)) return { style: "array", title: name.slice(1, -1) };
  return { style: "bits", title: name };
}

/**
 * The number in a reason that starts with the tracker's name, such as "r + c = 3 is taken". A name
 * like "r - c + 8" adds its offset.
 * @param {Tracker} tracker @param {string} reason
 */
function numberBlamed(tracker, reason) {
  const [, name, offset] = /^(.*?)(?: \+ (\d+))?$/s.exec(styleOf(tracker).title) ?? [];
  if (!reason.startsWith(name)) return NaN;
  return Number(/^ (?:= )?(-?\d+)/.exec(reason.slice(name.length))?.[1]) + Number(offset ?? 0);
}

class Trackers {
  element = byId("trackers", HTMLElement);
  #shape = "";
  /** @type {HTMLElement[][]} */
  #flags = [];

  /**
   * Points at the flags that the step changed, or at the one that rejected its choice.
   * @param {Tracker[]} trackers @param {Tracker[]} before @param {string} reason
   */
  show(trackers, before, reason) {
    const shape = trackers.map(({ name, first, taken }) => [name, first, taken.length]).join();
    if (shape !== this.#shape) this.#build(trackers);
    this.#shape = shape;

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
  #build(trackers) {
    this.element.replaceChildren();
    const longest = trackers.reduce((most, { taken }) => Math.max(most, taken.length), 0);
    this.element.classList.toggle("long", longest > 20);
    this.element.style.setProperty("--flags", String(Math.min(longest, 20)));
    this.#flags = trackers.map((tracker, row) => {
      const { first, taken } = tracker;
      const { style, title } = styleOf(tracker);
      if (style === "line") {
        if (title !== "") this.element.append(createElement("p", title));
        return [];
      }
      const flags = [...taken].map((_, index) => {
        const flag = createElement("span");
        flag.append(createElement("i", String(first + index)));
        return flag;
      });
      const list = createElement("div");
      list.className = style;
      // Words of one width share a row of numbers.
      const above = trackers[row - 1];
      list.classList.toggle("aligned", above?.first === first && trackers.every(
        (other) => other.taken.length === taken.length));
      list.append(...flags);
      this.element.append(createElement("h3", title), list);
      return flags;
    });
  }
}
