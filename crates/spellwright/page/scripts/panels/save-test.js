// The dialog that turns the situation into a spell test.

import { byId, control, dialog, fill, h } from "../dom.js";
import { explainRefusal } from "../rendering.js";
import { askAnew } from "../server.js";
import { setting } from "../state.js";

/**
 * @param {Unit} caster
 * @param {Preview} preview
 */
export function openSaving(caster, preview) {
  const [name, save] = [control("test-name"), control("test-save")];
  const situation = { setting: setting(), unit: caster.id, spell: preview.spell };
  name.value = `${preview.name} from ${caster.at}`;
  save.disabled = false;
  fill("test-result");
  byId("test-form").onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    const saving = askAnew("save_test", { ...situation, name: name.value });
    fill("test-result", await saving.then(result, explainRefusal));
  };
  dialog("test-dialog").showModal();
}

/** @param {Answers["save_test"]} answer */
function result({ file, text }) {
  const outcome = file
    ? h("p", {}, "It passes, and is saved as ", h("code", {}, file), ".")
    : h(
        "p.callout",
        {},
        "The demo has no folder to save in. ",
        h("code", {}, "spellwright new DIR"),
        " writes a copy that has.",
      );
  return h("div.group", {}, outcome, h("pre", {}, text));
}
