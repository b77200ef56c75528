import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { spellXml } from "./driver.js";
import { browserTest } from "./support.js";

const KING_TIDE = [".", "GannetBay", "king_tide", "--unit", "11,7"];

browserTest("a unit's spells are castable, or greyed with their reasons", async (bench) => {
  await bench.serve();
  await bench.click([16, 4]);
  await bench.shows("#caster .item:not(.greyed)", "Kiln Breath");
  await bench.shows("#caster .greyed", /Charcoal Burn.*outside its player's borders/);
  await bench.page.click("#caster summary");
  await bench.press("King Tide", "#caster");
  assert.match(await bench.text("#panel"), /Why not[^]*Tidecraft II/);
  assert.ok(await bench.page.isDisabled("[data-key=Cast]"));
});

browserTest(
  "a spell paints its area and outcomes, with charts and a warning of war",
  async (bench) => {
    const page = await bench.serveStarter();
    await bench.click([11, 7]);
    const tiles = [
      [10, 6],
      [4, 2],
      [12, 7],
    ];
    const colours = () => Promise.all(tiles.map((it) => bench.colour(it)));
    const before = await colours();
    await bench.press("King Tide", "#caster");
    const [inside, outside, hit] = await colours();
    assert.deepEqual(inside, before[0]);
    assert.notDeepEqual(outside, before[1]);
    assert.ok(hit[1] < before[2][1], "a tile that is hit turns red");

    const { outcomes } = JSON.parse(bench.run("preview", ...KING_TIDE, "--format", "json"));
    const hurt = outcomes.filter((it) => it.damage);
    for (const { damage } of hurt)
      await bench.shows("#panel .outcome", `mean ${damage.mean.toFixed(1)}`);
    assert.equal(await page.locator("#panel .chart").count(), hurt.length);
    await bench.shows("#panel [role=alert]", /War with Abbess Wenna30%/);
    assert.match(await bench.hover([12, 8]), /dies: 72/);
  },
);

browserTest("cast, undo, redo and end turn", async (bench) => {
  await bench.serve();
  await bench.chooseKingTide();
  const before = await bench.hover([12, 7]);
  await bench.press("Cast");
  assert.match(await bench.text("#panel"), /cast King Tide, with seed 1[^]*damage 0 → /);
  await bench.shows("#caster .greyed", /King Tide.*has cast/);
  await bench.press("Undo");
  await bench.press("Preview");
  assert.equal(await bench.hover([12, 7]), before);
  await bench.press("Redo");
  await bench.shows("#panel", "not now");
  await bench.press("End turn");
  await bench.shows("#caster .item:not(.greyed)", "King Tide");
});

browserTest("the download is what the command line saves", async (bench) => {
  const page = await bench.serveStarter();
  await bench.chooseKingTide();
  await page.getByLabel("Seed").fill("7");
  await bench.press("Cast");
  const [download] = await Promise.all([page.waitForEvent("download"), bench.press("Download")]);
  assert.equal(download.suggestedFilename(), "GannetBay.CivBeyondSwordWBSave");
  bench.run("cast", ...KING_TIDE, "--seed", "7", "--out", "after");
  assert.equal(readFileSync(await download.path(), "latin1"), bench.read("after"));
});

browserTest("any caster can be placed with any promotions, and moved", async (bench) => {
  const page = await bench.serve();
  await bench.click([10, 8]);
  await bench.press("Place a unit");
  await page.selectOption("#place-type", "UNIT_SPEARMAN");
  await page.fill("#place-search", "kilncraft ii");
  await page.getByLabel("Kilncraft II").check();
  await bench.press("Place", "#place-dialog");
  await bench.shows("#caster", /Spearman.*at 10,8.*Kilncraft II/);
  await bench.click([11, 8]);
  await bench.press("Move the caster here");
  await bench.shows("#caster .item:not(.greyed)", "Kiln Breath");
});

browserTest("a caster that fits the chosen spell is offered", async (bench) => {
  await bench.serve([], "camera=12,8,46&spell=SPELL_KILN_BREATH&tile=11,8");
  await bench.press("Place a caster that can");
  await bench.press("Place", "#place-dialog");
  await bench.shows("#panel header", /Kiln Breathcastable/);
});

browserTest("the difficulty changes the preview", async (bench) => {
  const xml = spellXml("SPELL_X", 10).replace(
    "<iDamage>",
    "<iDamage difficulty='HANDICAP_DEITY'>60</iDamage>$&",
  );
  await bench.serveStarter({ "Spells/x.xml": xml }, "camera=12,8,46&spell=SPELL_X");
  await bench.click([11, 7]);
  const mean = async () => Math.max(...(await bench.text("#panel")).match(/(?<=mean )[\d.]+/g));
  assert.ok((await mean()) < 15);
  await bench.choose("#difficulty", "Deity");
  assert.ok((await mean()) > 40);
});
