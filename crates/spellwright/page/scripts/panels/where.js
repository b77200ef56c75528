// The heat map: what the chosen spell is worth from each tile.

import { h } from "../dom.js";
import { heatOverlay } from "../map/overlays.js";
import { askHere } from "../server.js";
import { play, state, update } from "../state.js";
import { bullets, button, group, hint, item, signed, titled } from "../widgets.js";

/** @import { Board } from "../board.js" */
/** @import { Panel } from "../map-view.js" */

const MOST_PLACES = 8;

/**
 * @param {Board} board
 * @returns {Promise<Panel>}
 */
export async function wherePanel(board) {
  const { caster } = board;
  if (!caster || !state.spell)
    return { content: hint("Pick a caster and a spell, to see where it is best cast.") };
  const heat = await askHere("heat", { unit: caster.id, spell: state.spell });
  const chosen =
    heat.places.find((it) => String(it.at) === String(state.tile)) ?? heat.places.at(0);
  if (!chosen)
    return { content: hint(`This unit can cast it from no tile within ${heat.range} of here.`) };

  const reach = new Set(heat.reach.map(String));
  const remark = (/** @type {Pos} */ at) => {
    if (String(at) === String(caster.at)) return "where it stands";
    return reach.has(String(at)) ? "within reach this turn" : "further than it can walk this turn";
  };
  const line = (/** @type {Advice} */ place) =>
    item(
      {
        key: String(place.at),
        current: place === chosen,
        choose: () => update({ tile: place.at }),
      },
      titled(String(place.at), remark(place.at)),
      h("span.figure", {}, signed(place.value)),
    );
  const goThere = () => play({ do: "shift", unit: caster.id, to: chosen.at }, { panel: "preview" });
  return {
    content: [
      h("h2", {}, "Where to cast it"),
      hint(`What the AI would gain from each tile within ${heat.range}, in its points.`),
      h(
        "div.card.group",
        {},
        h(
          "div.row",
          {},
          h("strong.grow", {}, `From ${chosen.at}`),
          h("span.figure", {}, `${signed(chosen.value)} points`),
        ),
        bullets(chosen.because),
        button("Go there", goThere, { disabled: String(chosen.at) === String(caster.at) }),
      ),
      group("The best places", h("div.list", {}, heat.places.slice(0, MOST_PLACES).map(line))),
    ],
    overlay: heatOverlay(board, heat),
  };
}
