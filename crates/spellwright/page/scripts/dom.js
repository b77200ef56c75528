// Builds elements. Strings always become text nodes, so nothing of a mod's is ever parsed.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * An element from a name with classes, such as `"div.row"`. A function is a listener.
 * @param {string} kind
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(kind, attributes = {}, ...children) {
  const [name, ...classes] = kind.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  return equip(element, attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(name, attributes, ...children) {
  return equip(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function equip(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flat(2).filter((child) => typeof child === "string" || child instanceof Node);
}

/**
 * Replaces what an element holds. The focus stays on the control with the same `data-key`.
 * @param {string} id
 * @param {...Child} children
 */
export function fill(id, ...children) {
  const element = byId(id);
  const focused =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...present(children));
  const heir = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * An input, a select or a button.
 * @param {string} id
 */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * Gives a select its options. One that has them already is left alone, since it may be open.
 * @param {string} id
 * @param {Named[]} options
 * @param {string} chosen
 */
export function offer(id, options, chosen) {
  const select = control(id);
  const signature = JSON.stringify(options);
  if (offered.get(id) !== signature) {
    offered.set(id, signature);
    fill(
      id,
      options.map((option) => h("option", { value: option.id }, option.name)),
    );
  }
  select.value = chosen;
}

/** @type {Map<string, string>} */
const offered = new Map();
