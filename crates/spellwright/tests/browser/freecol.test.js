import assert from "node:assert/strict";
import { join } from "node:path";

import { CORPUS } from "./driver.js";
import { browserTest } from "./support.js";

const FILE = "rich/specification.xml";

function modWith(grain) {
  return `<freecol-specification id="rich"><tile-types>
  <tile-type id="model.tile.plains" preserve="true">
    <production tile-production="veryHigh"><output goods-type="model.goods.grain" value="${grain}"/></production>
  </tile-type>
</tile-types></freecol-specification>`;
}

async function serveWithMod(bench) {
  bench.write("rich/mod.xml", `<mod id="rich"/>`);
  bench.write(FILE, modWith(17));
  return bench.serve([join(CORPUS, "freecol/data/rules/freecol"), "--mod", "rich"], "");
}

browserTest(
  "FreeCol's levels stand side by side, with what a mod changes and where from",
  async (bench) => {
    const page = await serveWithMod(bench);
    assert.match(
      await bench.text("#tables"),
      /starting units[^]*Very Easy\s+Easy[^]*Veteran Soldier[^]*colony centre/i,
    );
    await bench.choose("#row-filter", "Rows that rich changes");
    assert.ok((await page.locator("#tables tbody tr").count()) < 6);
    await bench.press("17");
    assert.match(
      await bench.text("#origin"),
      /Plains · Grain · Very Easy[^]*rich.specification\.xml:3[^]*rich: \d → 17/,
    );

    const origin = await bench.text("#origin");
    await bench.open(page.url());
    assert.equal(await bench.text("#origin"), origin);
  },
  ["SPELLWRIGHT_CORPUS"],
);

browserTest(
  "FreeCol's page follows edits, and outlasts a broken file",
  async (bench) => {
    await serveWithMod(bench);
    bench.write(FILE, modWith(23));
    await bench.shows("#tables .modded", "23");
    bench.write(FILE, modWith(29).replace("</tile-type>", ""));
    await bench.shows("#breakage", "specification.xml");
    await bench.shows("#tables .modded", "23");
  },
  ["SPELLWRIGHT_CORPUS"],
);
