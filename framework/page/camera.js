// Which part of the tree is in view.
/* global clamp */
/* exported Camera */

const treeMargin = 0.7;

/** One direction of the view. It maps the layout's lengths to pixels. */
class Axis {
  /** The place in the layout at the view's first pixel. */
  start = 0;
  scale = 1;
  pixels = 1;

  /**
   * @param {number} length of the tree
   * @param {number} stretch the most that the tree is spread out to fill the view
   * @param {[number, number]} band the fractions of the view between which the current node stays
   */
  constructor(length, stretch, band) {
    this.length = length;
    this.stretch = stretch;
    this.band = band;
  }

  get visible() {
    return this.pixels / this.scale;
  }

  /**
   * The scale at which the whole tree just fits.
   * @param {number} rem in pixels
   */
  fit(rem) {
    return Math.max(this.pixels - 2 * treeMargin * rem, 1) / this.length;
  }

  /** @param {number} place */
  toPixel(place) {
    return (place - this.start) * this.scale;
  }

  /**
   * The start nearest to `start` that puts `place` between two fractions of the view.
   * @param {number} start @param {number} place @param {number} from @param {number} to
   */
  holding(start, place, from, to) {
    return clamp(start, place - to * this.visible, place - from * this.visible);
  }

  /**
   * The start nearest to `start` that does not lose the tree. A tree that fits is centred.
   * @param {number} start @param {number} rem
   */
  bounded(start, rem) {
    const margin = (treeMargin * rem) / this.scale;
    const spare = this.visible - this.length;
    if (spare > 1.99 * margin) return -spare / 2;
    return clamp(start, -margin, margin - spare);
  }
}

const closestZoom = 3;
const readableZoom = 0.75;
const deepTreeZoom = 0.85;

class Camera {
  /** The size of the nodes, where 1 is their natural size. */
  zoom = 1;
  rem = 16;

  /** @param {Layout} layout */
  constructor(layout) {
    this.x = new Axis(layout.width, 1.3, [0.7, 0.88]);
    this.y = new Axis(layout.height, 2, [0.5, 0.78]);
  }

  /** The zoom that shows the whole tree. */
  get widestZoom() {
    return Math.min(this.x.fit(this.rem) / this.rem, this.y.fit(this.rem) / this.rem, 1.3);
  }

  /** About the natural size: a little less where that shows more levels, or the whole tree. */
  get readingZoom() {
    if (this.widestZoom >= readableZoom) return this.widestZoom;
    const allLevels = this.y.fit(this.rem) / this.rem;
    return allLevels >= readableZoom ? Math.min(allLevels, 1) : deepTreeZoom;
  }

  /** @param {number} width @param {number} height @param {number} rem all in pixels */
  resize(width, height, rem) {
    this.x.pixels = width;
    this.y.pixels = height;
    this.rem = rem;
    this.zoomTo(this.zoom, 0, 0);
  }

  /**
   * Zooms about a pixel. An axis stops shrinking once the tree fits along it, so that a tree
   * which is a thousand times as wide as it is high still fills the view.
   * @param {number} zoom
   */
  zoomTo(zoom, x = this.x.pixels / 2, y = this.y.pixels / 2) {
    this.zoom = clamp(zoom, this.widestZoom, closestZoom);
    this.#rescale(this.x, x);
    this.#rescale(this.y, y);
  }

  /** @param {number} across @param {number} down both in pixels */
  pan(across, down) {
    this.x.start = this.x.bounded(this.x.start + across / this.x.scale, this.rem);
    this.y.start = this.y.bounded(this.y.start + down / this.y.scale, this.rem);
  }

  /**
   * Moves a share of the way to where a point of the layout is comfortably in view.
   * @param {number} x @param {number} y @param {number} share
   * @returns {boolean} whether there is further to go
   */
  approach(x, y, share) {
    const across = this.#approach(this.x, x, share);
    const down = this.#approach(this.y, y, share);
    return across || down;
  }

  /** @param {Axis} axis @param {number} pixel */
  #rescale(axis, pixel) {
    const place = axis.start + pixel / axis.scale;
    const filling = Math.min(axis.fit(this.rem), axis.stretch * this.rem);
    axis.scale = Math.max(this.zoom * this.rem, filling);
    axis.start = axis.bounded(place - pixel / axis.scale, this.rem);
  }

  /** @param {Axis} axis @param {number} place @param {number} share */
  #approach(axis, place, share) {
    const goal = axis.bounded(axis.holding(axis.start, place, ...axis.band), this.rem);
    const isThere = Math.abs(goal - axis.start) * axis.scale < 0.5;
    const eased = isThere ? goal : axis.start + (goal - axis.start) * share;
    // At speed the easing would fall behind, and the point would leave the view.
    axis.start = axis.bounded(axis.holding(eased, place, 0.1, 0.95), this.rem);
    return !isThere;
  }
}
