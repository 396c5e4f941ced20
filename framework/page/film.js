// Pictures that follow each other. The recording has each as a change of the one before.
/* exported Film */

/**
 * @typedef {object} Change
 * @property {Picture} [whole]
 * @property {[number, string, string, string[]][]} [cells] each with its place, its text, the
 *   letters of its mark and its shape, and its candidates
 * @property {string} [strokes]
 */

/** @param {string} letters @param {number} at @param {string} letter */
function withLetter(letters, at, letter) {
  return letters.slice(0, at) + letter + letters.slice(at + 1);
}

class Film {
  /** @type {Picture | undefined} */
  #picture;
  #applied = 0;

  /** @param {Picture} first @param {Remark[]} remarks */
  constructor(first, remarks) {
    this.first = first;
    this.remarks = remarks;
  }

  /** The picture after so many remarks. The next call changes it. @param {number} count */
  after(count) {
    if (!this.#picture || count < this.#applied) {
      this.#picture = structuredClone(this.first);
      this.#applied = 0;
    }
    for (; this.#applied < count; ++this.#applied) {
      const { whole, cells = [], strokes } = this.remarks[this.#applied].change ?? {};
      if (whole) this.#picture = structuredClone(whole);
      const picture = this.#picture;
      const { puzzle } = picture;
      if (puzzle && strokes) puzzle.strokes = strokes;
      for (const [at, text, [mark, shape], candidates] of cells) {
        picture.texts[at] = text;
        picture.marks = withLetter(picture.marks, at, mark);
        (picture.candidates ??= [])[at] = candidates;
        if (puzzle) puzzle.shapes = withLetter(puzzle.shapes, at, shape);
      }
    }
    return this.#picture;
  }
}
