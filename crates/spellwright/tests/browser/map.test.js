import assert from "node:assert/strict";
import { join } from "node:path";

import { CORPUS, SCENARIO } from "./driver.js";
import { browserTest } from "./support.js";

browserTest("without arguments, the demo opens on a cast", async (bench) => {
  await bench.serve([], "");
  assert.match(await bench.text("#panel"), /castable/);
  assert.ok((await bench.page.locator("#panel .outcome").count()) > 0);
});

browserTest("the map is drawn, with a legend and details under the pointer", async (bench) => {
  await bench.serve();
  assert.deepEqual(await bench.colour([0, 0]), [0x6f, 0xa3, 0xcc], "ocean");
  assert.deepEqual(await bench.colour([7, 7], [1, 0.5]), [0x3d, 0x8f, 0xd1], "a river");
  assert.deepEqual(
    await bench.colour([13, 7], [0.52, 0.55]),
    [0xd0, 0x4a, 0x00],
    "an enemy's city",
  );
  for (const entry of [
    "Grassland",
    "Hills",
    "River",
    "Forest",
    "Farm",
    "Resource",
    "City",
    "Enemy",
  ]) {
    await bench.shows("#legend li", entry);
  }
  assert.match(
    await bench.hover([13, 7]),
    /Plains[^]*Land of Margrave Osric \(enemy\)[^]*Slipware, size/,
  );
  assert.match(await bench.hover([11, 7]), /Tidecaller[^]*Tidecraft II/);
});

browserTest("dragging pans, and the wheel zooms around the pointer", async (bench) => {
  const page = await bench.serve([], "camera=12,8,90");
  const { x, y } = await page.locator("#map").boundingBox();
  await page.mouse.move(x + 500, y + 300);
  await page.mouse.down();
  await page.mouse.move(x + 320, y + 390, { steps: 4 });
  await page.mouse.up();
  await page.waitForURL(/camera=14,9,90/);

  const before = await bench.hover([13, 7]);
  const point = await bench.point([13, 7]);
  await page.mouse.wheel(0, -200);
  await page.waitForURL(() => bench.camera()[2] > 100);
  await page.hover("#map", { position: { x: point.x + 1, y: point.y } });
  assert.equal(await bench.text("#tooltip"), before);
});

browserTest("terrains that nobody has seen get looks of their own", async (bench) => {
  bench.run("new", ".");
  for (const path of [SCENARIO, "XML/Terrain/CIV4TerrainInfos.xml"]) {
    bench.write(
      path,
      bench.read(path).replace(/\bTERRAIN_(PLAINS|DESERT|TUNDRA|SNOW)\b/g, "TERRAIN_ZZ$1"),
    );
  }
  const page = await bench.serve(["."]);
  const swatches = await page.$$eval("#legend .swatch:not(.line)", (all) =>
    all.map((it) => it.style.background.match(/\d+/g)),
  );
  assert.equal(swatches.length, 8);
  for (const [index, one] of swatches.entries()) {
    for (const other of swatches.slice(index + 1)) {
      assert.ok(Math.hypot(...one.map((it, part) => it - other[part])) > 25, `${one} and ${other}`);
    }
  }
});

browserTest("another scenario can be picked", async (bench) => {
  await bench.serve();
  await bench.choose("#scenario", "Practice field");
  assert.doesNotMatch(await bench.text("#legend"), /City/);
  await bench.choose("#scenario", "GannetBay");
  await bench.shows("#legend", "City");
});

browserTest(
  "every scenario of a real mod opens, and the largest map can be roamed",
  async (bench) => {
    const page = await bench.serve([join(CORPUS, "extramodmod")]);
    let widest = { width: 0 };
    for (const name of await page.locator("#scenario option").allInnerTexts()) {
      await bench.choose("#scenario", name);
      assert.ok(await page.isHidden("#notice"), name);
      await bench.press("Place a unit");
      const width = Number(await page.getAttribute("#place-x", "max")) + 1;
      await bench.press("Cancel");
      if (width > widest.width) widest = { width, name };
    }
    assert.equal(widest.width, 128);
    await bench.choose("#scenario", widest.name);
    await bench.press("Whole map");
    await page.waitForURL(/camera=64,40,/);
    await bench.settle();
    assert.match(await bench.hover([127, 79]), /^127,79/);
  },
  ["SPELLWRIGHT_CORPUS"],
);
