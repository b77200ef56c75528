// Says what each colour and symbol on the map means.

import { fill, h } from "../dom.js";
import { symbol } from "../widgets.js";
import { INK } from "./painter.js";
import { RIVER, ROUTE } from "./scenery.js";

/** @import { Board } from "../board.js" */
/** @import { Overlay } from "./overlays.js" */

const MOST_NAMES = 3;

/**
 * @param {Board} board
 * @param {Overlay} [overlay]
 */
export function showLegend(board, overlay) {
  const { grounds, players, standings, rivers } = board.map;
  const sides = Map.groupBy(players, (player) => board.standing(player.id));
  const terrains = new Map(grounds.map((ground) => [ground.name + ground.colour, ground]));
  const marks = Map.groupBy(
    grounds.flatMap((ground) => ground.marks).sort((a, b) => b.layer.localeCompare(a.layer)),
    (mark) => mark.symbol + mark.colour,
  );
  fill(
    "legend",
    overlay?.legend,
    board.caster && h("li", {}, symbol("caster", INK), "Caster"),
    [...sides].map(([standing, alike]) =>
      h(
        "li",
        { title: namesOf(alike).join(", ") },
        symbol(standing, standings[standing].colour),
        standing[0].toUpperCase() + standing.slice(1),
      ),
    ),
    board.cities.size > 0 && h("li", {}, symbol("city", standings.own.colour), "City"),
    [...terrains.values()].map((ground) => key(ground.colour, ground.name)),
    rivers.length > 0 && lineKey(RIVER, "River"),
    grounds.some((ground) => ground.route) && lineKey(ROUTE, "Road"),
    [...marks.values()].map(markKey),
  );
}

/**
 * @param {string} colour
 * @param {string} meaning
 * @param {string} [emblem] A symbol to show in white on the colour.
 */
export function key(colour, meaning, emblem) {
  const swatch = emblem ? symbol(emblem, "#fff") : h("span.swatch");
  swatch.style.background = colour;
  return h("li", {}, swatch, meaning);
}

/**
 * @param {string} colour
 * @param {string} meaning
 */
export function lineKey(colour, meaning) {
  const entry = key(colour, meaning);
  entry.firstElementChild?.classList.add("line");
  return entry;
}

/** @param {Mark[]} alike */
function markKey(alike) {
  const names = namesOf(alike);
  const [first] = alike;
  const short =
    names.length > MOST_NAMES ? `${names[0]} and ${names.length - 1} more` : names.join(", ");
  return h(
    "li",
    { title: names.join(", ") },
    symbol(first.symbol, first.colour),
    first.layer === "bonus" ? "Resource" : short,
  );
}

/** @param {{ name: string }[]} all */
function namesOf(all) {
  return [...new Set(all.map((it) => it.name))].sort();
}
