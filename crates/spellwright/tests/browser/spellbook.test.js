import assert from "node:assert/strict";
import { join } from "node:path";

import { CORPUS } from "./driver.js";
import { browserTest } from "./support.js";

const LEGACY = `<SpellInfo><Type>SPELL_OLD</Type><bHasCasted>1</bHasCasted><bAllowAI>1</bAllowAI>
  <AddPromotionType1>PROMOTION_FLEET</AddPromotionType1></SpellInfo>`;

browserTest("the spellbook is searched by names and rules, and filtered", async (bench) => {
  const page = await bench.serve([], "view=book");
  const found = () => page.locator("#found .item .grow").allInnerTexts();
  assert.equal((await found()).length, 24);
  await page.fill("#search", "water DAMAGE");
  await bench.settle();
  assert.deepEqual(await found(), ["King Tide"]);
  assert.match(await bench.text("#article .words"), /deal about 45 Water damage/);
  assert.match(await bench.text("#article .xml"), /^<SpellInfo>[^]*<iDamage>45<\/iDamage>/);

  await page.fill("#search", "");
  await bench.choose("#filter", "With Python");
  assert.deepEqual(await found(), ["Ebb Home", "Herring Run", "Kiln Spout"]);
});

browserTest("a legacy spell has its migrated form beside it", async (bench) => {
  await bench.serveStarter({ "Spells/old.xml": LEGACY }, "view=book&filter=legacy");
  assert.match(await bench.text("#article"), /<AddPromotionType1>/);
  assert.match(await bench.text("#migrated"), /<SpellEffect>[^]*<AddPromotion>PROMOTION_FLEET/);
  await bench.press("Try it on the map");
  await bench.shows("#panel header", /Old.*castable/i);
});

browserTest(
  "a real mod's spell goes from the spellbook to a preview",
  async (bench) => {
    await bench.serve(
      [join(CORPUS, "more-naval-ai"), "Wages of Sin Calabim"],
      "view=book&search=maelstrom",
    );
    await bench.shows("#migrated", "<TargetEntity>");
    await bench.press("Try it on the map");
    await bench.shows("#panel", "Place a caster that can");
    await bench.press("Place a caster that can");
    await bench.press("Place", "#place-dialog");
    await bench.shows("#caster .chip", "Air II");
    await bench.shows("#panel header", "Maelstrom");
  },
  ["SPELLWRIGHT_CORPUS"],
);
