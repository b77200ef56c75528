// The findings of `check`, and the notice about a broken file.

import { byId, fill, h } from "./dom.js";
import { ask } from "./server.js";
import { update } from "./state.js";
import { counted, hint } from "./widgets.js";

/** @import { Wait } from "./rendering.js" */

const MOST_SHOWN = 300;
const CHIPS = { error: "bad", warning: "caution", note: "" };

/** @param {Wait} wait */
export async function showProblems(wait) {
  const problems = await wait(ask("problems"));
  const totals = Object.keys(CHIPS).map((severity) =>
    counted(problems.filter((it) => it.severity === severity).length, severity),
  );
  fill(
    "problems",
    h("h2", {}, totals.join(", ")),
    problems.length === 0 &&
      hint("Nothing is wrong. This list follows your files as you save them."),
    problems.slice(0, MOST_SHOWN).map((problem) => problemCard(problem, true)),
    problems.length > MOST_SHOWN &&
      hint(`And ${problems.length - MOST_SHOWN} more, which “check” lists.`),
  );
}

/** @param {Problem[]} errors */
export function showBreakage(errors) {
  byId("breakage").hidden = errors.length === 0;
  fill(
    "breakage",
    h("strong", {}, "A file is broken. Until it is mended, you see the last good rules."),
    errors.slice(0, MOST_SHOWN).map((error) => problemCard(error, false)),
  );
}

/**
 * A chip for a tab. Notes are not worth one.
 * @param {Problem[]} problems
 */
export function problemCount(problems) {
  const serious = problems.filter((it) => it.severity !== "note");
  const chip = serious.some((it) => it.severity === "error") ? CHIPS.error : CHIPS.warning;
  return (
    serious.length > 0 && h("span", {}, " ", h(`span.chip.${chip}`, {}, String(serious.length)))
  );
}

/**
 * @param {Problem} problem
 * @param {boolean} leadsToSpell
 */
export function problemCard({ severity, code, message, excerpt, spell }, leadsToSpell) {
  const open = () => update({ view: "book", spell: spell ?? "", search: "", filter: "" });
  return h(
    "div.problem.card.group",
    {},
    h(
      "div.row",
      {},
      h(`span.chip.${CHIPS[severity]}`, {}, severity),
      h("strong.grow", {}, message),
      h("code.faint", {}, code),
      leadsToSpell && Boolean(spell) && h("button", { click: open }, "Open spell"),
    ),
    h("pre", {}, excerpt),
  );
}
