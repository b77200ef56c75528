// Asks the server, and follows the changes to the mod's files.

import { setting } from "./state.js";

const MOST_ANSWERS_KEPT = 64;
const RETRY_MILLISECONDS = 2000;

/** @type {Map<string, Promise<unknown>>} */
const answers = new Map();

/** A question that has no answer, with the reason in words. */
export class Refusal extends Error {}

/**
 * An answer holds until the files change.
 * @template {keyof Answers} K
 * @param {K} name
 * @param {object} [details]
 * @returns {Promise<Answers[K]>}
 */
export function ask(name, details = {}) {
  const key = JSON.stringify([name, details]);
  const answer = answers.get(key) ?? askAnew(name, details);
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > MOST_ANSWERS_KEPT) answers.delete([...answers.keys()][0]);
  return /** @type {Promise<Answers[K]>} */ (answer);
}

/**
 * A question about the present situation.
 * @template {keyof Answers} K
 * @param {K} name
 * @param {object} [details]
 */
export function askHere(name, details = {}) {
  return ask(name, { setting: setting(), ...details });
}

/**
 * @template {keyof Answers} K
 * @param {K} name
 * @param {object} details
 * @returns {Promise<Answers[K]>}
 */
export async function askAnew(name, details) {
  const response = await fetch("ask", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ask: name, ...details }),
  }).catch(() => null);
  if (!response) throw new Refusal("the workbench has stopped: start `spellwright serve` again");
  if (!response.ok) throw new Refusal(`the workbench has no answer (status ${response.status})`);
  const answer = await response.json();
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/**
 * Tells of the first load and of each later one, and when the server goes away.
 * @param {(news: "first" | "reloaded" | "lost") => void} listener
 */
export async function followRevisions(listener) {
  let known = "0";
  for (;;) {
    const response = await fetch(`revision/after/${known}`).catch(() => null);
    const revision = response?.ok ? await response.text().catch(() => null) : null;
    if (revision === null) {
      listener("lost");
      known = "0";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    } else if (revision !== known) {
      answers.clear();
      listener(known === "0" ? "first" : "reloaded");
      known = revision;
    }
    // A browser has only a few connections for all its tabs.
    if (document.hidden) {
      await new Promise((resolve) =>
        document.addEventListener("visibilitychange", resolve, { once: true }),
      );
    }
  }
}
