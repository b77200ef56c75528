// A rendering waits for several answers, and must stop as soon as a newer one has begun.

import { h } from "./dom.js";
import { Refusal } from "./server.js";

/** @import { Child } from "./dom.js" */

/** @typedef {<T>(answer: Promise<T>) => Promise<T>} Wait */

let newest = 0;

/**
 * Begins a rendering. What it waits for through the result never arrives once it is outdated.
 * @returns {Wait}
 */
export function beginRendering() {
  const own = ++newest;
  return (answer) => answer.finally(() => (own === newest ? undefined : new Promise(() => {})));
}

/**
 * What is shown in place of a part of the page that the server has no answer for.
 * @param {unknown} error
 * @returns {Child}
 */
export function explainRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return h("p.callout.bad", {}, `${error.message[0].toUpperCase()}${error.message.slice(1)}.`);
}
