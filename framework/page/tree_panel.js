// Keeps the view of the tree up to date: it follows the search unless the user looks elsewhere.
/* global Camera, Layout, Overview, Pen, Scene, byId, watchGestures */
/* exported TreePanel */

const easingMilliseconds = 90;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

class TreePanel {
  #pen = new Pen(byId("tree", HTMLCanvasElement));
  #following = true;
  /** The zoom that a resize keeps. @type {"readingZoom" | "widestZoom" | "zoom"} */
  #framing = "readingZoom";
  /** The right edge of the tree, which eases after that of the step. */
  #frontier = 0;
  #frameRequested = false;
  #lastFrame = -Infinity;

  /** @param {Replay} replay @param {(node: number) => void} onPick */
  constructor(replay, onPick) {
    this.step = replay.steps[0];
    this.layout = new Layout(replay);
    this.camera = new Camera(this.layout);
    this.scene = new Scene(replay, this.layout, this.camera, this.#pen);
    this.overview = new Overview(replay, this.layout, onPick);

    const { canvas } = this.#pen;
    watchGestures(canvas, {
      pan: (across, down) => this.pan(across, down),
      zoom: (factor, about) => this.zoom(factor, about),
      tap: (point) => {
        const node = this.scene.nodeAt(point);
        if (node !== undefined) onPick(node);
      },
      hover: (point) => {
        const node = this.scene.nodeAt(point);
        canvas.style.cursor = node === undefined ? "" : "pointer";
        canvas.title = node === undefined ? "" : replay.nodes[node].choice.text;
      },
    });
    new ResizeObserver(() => this.#reset()).observe(canvas);
    addEventListener("themechange", () => this.#reset());
  }

  /** @param {Step} step @param {boolean} reveal whether to come back to it after a pan */
  show(step, reveal) {
    this.step = step;
    if (reveal) this.#follow(true);
    this.#requestFrame();
  }

  /** @param {number} across @param {number} down both in pixels */
  pan(across, down) {
    this.#follow(false);
    this.camera.pan(across, down);
    this.#requestFrame();
  }

  /** @param {number} factor @param {Point} [about] a pixel that should stay where it is */
  zoom(factor, about) {
    if (about) this.#follow(false);
    this.#framing = "zoom";
    this.camera.zoomTo(this.camera.zoom * factor, about?.x, about?.y);
    this.#requestFrame();
  }

  /** @param {"readingZoom" | "widestZoom"} framing */
  frame(framing) {
    this.#framing = framing;
    byId("tree-panel", HTMLElement).classList.toggle("whole", framing === "widestZoom");
    this.#follow(true);
    this.camera.zoomTo(this.camera[framing]);
    this.#requestFrame();
  }

  /** @param {boolean} follows */
  #follow(follows) {
    this.#following = follows;
    byId("tree-panel", HTMLElement).classList.toggle("astray", !follows);
  }

  #reset() {
    const pen = this.#pen;
    pen.reset();
    this.camera.resize(pen.width, pen.height, pen.rem);
    this.camera.zoomTo(this.camera[this.#framing]);
    this.overview.reset();
    for (const canvas of byId("legend", HTMLElement).querySelectorAll("canvas")) {
      const sample = new Pen(canvas);
      const look = /** @type {Look} */ (canvas.dataset.look);
      sample.reset();
      const size = (look === "rejected" ? 1 : 0.6) * sample.rem;
      sample.node(look, { x: sample.width / 2, y: sample.height / 2 }, size);
    }
    this.#advance(1);
    this.#draw();
  }

  #requestFrame() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame((now) => {
      this.#frameRequested = false;
      const elapsed = Math.min(now - this.#lastFrame, 34);
      this.#lastFrame = now;
      const share = reducedMotion.matches ? 1 : 1 - Math.exp(-elapsed / easingMilliseconds);
      if (this.#advance(share)) this.#requestFrame();
      this.#draw();
    });
  }

  /** @param {number} share of the way to go @returns {boolean} whether there is further to go */
  #advance(share) {
    const goal = this.layout.frontier(this.step);
    const gap = Math.abs(goal - this.#frontier);
    // A step's growth is eased; a jump is not, as the way there would mean nothing.
    const isGrowing = gap > 0.02 && gap < 10;
    this.#frontier += (goal - this.#frontier) * (isGrowing ? share : 1);
    const y = this.layout.y(this.step.node);
    return (this.#following && this.camera.approach(goal, y, share)) || isGrowing;
  }

  #draw() {
    this.scene.draw(this.step, this.#frontier);
    this.overview.draw(this.camera, this.#frontier, this.step.node);
  }
}
