// The chosen caster with its spells, the chosen tile, and the other casters on the map.

import { h } from "../dom.js";
import { describeTile } from "../map/tooltip.js";
import { askHere } from "../server.js";
import { play, state, update } from "../state.js";
import { button, counted, group, hint, item, titled } from "../widgets.js";
import { openPlacing } from "./place.js";

/** @import { Board } from "../board.js" */

const MOST_CASTERS = 200;

/** Folds stay as they were left when the panel is made again. */
const openFolds = new Set();

/** @param {Board} board */
export async function casterPanel(board) {
  const { caster } = board;
  const tile = board.contains(state.tile) && tileGroup(board, /** @type {Pos} */ (state.tile));
  if (!caster) return [await casterList(board), tile];
  const spells = await askHere("spells", { unit: caster.id });
  return [casterCard(board, caster), spellGroups(spells), tile];
}

/**
 * @param {Board} board
 * @param {Unit} unit
 */
function casterCard(board, unit) {
  const owner = board.player(unit.owner);
  const health = h("div");
  health.style.width = `${100 - unit.damage}%`;
  return h(
    "section.group",
    {},
    h(
      "div.row",
      {},
      h("h3.grow", {}, "Caster"),
      h("button.quiet", { click: () => update({ unit: -1 }) }, "Change"),
    ),
    h("h2", {}, unit.name),
    hint(`${owner?.name}, ${owner?.gold} gold`),
    hint(`Level ${unit.level}, at ${unit.at}${unit.damage > 0 ? `, ${unit.damage} damage` : ""}`),
    h("div.health", { "aria-hidden": true }, health),
    h(
      "div.chips",
      {},
      unit.has_cast && h("span.chip.caution", {}, "has cast"),
      unit.casting !== null && h("span.chip.caution", {}, `casting ${unit.casting}`),
      unit.promotions.map((name) => h("span.chip", {}, name)),
    ),
  );
}

/** @param {SpellState[]} spells */
function spellGroups(spells) {
  const {
    castable = [],
    disabled = [],
    unknown = [],
    hidden = [],
  } = Object.groupBy(spells, (it) => it.state);
  const list = (/** @type {SpellState[]} */ some) => h("div.list", {}, some.map(spellItem));
  const toggle = (/** @type {Event} */ event) => {
    if (/** @type {HTMLDetailsElement} */ (event.target).open) openFolds.add("hidden");
    else openFolds.delete("hidden");
  };
  return [
    group("Can cast", castable.length > 0 ? list(castable) : hint("Nothing, here and now.")),
    disabled.length > 0 && group("Not now", list(disabled)),
    unknown.length > 0 && group("Unknown", list(unknown)),
    hidden.length > 0 &&
      h(
        "details",
        { open: openFolds.has("hidden"), toggle },
        h("summary", { "data-key": "hidden" }, counted(hidden.length, "other spell")),
        list(hidden),
      ),
  ];
}

/** @param {SpellState} spell */
function spellItem({ id, name, state: castability, reasons }) {
  const keepsPanel = state.panel === "where" || state.panel === "plan";
  const choose = () => update({ spell: id, panel: keepsPanel ? state.panel : "preview" });
  return item(
    { key: id, current: id === state.spell, greyed: castability !== "castable", choose },
    titled(name, reasons.join("; ")),
  );
}

/** @param {Board} board */
async function casterList(board) {
  const { casters } = await askHere("casters");
  const line = (/** @type {{ unit: number, spells: string[] }} */ { unit: id, spells }) => {
    const unit = board.unit(id);
    return (
      unit &&
      unitItem(board, unit, `${board.player(unit.owner)?.name}, ${counted(spells.length, "spell")}`)
    );
  };
  return group(
    "Casters",
    hint(
      casters.length > 0 ? "Pick a unit here or on the map." : "No unit here can cast anything.",
    ),
    button("Place a caster…", () => openPlacing(board)),
    h("div.list", {}, casters.slice(0, MOST_CASTERS).map(line)),
  );
}

/**
 * @param {Board} board
 * @param {Pos} at
 */
function tileGroup(board, at) {
  const { caster } = board;
  const isElsewhere = caster && String(caster.at) !== String(at);
  return group(
    "Chosen tile",
    describeTile(board, at),
    h(
      "div.list",
      {},
      board.stack(at).map((unit) => unitItem(board, unit, "")),
    ),
    isElsewhere &&
      button("Move the caster here", () => play({ do: "shift", unit: caster.id, to: at })),
  );
}

/**
 * @param {Board} board
 * @param {Unit} unit
 * @param {string} remark
 */
function unitItem(board, unit, remark) {
  const choose = () => update({ unit: unit.id });
  return item(
    { key: `unit ${unit.id}`, current: unit === board.caster, choose },
    board.marker(unit.owner),
    titled(unit.name, remark),
  );
}
