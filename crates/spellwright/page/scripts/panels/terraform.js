// A player's mission to improve its land, a turn at a time.

import { h } from "../dom.js";
import { changesOverlay } from "../map/overlays.js";
import { askHere } from "../server.js";
import { play, update } from "../state.js";
import { bullets, button, counted, group, hint, signed } from "../widgets.js";

/** @import { Board } from "../board.js" */
/** @import { Panel } from "../map-view.js" */

/**
 * @param {Board} board
 * @returns {Promise<Panel>}
 */
export async function terraformPanel(board) {
  const player = board.viewer.id;
  const { casters, orders } = await askHere("mission", { player });
  const played = board.map.log.filter((entry) => entry.mission?.player === player);
  const step = () => play({ do: "terraform", player }, { player });
  const idle =
    casters === 0
      ? "This player has no unit with a spell that changes tiles. Place one."
      : "Nothing within reach is worth changing.";
  const ways = orders.map(({ unit, to, goal }) => [board.unit(unit)?.at ?? to, to, goal]);
  return {
    content: [
      h("h2", {}, "Terraforming"),
      h(
        "div.row",
        {},
        playerChoice(board),
        button("Play a turn", step, { main: true, disabled: casters === 0 }),
      ),
      progress(played),
      group(
        "The next turn",
        orders.length > 0 ? orders.map((order) => orderCard(board, order)) : hint(idle),
      ),
    ],
    overlay: changesOverlay(played, ways),
  };
}

/** @param {Board} board */
function playerChoice(board) {
  const change = (/** @type {Event} */ event) =>
    update({ player: Number(/** @type {HTMLSelectElement} */ (event.target).value) });
  const options = board.map.players.map((it) =>
    h("option", { value: it.id, selected: it === board.viewer }, it.name),
  );
  return h("select.grow", { "aria-label": "Whose land", "data-key": "player", change }, options);
}

/** @param {LogEntry[]} played */
function progress(played) {
  const [before, after] = [
    played.at(0)?.mission?.yields.before,
    played.at(-1)?.mission?.yields.after,
  ];
  if (!before || !after) return null;
  const yields = Object.entries(after).map(
    ([kind, now]) => `${now} ${kind} (${signed(now - before[kind])})`,
  );
  const changes = played.flatMap((entry) => entry.changes ?? []);
  return group(
    `After ${counted(played.length, "turn")}`,
    h("p", {}, `Its cities can work ${yields.join(", ")}.`),
    bullets(changes.slice(-8).map((it) => `${it.at}: ${it.text}`)),
  );
}

/**
 * @param {Board} board
 * @param {Order} order
 */
function orderCard(board, { unit: id, to, cast, goal, spells, value, because }) {
  const unit = board.unit(id);
  const deeds = [
    String(unit?.at) !== String(to) && `goes to ${to}`,
    cast && `casts ${cast}`,
  ].filter(Boolean);
  return h(
    "div.card.group",
    {},
    h("div", {}, h("strong", {}, unit?.name), ` ${deeds.join(" and ") || "waits"}`),
    h(
      "div.row",
      {},
      h("span.grow", {}, `Goal: ${spells.join(", ")} at ${goal}`),
      h("span.figure", {}, signed(value)),
    ),
    h("small", {}, because.join("; ")),
  );
}
