// The view with the map: the caster on its left, the results on its right, and the moves above.

import { Board } from "./board.js";
import { byId, control, fill, h } from "./dom.js";
import { showLegend } from "./map/legend.js";
import { MapWindow } from "./map/window.js";
import { casterPanel } from "./panels/caster.js";
import { historyPanel } from "./panels/history.js";
import { openPlacing } from "./panels/place.js";
import { planPanel } from "./panels/plan.js";
import { previewPanel } from "./panels/preview.js";
import { terraformPanel } from "./panels/terraform.js";
import { wherePanel } from "./panels/where.js";
import { explainRefusal } from "./rendering.js";
import { askAnew, askHere } from "./server.js";
import { movesMade, play, redo, remember, setting, state, undo, update } from "./state.js";
import { tabs } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { Overlay } from "./map/overlays.js" */
/** @import { Wait } from "./rendering.js" */

/** @typedef {{ content: Child, overlay?: Overlay }} Panel */

/** @type {Record<string, { title: string, make: (board: Board) => Promise<Panel> }>} */
const PANELS = {
  preview: { title: "Preview", make: previewPanel },
  where: { title: "Where", make: wherePanel },
  plan: { title: "Plan", make: planPanel },
  terraform: { title: "Terraform", make: terraformPanel },
  history: { title: "History", make: historyPanel },
};

const mapWindow = new MapWindow(chooseTile);
let lastSubject = "";

byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("end-turn").onclick = () => play({ do: "end_turn" });
byId("download").onclick = download;

/** @param {Wait} wait */
export async function showMapView(wait) {
  const map = await wait(askHere("map"));
  if (state.camera.length === 0 && state.unit < 0 && !state.spell) {
    remember((await wait(askHere("casters"))).opening ?? {});
  }
  const name = Object.hasOwn(PANELS, state.panel) ? state.panel : "preview";
  const viewer = name === "terraform" && state.player >= 0 ? state.player : undefined;
  const board = new Board(map, state.unit, viewer);

  control("undo").disabled = movesMade().length === 0;
  control("redo").disabled = state.undone === 0;
  byId("place").onclick = () => openPlacing(board);
  const titles = Object.entries(PANELS).map(
    ([id, it]) => /** @type {[string, string]} */ ([id, it.title]),
  );
  fill("panels", tabs(titles, name, openPanel));

  const refused = (/** @type {unknown} */ error) =>
    /** @type {Panel} */ ({ content: explainRefusal(error) });
  const { content, overlay } = await wait(PANELS[name].make(board).catch(refused));
  fill("panel", content);
  const subject = [name, state.unit, state.spell].join();
  if (subject !== lastSubject) byId("panel").scrollTop = 0;
  lastSubject = subject;
  mapWindow.show(board, overlay);
  showLegend(board, overlay);
  fill("caster", await wait(casterPanel(board).catch(explainRefusal)));
}

/**
 * The heat map opens on its best tile.
 * @param {string} panel
 */
function openPanel(panel) {
  update(panel === "where" ? { panel, tile: [] } : { panel });
}

/**
 * Choosing a tile again goes on to its next unit. The heat map keeps its caster.
 * @param {Board} board
 * @param {Pos} tile
 */
function chooseTile(board, tile) {
  const stack = state.panel === "where" && board.caster ? [] : board.stack(tile);
  const next = stack[(stack.findIndex((unit) => unit.id === state.unit) + 1) % stack.length];
  update({ tile, unit: next?.id ?? state.unit });
}

async function download() {
  try {
    const { name, bytes, warnings } = await askAnew("download", { setting: setting() });
    const file = new Blob([Uint8Array.from(bytes, (character) => character.charCodeAt(0))]);
    h("a", { href: URL.createObjectURL(file), download: name }).click();
    fill(
      "notice",
      warnings.map((warning) => h("p", {}, `In the file, ${warning}.`)),
    );
    byId("notice").hidden = warnings.length === 0;
  } catch (error) {
    fill("notice", explainRefusal(error));
    byId("notice").hidden = false;
  }
}
