// The frame of the page: the header, the notices, and which view is shown.

import { byId, control, fill, h, offer } from "./dom.js";
import { showLevels } from "./freecol.js";
import { listenForKeys } from "./keys.js";
import { showMapView } from "./map-view.js";
import { problemCount, showBreakage, showProblems } from "./problems.js";
import { beginRendering, explainRefusal } from "./rendering.js";
import { ask, followRevisions } from "./server.js";
import { showSpellbook } from "./spellbook.js";
import { onChange, openScenario, startAfresh, state, update } from "./state.js";
import { button, tabs } from "./widgets.js";

/** @import { Wait } from "./rendering.js" */

/** @type {Record<string, { title: string, show: (wait: Wait) => Promise<void> }>} */
const VIEWS = {
  map: { title: "Map", show: showMapView },
  book: { title: "Spellbook", show: showSpellbook },
  levels: { title: "Levels", show: showLevels },
  problems: { title: "Problems", show: showProblems },
};
const VIEWS_BY_GAME = { civ4: ["map", "book", "problems"], freecol: ["levels", "problems"] };

/** @type {Problem[]} */
let problems = [];

async function render() {
  const wait = beginRendering();
  document.body.ariaBusy = "true";
  try {
    const overview = await wait(ask("overview"));
    const views = VIEWS_BY_GAME[overview.game];
    const view = views.includes(state.view) ? state.view : views[0];
    showFrame(overview, views, view);
    await wait(VIEWS[view].show(wait));
    byId("notice").hidden = true;
    // Checking takes longest, so it comes last.
    problems = await wait(ask("problems"));
    showTabs(views, view);
  } catch (error) {
    fill("notice", h("div.row", {}, explainRefusal(error), button("Start afresh", startAfresh)));
    byId("notice").hidden = false;
  }
  document.body.ariaBusy = "false";
}

/**
 * @param {Overview} overview
 * @param {string[]} views
 * @param {string} view
 */
function showFrame(overview, views, view) {
  document.title = `${overview.name} · spellwright`;
  fill("mod-name", overview.name);
  showTabs(views, view);
  showBreakage(overview.breakage);
  for (const id of Object.keys(VIEWS)) byId(`view-${id}`).hidden = id !== view;

  const { scenarios = [], scenario = "", difficulties = [] } = overview;
  byId("settings").hidden = view !== "map";
  offer(
    "scenario",
    scenarios.map((name) => ({ id: name, name })),
    state.scenario || scenario,
  );
  offer("difficulty", [{ id: "", name: "The scenario's" }, ...difficulties], state.difficulty);
}

/**
 * @param {string[]} views
 * @param {string} current
 */
function showTabs(views, current) {
  const label = (/** @type {string} */ id) => [
    VIEWS[id].title,
    id === "problems" && problemCount(problems),
  ];
  fill(
    "views",
    tabs(
      views.map((id) => [id, label(id)]),
      current,
      (view) => update({ view }),
    ),
  );
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
byId("theme").onclick = switchTheme;
control("scenario").onchange = () => openScenario(control("scenario").value);
control("difficulty").onchange = () => update({ difficulty: control("difficulty").value });
for (const closer of document.querySelectorAll("[data-closes]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
listenForKeys();
onChange(render);
followRevisions((news) => {
  const words = {
    first: "",
    reloaded: `Reloaded at ${new Date().toLocaleTimeString()}`,
    lost: "Not connected",
  };
  fill("live", words[news]);
  if (news !== "lost") render();
});
