// Small pieces that several views use.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {...Child} children
 */
export function group(title, ...children) {
  return h("section.group", {}, h("h3", {}, title), ...children);
}

/**
 * A line of a list that can be chosen.
 * @param {{ key: string, current?: boolean, greyed?: boolean, choose: () => void }} how
 * @param {...Child} children
 */
export function item({ key, current, greyed, choose }, ...children) {
  const attributes = { "data-key": key, "aria-current": current, click: choose };
  return h(greyed ? "button.item.greyed" : "button.item", attributes, ...children);
}

/**
 * @param {string} title
 * @param {string} remark
 */
export function titled(title, remark) {
  return h("span.grow", {}, title, remark !== "" && h("small", {}, remark));
}

/**
 * @param {string} label
 * @param {() => void} click
 * @param {{ main?: boolean, disabled?: boolean }} [how]
 */
export function button(label, click, { main, disabled } = {}) {
  return h(main ? "button.main" : "button", { "data-key": label, disabled, click }, label);
}

/**
 * @param {[id: string, label: Child][]} all
 * @param {string} current
 * @param {(id: string) => void} choose
 */
export function tabs(all, current, choose) {
  return all.map(([id, label]) =>
    h("button", { "data-key": id, "aria-current": id === current, click: () => choose(id) }, label),
  );
}

/**
 * @param {string[]} lines
 * @param {"ul" | "ol"} [kind]
 */
export function bullets(lines, kind = "ul") {
  return (
    lines.length > 0 &&
    h(
      kind,
      {},
      lines.map((line) => h("li", {}, line)),
    )
  );
}

/** @param {string} text */
export function hint(text) {
  return h("p.faint", {}, text);
}

/**
 * @param {string} name
 * @param {string} colour As `#rgb` or `#rrggbb`.
 */
export function symbolAddress(name, colour) {
  return `symbols/${name}/${colour.slice(1)}`;
}

/**
 * @param {string} name
 * @param {string} colour
 * @param {string} [meaning]
 */
export function symbol(name, colour, meaning = "") {
  return h("img.symbol", { src: symbolAddress(name, colour), alt: meaning });
}

/**
 * Only what is impossible or certain reads as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance >= 0.9995 && chance < 1 - 1e-9) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} number */
export function signed(number) {
  const whole = Math.round(number);
  return whole < 0 ? `−${-whole}` : `+${Math.abs(whole)}`;
}

/**
 * Whether a text has every word of a search, in any letter case.
 * @param {string} text
 * @param {string} search
 */
export function matches(text, search) {
  const lower = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

/**
 * XML with its tags and comments set off.
 * @param {string} text
 */
export function xml(text) {
  const pieces = text.trim().split(/(<!--[^]*?-->|<[^<>]*>)/);
  const styled = pieces.map((piece, index) =>
    index % 2 === 0 ? piece : h(piece.startsWith("<!--") ? "span.comment" : "span.tag", {}, piece),
  );
  return h("pre.xml", {}, styled);
}
