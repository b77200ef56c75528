import assert from "node:assert/strict";

import { SCENARIO, spellXml } from "./driver.js";
import { browserTest } from "./support.js";

const HOSTILE = "<img src=x onerror=console.error(1)>";

browserTest("a cast can be made with the keyboard alone", async (bench) => {
  const page = await bench.serve();
  await bench.key("g", "ArrowLeft", "ArrowDown");
  assert.match(await bench.text("#tooltip"), /^11,7/);
  await bench.key("Enter");
  const focus = () => page.evaluate(() => document.activeElement.dataset.key);
  for (let presses = 0; presses < 30 && (await focus()) !== "SPELL_KING_TIDE"; presses++)
    await bench.key("Shift+Tab");
  await bench.key("Enter");
  assert.equal(await focus(), "SPELL_KING_TIDE");
  await bench.key("c");
  await bench.shows("#panel", "cast King Tide");
  await bench.key("Control+z");
  await bench.shows("#panel", "1 move undone");
  await bench.key("2", "/", "e", "b", "b");
  await bench.shows("#article h2", /Ebb Home|King Tide/);
  assert.equal(await page.inputValue("#search"), "ebb");
});

browserTest("a link restores the view", async (bench) => {
  const page = await bench.serve([], "camera=11,7,70");
  await bench.choose("#difficulty", "Deity");
  await bench.chooseKingTide();
  await bench.press("Cast");
  await bench.press("End turn");
  await bench.press("Undo");
  const view = async () => [
    await bench.text("main"),
    bench.camera(),
    await bench.page.inputValue("#difficulty"),
  ];
  await page.mouse.move(0, 0);
  const before = await view();
  await bench.open(page.url());
  assert.deepEqual(await view(), before);
});

browserTest("a garbled link is explained, and can be left behind", async (bench) => {
  await bench.serve([], "camera=a,b&unit=x&tile=1e9,2&panel=toString&moves=[{");
  await bench.shows("#panel", "castable");
  await bench.open(`${bench.address}#moves=[null]&undone=-4`);
  await bench.shows("#notice", "cannot be restored");
  await bench.press("Start afresh");
  await bench.shows("#panel", "castable");
});

browserTest("light and dark follow the system, can be switched, and are legible", async (bench) => {
  await bench.serve();
  const luminance = (colour) => {
    const [red, green, blue] = colour
      .match(/\d+/g)
      .map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const shades = async () => {
    const colours = await bench.page.evaluate(() => [
      getComputedStyle(document.body).backgroundColor,
      getComputedStyle(document.querySelector(".faint")).color,
    ]);
    return colours.map(luminance);
  };
  const [paper, faintInk] = await shades();
  assert.ok(paper / faintInk > 4.5);
  await bench.open(bench.page.url(), { colorScheme: "dark" });
  const [night, faintChalk] = await shades();
  assert.ok(faintChalk / night > 4.5);
  await bench.press("Switch between light and dark");
  assert.deepEqual(await shades(), [paper, faintInk]);
});

browserTest("a mod's text is never markup", async (bench) => {
  const escaped = HOSTILE.replace("<", "&lt;");
  const text = `<Civ4GameText><TEXT><Tag>TXT_KEY_X</Tag><English>${escaped}</English></TEXT></Civ4GameText>`;
  bench.run("new", ".");
  bench.write("XML/Text/x.xml", text);
  bench.write(
    "Spells/x.xml",
    spellXml("SPELL_X", 10, `<Description>TXT_KEY_X</Description><!-- ${HOSTILE} -->`),
  );
  bench.write(
    SCENARIO,
    bench.read(SCENARIO).replace(/(CityName|LeaderName)=.*/g, `$1=${HOSTILE.replaceAll("=", ":")}`),
  );
  const page = await bench.serve(["."], "camera=12,8,46&spell=SPELL_X");
  const isText = async (selector) => {
    await bench.shows(selector, "<img src");
    assert.equal(await page.locator("img[onerror], img[src=x], img:not([src])").count(), 0);
  };
  await bench.click([11, 7]);
  await bench.shows("#panel h2", HOSTILE);
  await isText("#caster");
  await bench.hover([13, 7]);
  await isText("#tooltip");
  await bench.press("Save as test");
  await bench.press("Save", "#test-dialog");
  await isText("#test-result");
  await bench.press("Close", "#test-dialog");
  for (const button of ["Cast", "Plan", "Terraform"]) {
    await bench.press(button);
    await isText("#panel");
  }
  await bench.press("Spellbook");
  await isText("#article h2");
  await isText("#article .xml");
  bench.write("Spells/x.xml", `<SpellInfo><Type>SPELL_X</Type>${HOSTILE}</SpellInfo>`);
  await isText("#breakage");
});
