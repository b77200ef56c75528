// What the panels paint on the map.

import { h } from "../dom.js";
import { signed } from "../widgets.js";
import { key, lineKey } from "./legend.js";
import { DETAILS_FROM, INK } from "./painter.js";

/** @import { Board } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Painter } from "./painter.js" */

/**
 * @typedef {object} Overlay
 * @property {(painter: Painter) => void} [under] Paints between the ground and the pieces.
 * @property {(painter: Painter) => void} [over]
 * @property {(at: Pos) => Child} [tell] Adds to a tile's tooltip.
 * @property {Child} legend
 */

const VEIL = "#fbfaf773";
const CHANGE = "#7443b0";
/** Purple and orange stay apart in every kind of colour blindness. */
const GAIN = [74, 20, 134];
const LOSS = [204, 76, 2];

/**
 * @param {Board} board
 * @param {Preview} preview
 * @param {(at: Pos) => Child} tell
 * @returns {Overlay}
 */
export function previewOverlay(board, { area, tiles }, tell) {
  const lit = new Set([...area, ...tiles.map((it) => it.at), board.caster?.at].map(String));
  const kinds = new Map(tiles.flatMap((it) => it.badges).map((badge) => [badge.meaning, badge]));
  return {
    under(painter) {
      for (const at of area.length > 1 ? painter.camera.tilesInSight(board.map) : []) {
        if (!lit.has(String(at))) painter.fillTile(at, VEIL);
      }
      for (const { at, badges } of tiles) {
        painter.fillTile(at, badges[0].colour + (painter.size >= DETAILS_FROM ? "26" : "99"));
      }
      painter.surround(area);
    },
    over(painter) {
      for (const { at, badges } of painter.size >= DETAILS_FROM ? tiles : []) {
        if (painter.camera.shows(at))
          badges.forEach((badge, slot) => paintBadge(painter, at, badge, slot));
      }
    },
    tell,
    legend: [
      area.length > 0 && lineKey(INK, "Area"),
      [...kinds.values()].map((it) => key(it.colour, it.meaning, it.symbol)),
    ],
  };
}

/**
 * @param {Painter} painter
 * @param {Pos} at
 * @param {Badge} badge
 * @param {number} slot
 */
function paintBadge(painter, at, { symbol, colour, label }, slot) {
  const height = Math.max(13, Math.min(painter.size * 0.24, 22));
  const [font, icon] = [height * 0.72, height * 0.62];
  const width = painter.measure(label, font) + icon + 8;
  const [right, top] = painter.camera.point(at, 0.97, 0.05);
  const y = top + height / 2 + slot * (height + 1.5);
  painter.plate([right - width / 2, y], [width, height], colour, "#ffffff");
  painter.symbol(symbol, "#fff", [right - width + 3 + icon / 2, y], icon);
  painter.text(label, [right - (width - icon - 2) / 2, y], font, "#fff");
}

/**
 * @param {Board} board
 * @param {Heat} heat
 * @returns {Overlay}
 */
export function heatOverlay(board, { places, reach }) {
  const most = Math.max(1, ...places.map((it) => Math.abs(it.value)));
  const strength = (/** @type {number} */ value) => Math.sqrt(Math.abs(value) / most);
  const shade = (/** @type {number} */ value) => {
    const mixed = (value < 0 ? LOSS : GAIN).map((it) => 255 + (it - 255) * strength(value));
    return `rgb(${mixed.join(" ")} / 0.88)`;
  };
  return {
    under(painter) {
      for (const at of painter.camera.tilesInSight(board.map)) painter.fillTile(at, VEIL);
      for (const { at, value } of places) painter.fillTile(at, shade(value));
      painter.surround(reach, INK, [2.5, 1.5]);
    },
    over(painter) {
      for (const { at, value } of painter.size >= 26 ? places : []) {
        const ink = strength(value) > 0.62 ? "#fff" : INK;
        painter.text(
          signed(value),
          painter.camera.point(at, 0.6, 0.8),
          Math.max(10, painter.size * 0.22),
          ink,
        );
      }
    },
    tell(at) {
      const place = places.find((it) => String(it.at) === String(at));
      return (
        place && [
          h("strong", {}, `${signed(place.value)} points from here`),
          place.because.slice(0, 4).map((it) => h("small", {}, it)),
        ]
      );
    },
    legend: [
      key(shade(most), "A gain"),
      key(shade(-most), "A loss"),
      lineKey(INK, "Within reach this turn"),
    ],
  };
}

/**
 * The tiles that moves have changed, and where casters are headed.
 * @param {LogEntry[]} entries
 * @param {Pos[][]} [ways]
 * @returns {Overlay}
 */
export function changesOverlay(entries, ways = []) {
  const changes = entries.flatMap((entry) => entry.changes ?? []);
  const tiles = changes.flatMap((it) => (it.at ? [it.at] : []));
  return {
    under: (painter) => painter.surround(tiles, CHANGE),
    over(painter) {
      for (const way of ways) {
        const path = new Path2D();
        for (const at of way) path.lineTo(...painter.camera.point(at));
        painter.stroke(path, "#ffffff", 4.5);
        painter.stroke(path, INK, 2.5, [2, 1.5]);
        const goal = painter.camera.point(way[way.length - 1]);
        painter.plate(goal, [20, 20], CHANGE, "#ffffff");
        painter.symbol("change", "#fff", goal, 13);
      }
    },
    tell: (at) =>
      changes
        .filter((it) => String(it.at) === String(at))
        .slice(0, 6)
        .map((it) => h("small", {}, `${it.who}: ${it.text}`)),
    legend: [
      tiles.length > 0 && lineKey(CHANGE, "Changed"),
      ways.length > 0 && key(CHANGE, "A caster's goal", "change"),
    ],
  };
}
