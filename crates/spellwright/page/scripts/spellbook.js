// Every spell: its rule in words, its XML, and what `migrate` would make of it.

import { byId, control, fill, h, offer } from "./dom.js";
import { problemCard } from "./problems.js";
import { explainRefusal } from "./rendering.js";
import { ask, askHere } from "./server.js";
import { state, update } from "./state.js";
import { bullets, button, counted, group, hint, item, matches, titled, xml } from "./widgets.js";

/** @import { Wait } from "./rendering.js" */

/** @type {(Named & { admits: (spell: BookEntry, faulty: Set<unknown>) => boolean })[]} */
const FILTERS = [
  { id: "", name: "All spells", admits: () => true },
  { id: "effects", name: "In the effect dialect", admits: (spell) => spell.dialect === "effects" },
  { id: "legacy", name: "In the legacy dialect", admits: (spell) => spell.dialect === "legacy" },
  { id: "python", name: "With Python", admits: (spell) => spell.python },
  { id: "plain", name: "Without Python", admits: (spell) => !spell.python },
  { id: "faulty", name: "With problems", admits: (spell, faulty) => faulty.has(spell.id) },
];

control("search").oninput = () => update({ search: control("search").value });
control("filter").onchange = () => update({ filter: control("filter").value });

/** @param {Wait} wait */
export async function showSpellbook(wait) {
  const filter = FILTERS.find((it) => it.id === state.filter) ?? FILTERS[0];
  offer("filter", FILTERS, filter.id);
  control("search").value = state.search;

  const [spells, problems] = await wait(Promise.all([ask("spellbook"), ask("problems")]));
  const faulty = new Set(problems.map((it) => it.spell));
  const isNamed = (/** @type {BookEntry} */ spell) =>
    matches(`${spell.name} ${spell.id}`, state.search);
  const found = spells
    .filter(
      (it) => filter.admits(it, faulty) && matches(`${it.name} ${it.id} ${it.text}`, state.search),
    )
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || a.name.localeCompare(b.name));
  const namesakes = Map.groupBy(spells, (it) => it.name);
  const chosen = spells.find((it) => it.id === state.spell) ?? found.at(0);

  fill(
    "found",
    hint(counted(found.length, "spell")),
    h(
      "div.list",
      {},
      found.map((it) => entry(it, it === chosen, namesakes.get(it.name)?.length !== 1)),
    ),
  );
  byId("found").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (chosen)
    await showArticle(
      wait,
      chosen,
      problems.filter((it) => it.spell === chosen.id),
    );
  else fill("article", hint("No spell matches."));
}

/**
 * @param {BookEntry} spell
 * @param {boolean} current
 * @param {boolean} showsId
 */
function entry(spell, current, showsId) {
  const choose = () => update({ spell: spell.id });
  return item(
    { key: spell.id, current, greyed: spell.left_out, choose },
    titled(spell.name, showsId ? spell.id : ""),
    spell.python && h("span.chip", {}, "Python"),
  );
}

/**
 * @param {Wait} wait
 * @param {BookEntry} spell
 * @param {Problem[]} problems
 */
async function showArticle(wait, spell, problems) {
  const { words, file, line, xml: written } = await wait(ask("article", { spell: spell.id }));
  const isMigrated = spell.dialect === "legacy" && !spell.left_out;

  fill(
    "article",
    h(
      "header.row",
      {},
      h("h2", {}, spell.name),
      h("code.faint", {}, spell.id),
      h("span.chip", {}, spell.dialect),
      h("span.spacer"),
      button("Try it on the map", () => tryOut(spell.id), { main: true, disabled: spell.left_out }),
    ),
    problems.map((problem) => problemCard(problem, false)),
    h(
      "div.columns",
      {},
      h(
        "div.group.words",
        {},
        !words && hint("It has an error, and so no rule."),
        words?.help && h("p", {}, h("em", {}, words.help)),
        words?.rule.map((it) => group(it.title, bullets(it.lines, it.numbered ? "ol" : "ul"))),
        words?.lore.map((it) => group(it.title, it.lines.map(hint))),
      ),
      group("As written", hint(`${file}:${line}`), xml(written)),
      isMigrated && group("Migrated", h("div.group", { id: "migrated" }, hint("Migrating…"))),
    ),
  );
  if (isMigrated)
    fill(
      "migrated",
      await wait(ask("migrated", { spell: spell.id }).then(migrated, explainRefusal)),
    );
}

/**
 * Goes to a unit that can cast the spell, unless the chosen one can.
 * @param {string} spell
 */
async function tryOut(spell) {
  const { casters = [] } = (await askHere("casters").catch(() => null)) ?? {};
  const able = casters.filter((it) => it.spells.includes(spell)).map((it) => it.unit);
  const unit = able.includes(state.unit) ? state.unit : (able.at(0) ?? state.unit);
  update({ view: "map", panel: "preview", spell, unit });
}

/** @param {Answers["migrated"]} answer */
function migrated({ xml: text, lifted, lift }) {
  const kept = lift?.tags.filter((it) => it.result !== "lifted") ?? [];
  const reasons = kept.map(({ tag, file, line, construct }) =>
    construct
      ? `${tag} stays Python: ${construct} (${file}:${line}).`
      : `${tag} stays Python: its effects would differ.`,
  );
  return [
    hint(lifted ? `With “migrate --only”: ${lifted}.` : "With “migrate --only”."),
    text ? xml(text) : hint("It is not part of the mod itself, and stays as it is."),
    reasons.map(hint),
  ];
}
