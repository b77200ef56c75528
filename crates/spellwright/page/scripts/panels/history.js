// The moves so far, the newest first, with what came of each.

import { h } from "../dom.js";
import { changesOverlay } from "../map/overlays.js";
import { state } from "../state.js";
import { counted, hint } from "../widgets.js";

/** @import { Board } from "../board.js" */
/** @import { Panel } from "../map-view.js" */

/**
 * @param {Board} board
 * @returns {Promise<Panel>}
 */
export async function historyPanel({ map: { log } }) {
  return {
    content: [
      state.undone > 0 && hint(`${counted(state.undone, "move")} undone.`),
      log.length === 0 &&
        hint("Nothing has happened yet. Your files are never changed by what you do here."),
      log.map(card).reverse(),
    ],
    overlay: changesOverlay(log.slice(-1)),
  };
}

/**
 * @param {LogEntry} entry
 * @param {number} index
 */
function card({ title, failed, notes = [], changes = [], untold = 0 }, index) {
  const change = (/** @type {(typeof changes)[number]} */ { at, who, text }) =>
    h("div", {}, at && h("small", {}, `${at} `), `${who}: ${text}`);
  return h(
    "div.outcome.card.group",
    {},
    h("strong", {}, `${index + 1}. ${title}`),
    failed !== undefined && h("p.callout.bad", {}, `Skipped: ${failed}.`),
    notes.map((note) => h("p.callout", {}, note)),
    changes.map(change),
    untold > 0 && hint(`And ${untold} more.`),
  );
}
