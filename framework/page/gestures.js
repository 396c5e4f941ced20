// Reads a mouse, a wheel and fingers as panning, zooming, tapping and hovering.
/* exported watchGestures */

/**
 * @typedef {object} GestureHandlers
 * @property {(across: number, down: number) => void} pan moves the view by so many pixels
 * @property {(factor: number, about: Point) => void} zoom
 * @property {(point: Point) => void} tap
 * @property {(point: Point) => void} hover
 */

// A hand shakes a little even when it means to tap.
const tapTolerance = 6;

/** @param {HTMLElement} element @param {GestureHandlers} handlers */
function watchGestures(element, { pan, zoom, tap, hover }) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let isTap = false;
  /** @param {MouseEvent} event */
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  /** @param {Point} one @param {Point} other */
  const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    isTap = pressed.size === 1;
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) {
      hover(to);
      return;
    }
    if (isTap && distance(from, to) < tapTolerance) return;
    isTap = false;
    const other = [...pressed.values()].find((point) => point !== from);
    pressed.set(event.pointerId, to);
    if (other) zoom(distance(to, other) / Math.max(distance(from, other), 1), other);
    else pan(from.x - to.x, from.y - to.y);
  });

  element.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && isTap) tap(pointOf(event));
  });
  element.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));

  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX * unit, 0);
    else zoom(2 ** ((-event.deltaY * unit) / 250), pointOf(event));
  }, { passive: false });
}
