// What the chosen spell would do, and the button that casts it.

import { h } from "../dom.js";
import { previewOverlay } from "../map/overlays.js";
import { askHere } from "../server.js";
import { play, state, update } from "../state.js";
import {
  bullets,
  button,
  counted,
  group,
  hint,
  item,
  percent,
  signed,
  symbol,
  titled,
} from "../widgets.js";
import { outcomeGroups, tellTile } from "./outcomes.js";
import { openPlacing } from "./place.js";
import { openSaving } from "./save-test.js";

/** @import { Board } from "../board.js" */
/** @import { Panel } from "../map-view.js" */

const VERDICTS = {
  castable: ["good", "castable"],
  disabled: ["bad", "not now"],
  hidden: ["bad", "not for this unit"],
  unknown: ["caution", "unknown"],
};
const LARGEST_SEED = 2 ** 32 - 1;

let seed = 1;

/**
 * @param {Board} board
 * @returns {Promise<Panel>}
 */
export async function previewPanel(board) {
  const { caster } = board;
  const placeOne = button("Place a caster that can…", () => openPlacing(board));
  if (!caster)
    return {
      content: [
        hint("Pick a caster, to see what its spells would do."),
        state.spell !== "" && placeOne,
      ],
    };
  if (!state.spell) return { content: await advice(caster) };

  const preview = await askHere("preview", { unit: caster.id, spell: state.spell });
  const refusal =
    preview.reasons.length > 0 &&
    h("div.callout", {}, h("strong", {}, "Why not"), bullets(preview.reasons));
  return {
    content: [
      heading(preview),

      refusal,
      preview.state === "hidden" && placeOne,
      preview.wars.map(warWarning),
      caveats(preview).map((text) => h("p.callout", {}, text)),
      actions(caster, preview),
      outcomeGroups(board, preview),
      group(
        "The rule",
        preview.help.map((line) => h("p.rule", {}, line)),
      ),
    ],
    overlay: previewOverlay(board, preview, (at) => tellTile(preview, at)),
  };
}

/** @param {Preview} preview */
function heading({ name, state: castability, exact, samples }) {
  const [tone, verdict] = VERDICTS[castability];
  const odds = samples === null ? exact && "exact odds" : `sampled from ${samples} casts`;
  return h(
    "header.row",
    {},
    h(
      "div.row.grow",
      {},
      h("h2", {}, name),
      h(`span.chip.${tone}`, {}, verdict),
      castability === "castable" && odds && h("span.chip", {}, odds),
    ),
    h(
      "button.quiet",
      { "aria-label": "Put the spell away", click: () => update({ spell: "" }) },
      "✕",
    ),
  );
}

/** @param {Preview["wars"][number]} war */
function warWarning({ name, chance }) {
  return h(
    "div.callout.bad.row",
    { role: "alert" },
    symbol("war", "#d04a00"),
    h("strong.grow", {}, `War with ${name}`),
    h("span.figure", {}, percent(chance)),
  );
}

/** @param {Preview} preview */
function caveats({ gaps, reasons, omitted_tags: omitted, miscast, delay }) {
  return [
    ...gaps.filter((gap) => !reasons.includes(gap)).map((gap) => `Incomplete: ${gap}.`),
    ...omitted.map((tag) => `Incomplete: what ${tag} does is not shown.`),
    ...(miscast > 0
      ? [`It is miscast in ${percent(miscast)} of casts, which the odds allow for.`]
      : []),
    ...(delay > 0 ? [`It lands after ${counted(delay, "turn")}, on whatever is there then.`] : []),
  ];
}

/**
 * @param {Unit} caster
 * @param {Preview} preview
 */
function actions(caster, preview) {
  const cast = () =>
    play({ do: "cast", unit: caster.id, spell: preview.spell, seed }, { panel: "history" });
  const setSeed = (/** @type {Event} */ event) => {
    const typed = Math.trunc(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
    seed = Math.max(0, Math.min(typed || 0, LARGEST_SEED));
  };
  return h(
    "div.row",
    {},
    button("Cast", cast, { main: true, disabled: preview.state !== "castable" }),
    h(
      "label.faint",
      {},
      "Seed ",
      h("input", { type: "number", min: 0, value: seed, "data-key": "seed", input: setSeed }),
    ),
    h("span.spacer"),
    button("Save as test…", () => openSaving(caster, preview)),
  );
}

/** @param {Unit} caster */
async function advice(caster) {
  const all = await askHere("advice", { unit: caster.id });
  const line = (/** @type {Answers["advice"][number]} */ { spell, name, at, value, because }) => {
    const staysPut = String(at) === String(caster.at);
    const choose = () => update(staysPut ? { spell } : { spell, panel: "where", tile: at });
    return item(
      { key: spell, choose },
      titled(staysPut ? name : `${name}, from ${at}`, because[0] ?? ""),
      h("span.figure", {}, signed(value)),
    );
  };
  return [
    hint("Choose a spell, to see what it would do."),
    group(
      "The AI would cast",
      all.length > 0
        ? h("div.list", {}, all.map(line))
        : hint("Nothing: no spell within reach gains more than it costs."),
    ),
  ];
}
