// The current step, and the clock that advances it.
/* global clamp */
/* exported Player */

class Player {
  index = 0;
  stepsPerSecond = () => 2;
  #frame = 0;

  /**
   * @param {{steps: {kind: string}[], landmarks: number[]}} page with the steps to jump to
   * @param {() => void} onChange
   */
  constructor(page, onChange) {
    this.page = page;
    this.lastIndex = page.steps.length - 1;
    this.onChange = onChange;
  }

  get isPlaying() {
    return this.#frame !== 0;
  }

  get nextSolution() {
    return this.page.landmarks.find((index) => index > this.index);
  }

  get previousSolution() {
    return this.page.landmarks.findLast((index) => index < this.index);
  }

  /** Goes to the nearest step that is no deduction by a rule. @param {1 | -1} way */
  skipDeductions(way) {
    let index = this.index + way;
    while (this.page.steps[index]?.kind === "deduce") index += way;
    this.goTo(index);
  }

  /** Pauses at a step. @param {number | undefined} index where undefined stays put */
  goTo(index) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.index = clamp(index ?? this.index, 0, this.lastIndex);
    this.onChange();
  }

  togglePlaying() {
    if (this.isPlaying) {
      this.goTo(this.index);
      return;
    }
    this.goTo(this.index === this.lastIndex ? 0 : this.index);
    this.#playFrom(performance.now(), 0);
    this.onChange();
  }

  /**
   * A frame may take many steps, or a fraction of one, which is carried over to the next.
   * @param {number} then @param {number} fraction
   */
  #playFrom(then, fraction) {
    this.#frame = requestAnimationFrame((now) => {
      // A hidden tab gets no frames; it should not leap ahead when it is shown again.
      const due = fraction + (clamp(now - then, 0, 250) / 1000) * this.stepsPerSecond();
      this.index = Math.min(this.index + Math.floor(due), this.lastIndex);
      if (this.index === this.lastIndex) this.#frame = 0;
      else this.#playFrom(now, due % 1);
      if (due >= 1) this.onChange();
    });
  }
}
