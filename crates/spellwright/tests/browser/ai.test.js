import assert from "node:assert/strict";

import { browserTest } from "./support.js";

browserTest("the heat map shows where a spell is best cast, and why", async (bench) => {
  await bench.serve();
  await bench.click([16, 4]);
  await bench.shows("#panel .item", "Kiln Breath");
  await bench.press("Kiln Breath", "#caster");
  await bench.press("Where");
  assert.match(await bench.text("#panel .card"), /From 10,8[^]*\+\d+ enemy Tidecaller/);
  const [best, lesser] = [
    await bench.colour([10, 8], [0.5, 0.6]),
    await bench.colour([17, 4], [0.5, 0.6]),
  ];
  assert.ok(best[1] < lesser[1] && best[2] > best[1], `${best} is a deeper purple than ${lesser}`);
  assert.match(await bench.hover([15, 4]), /\+\d+ points from here/);

  await bench.click([15, 4]);
  await bench.press("Go there");
  await bench.shows("#caster", /Kilnwright.*at 15,4/);
});

browserTest("a terraforming mission is played a turn at a time", async (bench) => {
  await bench.serveStarter();
  await bench.press("Terraform");
  assert.match(await bench.text("#panel"), /Goal: /);
  for (let turn = 0; turn < 4; turn++) await bench.press("Play a turn");
  const text = await bench.text("#panel");
  assert.match(text, /after 4 turns/i);
  const gains = text.match(/(?<=\(\+)\d+/g).map(Number);
  assert.ok(Math.max(...gains) > 0, text);
  await bench.shows("#legend", "Changed");
  await bench.press("Undo");
  assert.match(await bench.text("#panel"), /after 3 turns/i);
});

browserTest("the plan is that of the command line", async (bench) => {
  await bench.serveStarter({}, "camera=12,8,46&panel=plan&spell=SPELL_KILN_BREATH");
  const plan = JSON.parse(
    bench.run("plan", ".", "GannetBay", "kiln_breath", "--player", "0", "--format", "json"),
  );
  const lines = [...plan.ways.flatMap((way) => way.steps.map((it) => it.text)), ...plan.reasons];
  assert.ok(lines.length > 0);
  for (const line of lines) await bench.shows("#panel li", line);
});
