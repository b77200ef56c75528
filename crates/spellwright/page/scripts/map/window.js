// The canvas. The scene is painted off screen, and while the camera moves only that picture is
// shifted and scaled, so a frame costs the same on any map.

import { byId } from "../dom.js";
import { remember, state } from "../state.js";
import { Camera } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { Painter } from "./painter.js";
import { paintGround, paintPieces } from "./scenery.js";
import { showTooltip } from "./tooltip.js";

/** @import { Board } from "../board.js" */
/** @import { Overlay } from "./overlays.js" */

/** The picture is this much larger than the canvas, so that a drag uncovers no blur at once. */
const OVERSIZE = 1.5;
const REST_MILLISECONDS = 120;
const OPENING_TILE = 72;
const ZOOM_STEP = 1.4;
const CHOSEN = "#5b3fb5";

export class MapWindow {
  canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  camera = new Camera([0, 0, OPENING_TILE], 1, 1);
  /** @type {Board | undefined} */
  board;
  /** @type {Overlay | undefined} */
  overlay;
  /** @type {Pos | null} */
  cursor = null;
  /** The scene, and the camera that it was painted through. */
  picture = { canvas: new OffscreenCanvas(1, 1), camera: this.camera, isStale: true };
  /** The whole map at a pixel per tile, for where the picture does not reach. */
  backdrop = new OffscreenCanvas(1, 1);
  /** What was last brought into sight. */
  focus = { caster: "", tile: "" };
  frameRequest = 0;
  restTimer = 0;

  /** @param {(board: Board, tile: Pos) => void} choose */
  constructor(choose) {
    const chooseCursor = () => this.board && this.cursor && choose(this.board, this.cursor);
    listenForGestures(this.canvas, {
      drag: (pixels) => this.move(() => this.camera.pan(pixels)),
      zoom: (factor, around) => this.move((map) => this.camera.zoom(factor, map, around)),
      hover: (point) => this.pointAt(point && this.camera.tileAt(point)),
      click: (point) => {
        this.pointAt(this.camera.tileAt(point));
        chooseCursor();
      },
      step: (tiles) => this.step(tiles),
      enter: chooseCursor,
    });
    byId("zoom-in").onclick = () => this.move((map) => this.camera.zoom(ZOOM_STEP, map));
    byId("zoom-out").onclick = () => this.move((map) => this.camera.zoom(1 / ZOOM_STEP, map));
    byId("zoom-fit").onclick = () => this.move((map) => this.camera.fit(map));
    new ResizeObserver(() => this.repaint()).observe(this.canvas);
  }

  /**
   * @param {Board} board
   * @param {Overlay} [overlay]
   */
  show(board, overlay) {
    const isFirst = !this.board;
    if (board.map !== this.board?.map) this.backdrop = backdropOf(board);
    [this.board, this.overlay] = [board, overlay];
    this.measure();
    if (state.camera.length === 3 && !this.restTimer) {
      [this.camera.x, this.camera.y, this.camera.size] = state.camera;
    } else if (state.camera.length !== 3) {
      this.camera.fit(board.map);
      if (board.caster) this.camera.size = Math.max(this.camera.size, OPENING_TILE);
      if (board.caster) this.camera.centreOn(board.caster.at);
    }
    this.follow(board, isFirst);
    this.camera.keepOver(board.map);
    remember({ camera: this.camera.place });
    this.repaint();
    this.pointAt(this.cursor, true);
  }

  /**
   * Brings a caster or a tile into sight that has just been chosen, or has moved.
   * @param {Board} board
   * @param {boolean} onlyNotes A link's camera stays where the link has it.
   */
  follow(board, onlyNotes) {
    const wanted = { caster: board.caster?.at ?? [], tile: state.tile };
    for (const kind of /** @type {const} */ (["caster", "tile"])) {
      const at = /** @type {Pos} */ (wanted[kind]);
      const isNew = String(at) !== this.focus[kind] && board.contains(at);
      if (isNew && !onlyNotes && !this.camera.shows(at)) this.camera.centreOn(at);
      this.focus[kind] = String(at);
    }
  }

  /** @param {(map: GameMap) => void} change */
  move(change) {
    if (!this.board) return;
    change(this.board.map);
    this.camera.keepOver(this.board.map);
    this.pointAt(null);
    this.requestFrame();
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.restTimer = 0;
      remember({ camera: this.camera.place });
      this.repaint();
    }, REST_MILLISECONDS);
  }

  /** @param {Pos} tiles */
  step([across, up]) {
    const centre = this.camera.tileAt([this.camera.width / 2, this.camera.height / 2]);
    const [x, y] = this.cursor ?? this.board?.caster?.at ?? centre;
    const next = /** @type {Pos} */ ([x + across, y + up]);
    if (!this.board?.contains(next)) return;
    if (!this.camera.shows(next)) this.move(() => this.camera.centreOn(next));
    this.pointAt(next);
  }

  /**
   * @param {Pos | null} tile
   * @param {boolean} [hasChanged] Whether there may be something else to say of the same tile.
   */
  pointAt(tile, hasChanged = false) {
    const cursor = tile && this.board?.contains(tile) ? tile : null;
    if (!this.board || (String(cursor) === String(this.cursor) && !hasChanged)) return;
    this.cursor = cursor;
    showTooltip(this.board, this.overlay, this.camera, cursor);
    this.requestFrame();
  }

  measure() {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth > 0) [this.camera.width, this.camera.height] = [clientWidth, clientHeight];
  }

  repaint() {
    this.picture.isStale = true;
    this.requestFrame();
  }

  requestFrame() {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      if (this.board && this.canvas.clientWidth > 0) this.drawFrame(this.board);
    });
  }

  /** @param {Board} board */
  paintPicture(board) {
    this.measure();
    const { x, y, size, width, height } = this.camera;
    // An even margin keeps the picture's pixels on those of the screen.
    const [wide, high] = [width, height].map(
      (it) => it + 2 * Math.round((it * (OVERSIZE - 1)) / 2),
    );
    const camera = new Camera([x, y, size], wide, high);
    const painter = new Painter(prepare(this.picture.canvas, camera), camera, () => this.repaint());
    paintGround(painter, board);
    this.overlay?.under?.(painter);
    paintPieces(painter, board);
    this.overlay?.over?.(painter);
    Object.assign(this.picture, { camera, isStale: false });
  }

  /** @param {Board} board */
  drawFrame(board) {
    if (this.picture.isStale) this.paintPicture(board);
    const { camera } = this;
    const context = prepare(this.canvas, camera);
    const { width, height } = board.map;
    context.imageSmoothingEnabled = false;
    context.drawImage(
      this.backdrop,
      ...camera.corner([0, height - 1]),
      width * camera.size,
      height * camera.size,
    );

    const then = this.picture.camera;
    const scale = camera.size / then.size;
    const [left, top] = camera.point([then.x, then.y], 0, 1);
    const [wide, high] = [then.width * scale, then.height * scale];
    context.drawImage(this.picture.canvas, left - wide / 2, top - high / 2, wide, high);

    const painter = new Painter(context, camera, () => this.repaint());
    if (board.contains(state.tile)) painter.surround([/** @type {Pos} */ (state.tile)], CHOSEN);
    if (this.cursor) painter.surround([this.cursor], CHOSEN, [2, 2]);
  }
}

/**
 * Clears a canvas, and sizes it for a camera on this screen.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {Camera} camera
 */
function prepare(canvas, camera) {
  const [width, height] = [camera.width, camera.height].map((it) =>
    Math.round(it * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** @param {Board} board */
function backdropOf(board) {
  const { width, height } = board.map;
  const canvas = new OffscreenCanvas(width, height);
  const camera = new Camera([width / 2, height / 2, 1], width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const painter = new Painter(context, camera, () => {});
  for (const at of camera.tilesInSight(board.map)) painter.fillTile(at, board.ground(at).colour);
  return canvas;
}
