// How a player can come to cast the chosen spell.

import { h } from "../dom.js";
import { ask, askHere } from "../server.js";
import { state } from "../state.js";
import { bullets, group, hint } from "../widgets.js";

/** @import { Board } from "../board.js" */
/** @import { Panel } from "../map-view.js" */

/**
 * @param {Board} board
 * @returns {Promise<Panel>}
 */
export async function planPanel({ viewer }) {
  if (!state.spell)
    return {
      content: hint("Choose any spell, here or in the spellbook, to see how to come by it."),
    };
  const { unit_types: types = [] } = await ask("overview");
  const plan = await askHere("plan", { player: viewer.id, spell: state.spell });
  const way = (
    /** @type {Plan["ways"][number]} */ { caster, cost, steps },
    /** @type {number} */ index,
  ) =>
    group(
      index === 0 ? "The cheapest way" : "Or",
      h(
        "div.card.group",
        {},
        h(
          "div.row",
          {},
          h("strong.grow", {}, types.find((it) => it.id === caster)?.name ?? caster),
          h("span.figure", {}, `${Math.round(cost)} points`),
        ),
        bullets(
          steps.map((step) =>
            step.cost > 0 ? `${step.text} (${Math.round(step.cost)})` : step.text,
          ),
          "ol",
        ),
      ),
    );
  return {
    content: [
      h("h2", {}, `How ${viewer.name} can come to cast ${plan.name}`),
      plan.ways.length === 0 &&
        h("div.callout.bad", {}, h("strong", {}, "There is no way"), bullets(plan.reasons)),
      plan.ways.map(way),
      plan.circumstances.length > 0 &&
        group("It is cast when the caster", bullets(plan.circumstances)),
      plan.unknown.map((script) => h("p.callout", {}, h("code", {}, script), " must agree too.")),
    ],
  };
}
