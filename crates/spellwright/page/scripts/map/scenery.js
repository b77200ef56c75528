// Draws a board: what lies flat, and the cities and units that stand on it.

import { DETAILS_FROM, INK, SYMBOLS_FROM } from "./painter.js";

/** @import { Board } from "../board.js" */
/** @import { Painter } from "./painter.js" */

export const RIVER = "#3d8fd1";
export const ROUTE = "#7a6440";

const NAMES_FROM = 16;
const CORNER_MARKS_FROM = 24;
/** The centre and the size of each kind of mark, in shares of a tile. */
const PLACES = {
  relief: [0.5, 0.52, 0.84],
  feature: [0.5, 0.46, 0.54],
  improvement: [0.19, 0.81, 0.26],
  bonus: [0.81, 0.82, 0.23],
};
/** @type {Pos[]} */
const HALF_OF_THE_NEIGHBOURS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];

/**
 * @param {Painter} painter
 * @param {Board} board
 */
export function paintGround(painter, board) {
  const tiles = painter.camera.tilesInSight(board.map);
  for (const at of tiles) painter.fillTile(at, board.ground(at).colour);
  if (painter.size >= CORNER_MARKS_FROM) {
    painter.stroke(
      painter.outline(tiles, () => false),
      "#1d27331a",
      1,
    );
  }
  if (painter.size >= SYMBOLS_FROM) paintRoutes(painter, board, tiles);
  paintRivers(painter, board);
  for (const at of tiles) paintMarks(painter, board.ground(at), at);
  paintBorders(painter, board, tiles);
}

/**
 * @param {Painter} painter
 * @param {Ground} ground
 * @param {Pos} at
 */
function paintMarks(painter, ground, at) {
  for (const { layer, symbol, colour } of ground.marks) {
    const isInCorner = layer === "improvement" || layer === "bonus";
    if (isInCorner && painter.size < CORNER_MARKS_FROM) continue;
    const [across, down, size] = PLACES[layer];
    const share = painter.size < SYMBOLS_FROM ? 0.95 : size;
    painter.symbol(symbol, colour, painter.camera.point(at, across, down), share * painter.size);
  }
}

/**
 * @param {Painter} painter
 * @param {Board} board
 * @param {Pos[]} tiles
 */
function paintRoutes(painter, board, tiles) {
  const hasRoute = (/** @type {Pos} */ at) => board.contains(at) && board.ground(at).route !== null;
  const path = new Path2D();
  for (const [x, y] of tiles.filter(hasRoute)) {
    for (const [across, up] of HALF_OF_THE_NEIGHBOURS) {
      const isShortcut =
        across !== 0 && up !== 0 && (hasRoute([x + across, y]) || hasRoute([x, y + up]));
      if (isShortcut || !hasRoute([x + across, y + up])) continue;
      path.moveTo(...painter.camera.point([x, y]));
      path.lineTo(...painter.camera.point([x + across, y + up]));
    }
  }
  painter.stroke(path, `${ROUTE}70`, Math.max(painter.size / 34, 0.8));
}

/**
 * @param {Painter} painter
 * @param {Board} board
 */
function paintRivers(painter, board) {
  const path = new Path2D();
  for (const { at, side } of board.map.rivers) {
    path.moveTo(
      ...(side === "south" ? painter.camera.point(at, 0, 1) : painter.camera.point(at, 1, 0)),
    );
    path.lineTo(...painter.camera.point(at, 1, 1));
  }
  painter.stroke(path, RIVER, Math.max(painter.size * 0.08, 1));
}

/**
 * @param {Painter} painter
 * @param {Board} board
 * @param {Pos[]} tiles
 */
function paintBorders(painter, board, tiles) {
  const width = Math.max(1.2, Math.min(painter.size / 22, 3));
  for (const [owner, land] of Map.groupBy(tiles, (at) => board.owner(at))) {
    if (owner === null) continue;
    const { colour, casing, dashes } = board.look(owner);
    const path = painter.outline(land, (at) => board.owner(at) === owner, width / painter.size);
    painter.stroke(path, casing, width * 1.5, []);
    painter.stroke(path, colour, width, dashes ?? []);
  }
}

/**
 * @param {Painter} painter
 * @param {Board} board
 */
export function paintPieces(painter, board) {
  const { camera, size } = painter;
  const cities = board.map.cities.filter((city) => camera.shows(city.at));
  for (const { at, owner } of cities) {
    const across = size >= DETAILS_FROM ? size * 0.52 : Math.max(size * 0.95, 11);
    painter.symbol("city", board.look(owner).colour, camera.point(at, 0.52, 0.52), across);
  }
  for (const stack of board.stacks.values()) {
    if (camera.shows(stack[0].at)) paintStack(painter, board, stack);
  }
  for (const city of size >= NAMES_FROM ? cities : []) {
    const name = city.name.length > 22 ? `${city.name.slice(0, 21)}…` : city.name;
    const centre = camera.point(city.at, 0.5, size >= DETAILS_FROM ? 0.94 : 1.3);
    painter.plate(centre, [painter.measure(name, 11) + 10, 16], "#ffffffe6", "#1d273366");
    painter.text(name, centre, 11, INK);
  }
}

/**
 * Markers run down the left of a tile, which leaves the right for badges.
 * @param {Painter} painter
 * @param {Board} board
 * @param {Unit[]} stack
 */
function paintStack(painter, board, stack) {
  const { camera, size } = painter;
  const [{ at }] = stack;
  const hasCaster = stack.some((unit) => unit === board.caster);
  const others = stack.filter((unit) => unit !== board.caster);
  const sides = [...Map.groupBy(others, (unit) => board.standing(unit.owner))];
  if (size >= DETAILS_FROM) {
    const pitch = Math.min(0.9 / (sides.length + Number(hasCaster)), 0.36);
    sides.forEach(([standing, units], slot) => {
      const centre = camera.point(at, 0.22, 0.22 + pitch * (slot + Number(hasCaster)));
      const { colour, ink } = board.map.standings[standing];
      painter.symbol(standing, colour, centre, size * 0.36);
      painter.text(String(Math.min(units.length, 99)), centre, size * 0.19, ink);
    });
  } else if (!hasCaster) {
    const place = board.cities.has(String(at)) ? 0.1 : 0.5;
    const [[standing]] = sides;
    painter.symbol(
      standing,
      board.map.standings[standing].colour,
      camera.point(at, place, place),
      Math.max(size * 0.5, 6),
    );
  }
  if (hasCaster) {
    const centre = size >= DETAILS_FROM ? camera.point(at, 0.24, 0.23) : camera.point(at);
    painter.symbol("caster", INK, centre, Math.max(size * 0.46, 20));
  }
}
