// Shortcuts. Each presses a control that is on the screen, so none does what the mouse cannot.

import { byId, dialog, fill, h } from "./dom.js";

/** @type {[key: string, meaning: string, control: string][]} */
const SHORTCUTS = [
  ["1", "The first view", "#views > :nth-child(1)"],
  ["2", "The second view", "#views > :nth-child(2)"],
  ["3", "The third view", "#views > :nth-child(3)"],
  ["/", "Search", "#search, #row-search"],
  ["G", "Go to the map", "#map"],
  ["P", "Place a unit", "#place"],
  ["M", "Move the caster to the chosen tile", "[data-key='Move the caster here']"],
  ["C", "Cast", "[data-key='Cast']"],
  ["E", "End the turn", "#end-turn"],
  ["Ctrl+Z", "Undo", "#undo"],
  ["Ctrl+Y", "Redo", "#redo"],
  ["+", "Zoom in", "#zoom-in"],
  ["-", "Zoom out", "#zoom-out"],
  ["0", "The whole map", "#zoom-fit"],
  ["?", "These keys", "#show-keys"],
];
const ON_THE_MAP = [
  ["Arrows", "Move the cursor on the map; with Shift, by five tiles"],
  ["Enter", "Choose the tile, and its units in turn"],
];
/** @type {Record<string, string>} */
const SYNONYMS = { "=": "+", "Ctrl+Shift+Z": "Ctrl+Y" };

export function listenForKeys() {
  const lines = [...ON_THE_MAP, ...SHORTCUTS];
  fill(
    "keys",
    lines.map(([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, meaning)]),
  );
  byId("show-keys").onclick = () => dialog("keys-dialog").showModal();
  addEventListener("keydown", press);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (isTyping || event.altKey) return;
  const modifiers = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
  const key = modifiers + event.key.toUpperCase();
  const shortcut = SHORTCUTS.find(([known]) => known === (SYNONYMS[key] ?? key));
  const controls = shortcut ? [...document.querySelectorAll(shortcut[2])] : [];
  const shown = controls.find((control) => control.checkVisibility());
  if (!(shown instanceof HTMLElement)) return;
  event.preventDefault();
  if (shown instanceof HTMLButtonElement) shown.click();
  else shown.focus();
}
