// From saving a spell file to the new preview in the page, against a cold `check`; and the frames
// while the largest map is zoomed and panned.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

import { CORPUS, Driver, PROGRAM, launch, spellXml } from "./driver.js";

const ROUNDS = 15;
const ALLOWANCE = 100;
const CHECKOUTS = process.env.SPELLWRIGHT_CHECKOUTS;

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

async function timeEditLoop(browser, source) {
  const bench = new Driver(browser);
  for (const part of ["XML", "python"].filter((it) => existsSync(join(source, it)))) {
    cpSync(join(source, part), join(bench.folder, part), { recursive: true });
  }
  bench.write("Spells/x.xml", spellXml("SPELL_X", 10));
  const moves = JSON.stringify([{ do: "shift", unit: 0, to: [67, 30] }]);
  const page = await bench.serve(
    [".", "Wages of Sin Calabim"],
    `unit=0&spell=SPELL_X&moves=${moves}`,
  );
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const checked = Date.now();
    try {
      execFileSync(PROGRAM, ["check", bench.folder], { stdio: "ignore" });
    } catch (error) {
      // The mod has errors of its own.
      if (error.status !== 1) throw error;
    }
    const check = Date.now() - checked;
    await page.evaluate(noteWhenShown, `about ${11 + round} `);
    const saved = Date.now();
    bench.write("Spells/x.xml", spellXml("SPELL_X", 11 + round));
    rounds.push({ check, edit: (await page.evaluate(() => window.shownAt)) - saved });
    await bench.settle();
    await page.waitForTimeout(300);
  }
  await bench.close();
  // The first round only fills the caches.
  const [check, edit] = ["check", "edit"].map((key) =>
    median(rounds.slice(1).map((it) => it[key])),
  );
  const ratio = median(rounds.slice(1).map((it) => it.edit / (it.check + ALLOWANCE)));
  console.log(
    `${source}: save to preview ${edit} ms, check ${check} ms, ratio to check + ${ALLOWANCE} ms ${ratio.toFixed(2)}`,
  );
  return ratio;
}

/** Runs in the page. The time is taken after the frame in which the map is painted anew. */
function noteWhenShown(text) {
  const panel = document.getElementById("panel");
  window.shownAt = new Promise((resolve) => {
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    new MutationObserver(() => panel.textContent.includes(text) && afterFrame()).observe(panel, {
      childList: true,
    });
  });
}

async function timeFrames(browser) {
  const bench = new Driver(browser);
  const maps = join(CORPUS, "extramodmod");
  const page = await bench.serve([maps, "Nikis-Knight's Map of Erebus"], "camera=64,40,14");
  const frames = await page.evaluate(async () => {
    const [canvas, times] = [document.getElementById("map"), []];
    for (let frame = 0; frame < 120; frame++) {
      const deltaY = frame < 60 ? -12 : 12;
      canvas.dispatchEvent(
        new WheelEvent("wheel", { deltaY, clientX: 500 + frame * 4, clientY: 400 }),
      );
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  });
  console.log(
    `128x80 map: a frame every ${median(frames).toFixed(1)} ms, the slowest ${Math.max(...frames).toFixed(1)} ms`,
  );
  await bench.close();
}

if (CORPUS && process.env.SPELLWRIGHT_CHROMIUM) {
  const browser = await launch();
  const sources = [join(CORPUS, "more-naval-ai"), ...(CHECKOUTS ? [join(CHECKOUTS, "mnai")] : [])];
  for (const source of sources) {
    if ((await timeEditLoop(browser, source)) > 1) process.exitCode = 1;
  }
  await timeFrames(browser);
  await browser.close();
} else {
  console.error("Skipped: this benchmark needs SPELLWRIGHT_CORPUS and SPELLWRIGHT_CHROMIUM.");
}
