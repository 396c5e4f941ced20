// The data under the grid: rows of bits, arrays, sets and lines of text.
/* global byId, createElement */
/* exported Trackers */

class Trackers {
  element = byId("trackers", HTMLElement);
  #shape = "";
  /** @type {HTMLElement[][]} */
  #flags = [];

  /**
   * Points at the flags that the step changed, or at the one that rejected its choice.
   * @param {Tracker[]} trackers @param {Tracker[]} before @param {number[]} [blamed]
   */
  show(trackers, before, blamed = []) {
    const shape = trackers.map(({ name, first, taken, style }) =>
      [name, first, taken.length, style]).join();
    if (shape !== this.#shape) this.#build(trackers);
    this.#shape = shape;

    trackers.forEach((tracker, row) => {
      const place = blamed[0] === row ? blamed[1] + (tracker.offset ?? 0) - tracker.first : -1;
      this.#flags[row].forEach((flag, index) => {
        const changed = tracker.taken[index] !== before[row]?.taken[index];
        flag.classList.toggle("taken", tracker.taken[index] === "1");
        flag.classList.toggle("pointed", changed || index === place);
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
      const { name: title, first, taken, style = "bits" } = tracker;
      if (taken === "") {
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
