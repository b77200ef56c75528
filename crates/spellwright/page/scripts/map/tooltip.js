// The details of the tile under the pointer or the cursor.

import { byId, fill, h } from "../dom.js";
import { titled } from "../widgets.js";

/** @import { Board } from "../board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Overlay } from "./overlays.js" */

const MOST_UNITS = 5;
const GAP = 8;

/**
 * @param {Board} board
 * @param {Overlay | undefined} overlay
 * @param {Camera} camera
 * @param {Pos | null} at
 */
export function showTooltip(board, overlay, camera, at) {
  const tooltip = byId("tooltip");
  tooltip.hidden = at === null;
  if (at === null) return;
  fill("tooltip", describeTile(board, at), units(board, board.stack(at)), overlay?.tell?.(at));

  const [left, top] = camera.corner(at);
  const right = left + camera.size + GAP;
  const fitsRight = right + tooltip.offsetWidth < camera.width;
  tooltip.style.left = `${Math.max(0, fitsRight ? right : left - GAP - tooltip.offsetWidth)}px`;
  tooltip.style.top = `${Math.max(GAP, Math.min(top, camera.height - tooltip.offsetHeight - GAP))}px`;
}

/**
 * @param {Board} board
 * @param {Pos} at
 */
export function describeTile(board, at) {
  const { name, marks, route } = board.ground(at);
  const [owner, city] = [board.owner(at), board.cities.get(String(at))];
  const features = [name, ...marks.map((mark) => mark.name), route].filter(Boolean);
  return [
    h("div", {}, h("strong", {}, `${at} `), features.join(", ")),
    owner !== null && h("small", {}, `Land of ${board.ownerName(owner)}`),
    city && h("div", {}, h("strong", {}, city.name), `, size ${city.population}`),
    city && city.buildings.length > 0 && h("small", {}, city.buildings.join(", ")),
  ];
}

/**
 * @param {Board} board
 * @param {Unit[]} stack
 */
function units(board, stack) {
  const line = (/** @type {Unit} */ unit) => {
    const facts = [unit.damage > 0 && `${unit.damage} damage`, ...unit.promotions].filter(Boolean);
    return h("div.row", {}, board.marker(unit.owner), titled(unit.name, facts.join(", ")));
  };
  return [
    stack.slice(0, MOST_UNITS).map(line),
    stack.length > MOST_UNITS && h("small", {}, `and ${stack.length - MOST_UNITS} more`),
  ];
}
