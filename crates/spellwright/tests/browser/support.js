// Tests in a browser. Any error in the page's console, or any request to another address, fails one.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Driver, launch } from "./driver.js";

let browser;
after(() => browser?.close());

/** `needs` names further environment variables. */
export function browserTest(name, body, needs = []) {
  const missing = ["SPELLWRIGHT_CHROMIUM", ...needs].find((variable) => !process.env[variable]);
  test(name, { skip: missing && `needs ${missing}` }, async (context) => {
    browser ??= await launch();
    const bench = new Driver(browser);
    context.after(() => bench.close());
    await body(bench);
    assert.deepEqual(bench.errors, []);
  });
}
