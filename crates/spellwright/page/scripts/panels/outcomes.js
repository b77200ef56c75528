// The odds for each unit, tile, city and player that a spell reaches.

import { h, svg } from "../dom.js";
import { counted, group, hint, percent, titled } from "../widgets.js";

/** @import { Board } from "../board.js" */

/** A world-wide spell can touch thousands of things, which nobody reads. */
const MOST_CARDS = 60;
const MOST_PLACES = 6;
const CHART = { width: 150, height: 40, damagePerBar: 5 };

/**
 * @param {Board} board
 * @param {Preview} preview
 */
export function outcomeGroups(board, { state, exact, outcomes, events, payment }) {
  const units = outcomes.filter((it) => it.entity === "unit");
  const others = [...outcomes.filter((it) => it.entity !== "unit"), ...events];
  const alike = [...Map.groupBy(others, (it) => `${subject(it)}: ${sentences(it)}`).values()];
  const isIdle = state === "castable" && exact && units.length + others.length === 0;
  return [
    isIdle && hint("Its effects change nothing here."),
    units.length > 0 &&
      group(
        counted(units.length, "unit"),
        shortened(units, (it) => unitCard(board, it)),
      ),
    others.length > 0 && group(units.length > 0 ? "And" : "Outcomes", shortened(alike, sharedCard)),
    payment.length > 0 &&
      group(
        "In any case",
        payment.map((it) => hint(`${subject(it)}: ${it.text}`)),
      ),
  ];
}

/**
 * @param {Preview} preview
 * @param {Pos} at
 */
export function tellTile({ outcomes, events }, at) {
  const here = [...outcomes, ...events].filter((it) => String(it.at) === String(at));
  return here
    .slice(0, MOST_PLACES)
    .map((it) => h("div", {}, h("strong", {}, `${subject(it)}: `), sentences(it).join("; ")));
}

/**
 * @template T
 * @param {T[]} all
 * @param {(one: T) => HTMLElement} card
 */
function shortened(all, card) {
  return [
    all.slice(0, MOST_CARDS).map(card),
    all.length > MOST_CARDS && hint(`And ${all.length - MOST_CARDS} more.`),
  ];
}

/** @param {Happening} happening */
function subject({ name, entity }) {
  return name ?? entity[0].toUpperCase() + entity.slice(1);
}

/** @param {Happening} happening */
function sentences({ entity, text, chance = 1, damage, resists = 0, changes = [], duration = 0 }) {
  const appears =
    entity === "new_unit"
      ? `appears${duration > 0 ? ` for ${counted(duration, "turn")}` : ""}`
      : undefined;
  const own = text ?? appears;
  return [
    ...(own === undefined ? [] : [withChance(own, chance)]),
    ...(damage ? damageSentences(damage) : []),
    ...(resists > 0 ? [`resists: ${percent(resists)}`] : []),
    ...changes.map((it) => withChance(it.text, it.chance)),
  ];
}

/** @param {Damage} damage */
function damageSentences({ min, mean, max, death }) {
  const [noun, least, most, usual] =
    max <= 0 && min < 0 ? ["healed", -max, -min, -mean] : ["damage", min, max, mean];
  const amount =
    least === most ? `${most} ${noun}` : `${least}–${most} ${noun}, mean ${usual.toFixed(1)}`;
  return death > 0 ? [amount, `dies: ${percent(death)}`] : [amount];
}

/**
 * @param {string} text
 * @param {number} chance
 */
function withChance(text, chance) {
  return percent(chance) === "100%" ? text : `${text} (${percent(chance)})`;
}

/**
 * @param {Board} board
 * @param {Happening} unit
 */
function unitCard(board, unit) {
  const { damage } = unit;
  return h(
    "div.outcome.card.group",
    {},
    h(
      "div.row",
      {},
      board.marker(unit.owner ?? -1),
      h("strong.grow", {}, subject(unit)),
      h("small", {}, String(unit.at)),
    ),
    h(
      "div.row",
      {},
      h(
        "div.odds.group",
        {},
        sentences(unit).map((it) => h("span", {}, it)),
      ),
      damage && damage.min >= 0 && damage.min < damage.max && chart(damage),
    ),
  );
}

/** @param {Happening[]} alike */
function sharedCard(alike) {
  const places = [...new Set(alike.flatMap((it) => (it.at ? [String(it.at)] : [])))];
  const more = places.length > MOST_PLACES ? ` and ${places.length - MOST_PLACES} more` : "";
  const name = alike.length > 1 ? `${alike.length} × ${subject(alike[0])}` : subject(alike[0]);
  const title = h("strong", {}, `${name}: `);
  const line = titled(
    sentences(alike[0]).join("; "),
    places.slice(0, MOST_PLACES).join(" · ") + more,
  );
  return h("div.outcome.card", {}, title, line);
}

/**
 * All charts share the scale from 0 to 100, so that they can be compared. A kill counts as the
 * highest damage, which gives it the last bar.
 * @param {Damage} damage
 */
function chart({ distribution, death, max }) {
  const { width, height, damagePerBar } = CHART;
  const bars = Map.groupBy(distribution, (it) => Math.ceil(it.damage / damagePerBar));
  const sum = (/** @type {Damage["distribution"]} */ some) =>
    some.reduce((total, it) => total + it.chance, 0);
  const tallest = Math.max(...[...bars.values()].map(sum));
  const pitch = width / (Math.max(100, max) / damagePerBar + 1);
  const rectangles = [...bars].map(([place, amounts]) => {
    const tall = Math.max((sum(amounts) / tallest) * height, 1);
    const [least, most] = [amounts[0].damage, amounts[amounts.length - 1].damage];
    const shape = { x: place * pitch, y: height - tall, width: pitch - 1, height: tall, rx: 1 };
    const title = `${least === most ? most : `${least}–${most}`} damage: ${percent(sum(amounts))}`;
    return svg(
      "rect",
      { ...shape, class: death > 0 && most === max && "lethal" },
      svg("title", {}, title),
    );
  });
  const labels = ["start", "middle", "end"].map((anchor, place) =>
    svg(
      "text",
      { x: (place * width) / 2, y: height + 11, "text-anchor": anchor },
      String(place * 50),
    ),
  );
  const attributes = {
    class: "chart",
    viewBox: `0 0 ${width} ${height + 12}`,
    role: "img",
    "aria-label": "The chance of each amount of damage",
  };
  return svg(
    "svg",
    attributes,
    svg("line", { x2: width, y1: height + 0.5, y2: height + 0.5 }),
    rectangles,
    labels,
  );
}
