// Turns the pointer, the wheel and the arrow keys into what they mean for a map.

/**
 * Points are in pixels of the canvas.
 * @typedef {object} Gestures
 * @property {(pixels: Pos) => void} drag
 * @property {(factor: number, around: Pos) => void} zoom
 * @property {(point: Pos | null) => void} hover
 * @property {(point: Pos) => void} click
 * @property {(tiles: Pos) => void} step
 * @property {() => void} enter
 */

/** A hand that clicks moves a little. */
const DRAG_FROM = 4;
const LONG_STEP = 5;
const PIXELS_PER_LINE = 30;
/** @type {Record<string, Pos | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {HTMLElement} canvas
 * @param {Gestures} on
 */
export function listenForGestures(canvas, on) {
  const pointOf = (/** @type {MouseEvent} */ event) =>
    /** @type {Pos} */ ([event.offsetX, event.offsetY]);
  /** @type {{ last: Pos, isDrag: boolean } | null} */
  let press = null;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    press = { last: pointOf(event), isDrag: false };
  };
  canvas.onpointermove = (event) => {
    if (!press) return on.hover(pointOf(event));
    const [across, down] = [event.offsetX - press.last[0], event.offsetY - press.last[1]];
    if (!press.isDrag && Math.hypot(across, down) < DRAG_FROM) return;
    press = { last: pointOf(event), isDrag: true };
    on.drag([across, down]);
  };
  canvas.onpointerup = (event) => {
    if (press && !press.isDrag) on.click(pointOf(event));
    press = null;
  };
  canvas.onpointercancel = () => (press = null);
  canvas.onpointerleave = canvas.onblur = () => on.hover(null);
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels =
        event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
      on.zoom(Math.exp(-pixels / 500), pointOf(event));
    },
    { passive: false },
  );
  canvas.onkeydown = (event) => {
    const [arrow, length] = [ARROWS[event.key], event.shiftKey ? LONG_STEP : 1];
    if (arrow) on.step([arrow[0] * length, arrow[1] * length]);
    else if (event.key === "Enter" || event.key === " ") on.enter();
    else return;
    event.preventDefault();
  };
}
