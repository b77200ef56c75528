// All that the page shows follows from this state, and the state is kept in the address.

/**
 * @typedef {object} State
 * @property {string} view
 * @property {string} scenario
 * @property {string} difficulty
 * @property {Move[]} moves
 * @property {number} undone How many of the last moves are taken back.
 * @property {number} unit The chosen caster, or -1.
 * @property {string} spell
 * @property {string} panel
 * @property {number[]} tile The chosen tile, if any.
 * @property {number} player Whose land to terraform, or -1 for the caster's owner.
 * @property {number[]} camera Its centre and the size of a tile, once it has been moved.
 * @property {string} search
 * @property {string} filter
 * @property {string} cell A row of FreeCol's tables.
 * @property {number} level A column of them.
 */

/** @type {State} */
const BLANK = {
  view: "",
  scenario: "",
  difficulty: "",
  moves: [],
  undone: 0,
  unit: -1,
  spell: "",
  panel: "preview",
  tile: [],
  player: -1,
  camera: [],
  search: "",
  filter: "",
  cell: "",
  level: 0,
};

export const state = fromAddress();

/** @type {() => void} */
let render = () => {};

/** @param {() => void} listener */
export function onChange(listener) {
  render = listener;
  addEventListener("hashchange", () => update(fromAddress()));
}

/** @param {Partial<State>} changes */
export function update(changes) {
  remember(changes);
  render();
}

/**
 * For what is on the screen already.
 * @param {Partial<State>} changes
 */
export function remember(changes) {
  Object.assign(state, changes);
  const address = new URLSearchParams();
  for (const [key, blank] of Object.entries(BLANK)) {
    const written = encode(key, state[/** @type {keyof State} */ (key)]);
    if (written !== encode(key, blank)) address.set(key, written);
  }
  history.replaceState(null, "", `#${String(address).replaceAll("%2C", ",")}`);
}

/** @param {string} scenario */
export function openScenario(scenario) {
  update({ scenario, moves: [], undone: 0, unit: -1, player: -1, tile: [], camera: [] });
}

export function startAfresh() {
  update(BLANK);
}

export function movesMade() {
  return state.moves.slice(0, state.moves.length - state.undone);
}

/** What the server needs to make the present situation. */
export function setting() {
  return {
    scenario: state.scenario || null,
    difficulty: state.difficulty || null,
    moves: movesMade(),
  };
}

/**
 * @param {Move} move
 * @param {Partial<State>} [changes]
 */
export function play(move, changes = {}) {
  update({ moves: [...movesMade(), move], undone: 0, ...changes });
}

export function undo() {
  update({ undone: Math.min(state.undone + 1, state.moves.length) });
}

export function redo() {
  update({ undone: Math.max(state.undone - 1, 0) });
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function encode(key, value) {
  return key === "moves" ? JSON.stringify(value) : String(value);
}

/** A value that is garbled stays blank. The server judges the rest. */
function fromAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(BLANK).map(([key, blank]) => {
    const written = address.get(key);
    return [key, (written === null ? null : decode(key, written, blank)) ?? blank];
  });
  const read = /** @type {State} */ (Object.fromEntries(entries));
  return { ...read, undone: Math.max(0, Math.min(read.undone, read.moves.length)) };
}

/**
 * @param {string} key
 * @param {string} written
 * @param {unknown} blank
 */
function decode(key, written, blank) {
  if (typeof blank === "string") return written;
  if (typeof blank === "number") return Number.isInteger(Number(written)) ? Number(written) : null;
  try {
    const list = JSON.parse(key === "moves" ? written : `[${written}]`);
    return Array.isArray(list) && (key === "moves" || list.every(Number.isFinite)) ? list : null;
  } catch {
    return null;
  }
}
