// The dialog that puts any unit on the map.

import { byId, control, dialog, fill, h, offer } from "../dom.js";
import { ask, askHere } from "../server.js";
import { play, state, update } from "../state.js";
import { matches } from "../widgets.js";

/** @import { Board } from "../board.js" */

control("place-search").oninput = showMatchingPromotions;
byId("place-form").onsubmit = (event) => {
  event.preventDefault();
  dialog("place-dialog").close();
  place();
};

/**
 * With a spell chosen, it offers a unit that meets the spell's prerequisites.
 * @param {Board} board
 */
export async function openPlacing(board) {
  const { unit_types: types = [], promotions = [] } = await ask("overview");
  const fit = state.spell
    ? await ask("fit_caster", { spell: state.spell }).catch(() => null)
    : null;
  const isFit = (/** @type {Named} */ it) => fit?.promotions.includes(it.id) ?? false;

  offer("place-type", byName(types), fit?.unit_type ?? types[0]?.id);
  offer(
    "place-owner",
    board.map.players.map(({ id, name }) => ({ id: String(id), name })),
    String(board.viewer.id),
  );
  const { width, height } = board.map;
  const [x, y] = board.contains(state.tile)
    ? state.tile
    : (board.caster?.at ?? [width >> 1, height >> 1]);
  Object.assign(control("place-x"), { value: x, max: width - 1 });
  Object.assign(control("place-y"), { value: y, max: height - 1 });

  const choice = (/** @type {Named} */ it) =>
    h(
      "label",
      { title: it.id },
      h("input", { type: "checkbox", value: it.id, checked: isFit(it) }),
      it.name,
    );
  fill(
    "place-promotions",
    byName(promotions)
      .sort((a, b) => Number(isFit(b)) - Number(isFit(a)))
      .map(choice),
  );
  control("place-search").value = "";
  dialog("place-dialog").showModal();
}

/**
 * Namesakes are told apart by their ids.
 * @param {Named[]} all
 */
function byName(all) {
  const namesakes = Map.groupBy(all, (it) => it.name);
  return all
    .map(({ id, name }) => ({
      id,
      name: namesakes.get(name)?.length === 1 ? name : `${name} (${id})`,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

function showMatchingPromotions() {
  for (const label of byId("place-promotions").querySelectorAll("label")) {
    const isTicked = label.querySelector("input")?.checked;
    label.hidden =
      !isTicked && !matches(`${label.textContent} ${label.title}`, control("place-search").value);
  }
}

async function place() {
  const ticked = [...byId("place-promotions").querySelectorAll("input")].filter((it) => it.checked);
  play({
    do: "place",
    unit_type: control("place-type").value,
    promotions: ticked.map((it) => it.value),
    at: [control("place-x").valueAsNumber, control("place-y").valueAsNumber],
    player: Number(control("place-owner").value),
  });
  const entry = (await askHere("map").catch(() => null))?.log.at(-1);
  const hasRemarks = Boolean(entry?.failed ?? entry?.notes?.length);
  update({ unit: entry?.unit ?? state.unit, panel: hasRemarks ? "history" : state.panel });
}
