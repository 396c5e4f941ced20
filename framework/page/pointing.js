// The line or the fact that the reader points at, with the mouse, a finger or the keys.
/* exported Pointing */

class Pointing {
  /** @type {WeakMap<Element, {remark: Remark, pick?: () => void}>} */
  #targets = new WeakMap();
  /** @type {Element | undefined} */
  #current;
  #mouseAt = "";

  /** @param {(remark?: Remark) => void} onPoint */
  constructor(onPoint) {
    this.onPoint = onPoint;
    addEventListener("pointermove", ({ pointerType, clientX, clientY, target }) => {
      // A mouse at rest does not point at the lines that a step puts under it.
      const at = `${clientX} ${clientY}`;
      if (pointerType !== "touch" && at !== this.#mouseAt) this.#pointAt(this.#lineOf(target));
      this.#mouseAt = at;
    });
    addEventListener("click", ({ target }) => {
      const line = this.#lineOf(target);
      if (!line) return;
      this.#pointAt(line);
      this.pick();
    });
  }

  /** @param {Element} element @param {Remark} remark @param {() => void} [pick] for a click */
  add(element, remark, pick) {
    element.classList.add("pointable");
    this.#targets.set(element, { remark, pick });
  }

  /** Points at the next line, or the one before. @param {1 | -1} way */
  move(way) {
    const lines = [...document.querySelectorAll(".pointable")]
      .filter((line) => line.clientWidth > 0);
    const at = lines.findIndex((line) => line === this.#current);
    const next = at < 0 ? lines.at(Math.min(way, 0)) : lines[at + way];
    this.#pointAt(next);
    next?.classList.add("by-key");
    next?.scrollIntoView({ block: "nearest" });
  }

  pick() {
    if (this.#current) this.#targets.get(this.#current)?.pick?.();
  }

  /** For a new step, which brings its own marks. */
  forget() {
    this.#current?.classList.remove("pointed", "by-key");
    this.#current = undefined;
  }

  /** @param {EventTarget | null} target */
  #lineOf(target) {
    return (target instanceof Element && target.closest(".pointable")) || undefined;
  }

  /** @param {Element | undefined} line */
  #pointAt(line) {
    if (line === this.#current) return;
    this.forget();
    this.#current = line;
    line?.classList.add("pointed");
    this.onPoint(line && this.#targets.get(line)?.remark);
  }
}
