// FreeCol's starting units and tile production, with all levels side by side.

import { control, fill, h, offer } from "./dom.js";
import { ask } from "./server.js";
import { state, update } from "./state.js";
import { bullets, group, hint, matches, xml } from "./widgets.js";

/** @import { Wait } from "./rendering.js" */

control("row-search").oninput = () => update({ search: control("row-search").value });
control("row-filter").onchange = () => update({ filter: control("row-filter").value });

/** @param {Wait} wait */
export async function showLevels(wait) {
  const { levels, mods, tables } = await wait(ask("tables"));
  const filters = filtersFor(mods);
  const filter = filters.find((it) => it.id === state.filter) ?? filters[0];
  offer("row-filter", filters, filter.id);
  control("row-search").value = state.search;

  const isShown = (/** @type {LevelRow} */ row) =>
    filter.admits(row.cells) && matches(`${row.label.join(" ")} ${row.id}`, state.search);
  const shown = tables
    .map((it) => ({ ...it, rows: it.rows.filter(isShown) }))
    .filter((it) => it.rows.length > 0);
  fill(
    "tables",
    shown.map((it) => table(it, levels)),
    shown.length === 0 && hint("No row matches."),
  );

  const row = tables.flatMap((it) => it.rows).find((it) => it.id === state.cell);
  const cell = row?.cells[state.level];
  fill(
    "origin",
    row && cell
      ? origin(row, cell, levels[state.level], mods)
      : [
          hint("Choose a value to see where it comes from."),
          mods.length > 0 &&
            group(
              "Mods, in order",
              bullets(mods, "ol"),
              hint("A value that a mod has changed is marked with ●."),
            ),
        ],
  );
}

/**
 * @param {string[]} mods
 * @returns {(Named & { admits: (cells: LevelCell[]) => boolean })[]}
 */
function filtersFor(mods) {
  return [
    { id: "", name: "All rows", admits: () => true },
    {
      id: "levels",
      name: "Rows that differ by level",
      admits: (cells) => cells.some((it) => it.value !== cells[0].value),
    },
    ...mods.map((name, index) => ({
      id: `mod-${index}`,
      name: `Rows that ${name} changes`,
      admits: (/** @type {LevelCell[]} */ cells) =>
        cells.some((cell) => cell.changes.some((it) => it.mod === index)),
    })),
  ];
}

/**
 * @param {LevelTable} table
 * @param {string[]} levels
 */
function table({ title, headings, rows }, levels) {
  const subjects = Map.groupBy(rows, (row) => row.id.split("/")[1]);
  const body = (/** @type {LevelRow[]} */ alike) =>
    h(
      "tbody",
      {},
      alike.map((row, index) =>
        h(
          "tr",
          {},
          index === 0 && h("th", { rowspan: alike.length, scope: "rowgroup" }, row.label[0]),
          h("th", { scope: "row" }, row.label[1]),
          row.cells.map((_, level) => h("td", {}, valueButton(row, level))),
        ),
      ),
    );
  const head = h(
    "tr",
    {},
    [...headings, ...levels].map((it) => h("th", { scope: "col" }, it)),
  );
  return group(title, h("table", {}, h("thead", {}, head), [...subjects.values()].map(body)));
}

/**
 * A value that only repeats the level before it is faint, so that the steps stand out.
 * @param {LevelRow} row
 * @param {number} level
 */
function valueButton(row, level) {
  const { value, changes } = row.cells[level];
  const repeats = row.cells[level - 1]?.value === value;
  const attributes = {
    "data-key": `${row.id}/${level}`,
    "aria-current": state.cell === row.id && state.level === level,
    click: () => update({ cell: row.id, level }),
  };
  return changes.length > 0
    ? h("button.modded", attributes, `${value} ●`)
    : h(repeats ? "button.same" : "button", attributes, value);
}

/**
 * @param {LevelRow} row
 * @param {LevelCell} cell
 * @param {string} level
 * @param {string[]} mods
 */
function origin(row, { value, source, lost, changes }, level, mods) {
  const quote = (/** @type {Origin} */ it) => [hint(`${it.file}:${it.line}`), xml(it.xml)];
  return [
    h("header", {}, hint(`${row.label.join(" · ")} · ${level}`), h("h2", {}, value)),
    group("Comes from", source ? quote(source) : hint("No entry gives a value at this level.")),
    changes.length > 0 &&
      group(
        "What the mods did",
        bullets(changes.map((it) => `${mods[it.mod]}: ${it.before} → ${it.after}`)),
      ),
    lost.length > 0 &&
      group(
        "Entries that lost",
        lost.map((it) => h("div.card.group", {}, `Not ${it.value}: ${it.why}.`, quote(it.source))),
      ),
  ];
}
