import assert from "node:assert/strict";

import { spellXml } from "./driver.js";
import { browserTest } from "./support.js";

const FILE = "Spells/x.xml";

async function previewX(bench) {
  await bench.serveStarter({ [FILE]: spellXml("SPELL_X", 10) }, "camera=12,8,46&spell=SPELL_X");
  await bench.click([11, 7]);
  await bench.shows("#panel", "about 10 ");
}

browserTest(
  "saving a file refreshes the preview and the problems, and keeps the selection",
  async (bench) => {
    await previewX(bench);
    const link = bench.page.url();
    bench.write(FILE, spellXml("SPELL_X", 33).replace("<bImmunePlayer>1", "<bImmunePlayer>0"));
    await bench.shows("#panel", "about 33 ");
    assert.equal(bench.page.url(), link);
    await bench.shows("#views .chip", /\d/);
    await bench.press("Problems");
    await bench.shows("#problems .problem", /harms-own-player.*Spells.x\.xml:3/s);
    await bench.press("Open spell");
    await bench.shows("#article .problem", "not its own player");
  },
);

browserTest("a broken file shows its errors, and the last good rules stay", async (bench) => {
  await previewX(bench);
  bench.write(FILE, spellXml("SPELL_X", 20).replace("</iRange>", "</iRnge>"));
  await bench.shows("#breakage", /last good rules.*iRnge/s);
  await bench.settle();
  await bench.shows("#panel", "about 10 ");
  bench.write(FILE, spellXml("SPELL_X", 20));
  await bench.shows("#panel", "about 20 ");
  assert.ok(await bench.page.isHidden("#breakage"));
});

browserTest("casts that were made are made again by the new rules", async (bench) => {
  await previewX(bench);
  await bench.press("Cast");
  assert.doesNotMatch(await bench.text("#panel"), /dies/);
  bench.write(FILE, spellXml("SPELL_X", 900));
  await bench.shows("#panel", "dies");
  bench.write(FILE, spellXml("SPELL_X", 10, "<iCasterMinLevel>30</iCasterMinLevel>"));
  await bench.shows("#panel", /Skipped: .*level 30/);
});

browserTest("the situation is saved as a test that passes", async (bench) => {
  await previewX(bench);
  await bench.press("Save as test");
  await bench.page.fill("#test-name", "X at the bay");
  await bench.press("Save", "#test-dialog");
  await bench.shows("#test-result", "tests/saved-x-at-the-bay.toml");
  assert.match(bench.run("test", ".", "tests/saved-x-at-the-bay.toml"), /1 passed, 0 failed/);
  bench.write(FILE, spellXml("SPELL_X", 11));
  assert.throws(() => bench.run("test", ".", "tests/saved-x-at-the-bay.toml"), { status: 1 });
});

browserTest("the built-in demo shows the test that it cannot save", async (bench) => {
  await bench.serve();
  await bench.chooseKingTide();
  await bench.press("Save as test");
  await bench.press("Save", "#test-dialog");
  await bench.shows("#test-result", /no folder.*spell = "SPELL_KING_TIDE"/s);
});
