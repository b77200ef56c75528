// Draws symbols, labels and outlines through a camera.

import { symbolAddress } from "../widgets.js";

/** @import { Camera } from "./camera.js" */

export const INK = "#1d2733";
/** From these sizes of a tile on, it has room for symbols, and for numbers too. */
export const SYMBOLS_FROM = 11;
export const DETAILS_FROM = 40;

/** A symbol fills 20 of the 24 units of its image. */
const IMAGE_MARGIN = 24 / 20;
const MOST_SPRITES = 400;
/** @type {{ beyond: Pos, from: Pos, to: Pos }[]} */
const SIDES = [
  { beyond: [0, 1], from: [0, 0], to: [1, 0] },
  { beyond: [1, 0], from: [1, 0], to: [1, 1] },
  { beyond: [0, -1], from: [0, 1], to: [1, 1] },
  { beyond: [-1, 0], from: [0, 0], to: [0, 1] },
];

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();
/** @type {Map<string, OffscreenCanvas>} */
const sprites = new Map();

export class Painter {
  /**
   * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {() => void} paintAgain Called when a symbol that was missing has arrived.
   */
  constructor(context, camera, paintAgain) {
    this.context = context;
    this.camera = camera;
    this.size = camera.size;
    this.paintAgain = paintAgain;
  }

  /**
   * Whole pixels leave no seams between tiles.
   * @param {Pos} at
   * @param {string} colour
   */
  fillTile(at, colour) {
    const [left, top] = this.camera.corner(at).map(Math.round);
    const [right, bottom] = this.camera.point(at, 1, 1).map(Math.round);
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, right - left, bottom - top);
  }

  /**
   * @param {string} name
   * @param {string} colour
   * @param {Pos} centre
   * @param {number} size
   */
  symbol(name, colour, [x, y], size) {
    const side = size * IMAGE_MARGIN;
    const sprite = this.sprite(symbolAddress(name, colour), Math.ceil(side * devicePixelRatio));
    if (sprite) this.context.drawImage(sprite, x - side / 2, y - side / 2, side, side);
  }

  /**
   * Drawing an SVG is slow, and copying pixels is not.
   * @param {string} address
   * @param {number} pixels
   */
  sprite(address, pixels) {
    const key = `${address}@${pixels}`;
    if (!images.has(address)) {
      images.set(address, Object.assign(new Image(), { src: address, onload: this.paintAgain }));
    }
    const image = images.get(address);
    if (!sprites.has(key) && image?.complete && image.naturalWidth > 0) {
      if (sprites.size > MOST_SPRITES) sprites.clear();
      const sprite = new OffscreenCanvas(pixels, pixels);
      sprite.getContext("2d")?.drawImage(image, 0, 0, pixels, pixels);
      sprites.set(key, sprite);
    }
    return sprites.get(key);
  }

  /**
   * @param {string} text
   * @param {Pos} centre
   * @param {number} size
   * @param {string} colour
   */
  text(text, [x, y], size, colour) {
    this.measure(text, size);
    Object.assign(this.context, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    this.context.fillText(text, x, y + size * 0.06);
  }

  /**
   * @param {string} text
   * @param {number} size
   */
  measure(text, size) {
    this.context.font = `600 ${size}px "Segoe UI", -apple-system, Roboto, system-ui, sans-serif`;
    return this.context.measureText(text).width;
  }

  /**
   * @param {Pos} centre
   * @param {Pos} size
   * @param {string} colour
   * @param {string} edge
   */
  plate([x, y], [width, height], colour, edge) {
    const path = new Path2D();
    path.roundRect(x - width / 2, y - height / 2, width, height, 4);
    this.context.fillStyle = colour;
    this.context.fill(path);
    this.stroke(path, edge, 1);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   * @param {number[] | null} [dashes] In widths of the line.
   */
  stroke(path, colour, width, dashes) {
    Object.assign(this.context, {
      strokeStyle: colour,
      lineWidth: width,
      lineJoin: "round",
      lineCap: dashes ? "butt" : "square",
    });
    this.context.setLineDash((dashes ?? []).map((it) => it * width));
    this.context.stroke(path);
  }

  /**
   * The sides of some tiles that face out of their region.
   * @param {Pos[]} tiles
   * @param {(at: Pos) => boolean} isInside
   * @param {number} [inset] In shares of a tile.
   */
  outline(tiles, isInside, inset = 0) {
    const path = new Path2D();
    for (const at of tiles) {
      for (const { beyond, from, to } of SIDES) {
        if (isInside([at[0] + beyond[0], at[1] + beyond[1]])) continue;
        const [across, down] = [-beyond[0] * inset, beyond[1] * inset];
        path.moveTo(...this.camera.point(at, from[0] + across, from[1] + down));
        path.lineTo(...this.camera.point(at, to[0] + across, to[1] + down));
      }
    }
    return path;
  }

  /**
   * An outline that shows on light ground and on dark.
   * @param {Pos[]} tiles
   * @param {string} [colour]
   * @param {number[]} [dashes]
   */
  surround(tiles, colour = INK, dashes) {
    const inside = new Set(tiles.map(String));
    const path = this.outline(tiles, (at) => inside.has(String(at)));
    const width = Math.max(1.2, Math.min(this.size / 22, 3));
    this.stroke(path, "#ffffff", width + 2);
    this.stroke(path, colour, width, dashes);
  }
}
