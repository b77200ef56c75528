// A workbench in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

import { chromium } from "playwright-core";

export const PROGRAM = resolve(process.env.SPELLWRIGHT_PROGRAM ?? "target/debug/spellwright");
export const CORPUS = process.env.SPELLWRIGHT_CORPUS;
export const SPELLS = "XML/Units/CIV4SpellInfos.xml";
export const SCENARIO = "XML/Scenarios/GannetBay.CivBeyondSwordWBSave";
/** The whole of the demo's map, with room for badges. */
export const BAY = "camera=12,8,46";

export function launch() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath: process.env.SPELLWRIGHT_CHROMIUM, args });
}

/** The XML of a spell that hurts every enemy within two tiles. */
export function spellXml(id, damage, more = "") {
  const effect = `<TargetEntity>ENTITY_UNIT</TargetEntity><bImmunePlayer>1</bImmunePlayer>
    <bImmuneTeam>1</bImmuneTeam><bImmuneNeutral>1</bImmuneNeutral>
    <iDamage>${damage}</iDamage>`;
  return `<SpellInfo><Type>${id}</Type>${more}<iRange>2</iRange>
    <SpellEffects><SpellEffect>${effect}</SpellEffect></SpellEffects></SpellInfo>`;
}

export class Driver {
  errors = [];
  folder = mkdtempSync(join(tmpdir(), "spellwright-"));

  constructor(browser) {
    this.browser = browser;
  }

  run(...args) {
    return execFileSync(PROGRAM, args, { cwd: this.folder, encoding: "utf8" });
  }

  read(path) {
    return readFileSync(join(this.folder, path), "latin1");
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text, "latin1");
  }

  /** Writes the demo out, with some more files, and serves that. */
  async serveStarter(files = {}, view = BAY) {
    this.run("new", ".");
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    return this.serve(["."], view);
  }

  async serve(args = [], view = BAY) {
    const stdio = ["ignore", "pipe", "inherit"];
    this.server = spawn(PROGRAM, ["serve", ...args, "--port", "0"], { cwd: this.folder, stdio });
    const [greeting] = await once(this.server.stdout, "data");
    this.address = String(greeting).match(/http\S+/)[0];
    return this.open(`${this.address}#${view}`);
  }

  /** In a new tab, which knows only the link. */
  async open(link, options = {}) {
    await this.page?.close();
    this.page = await this.browser.newPage({ viewport: { width: 1800, height: 1000 }, ...options });
    this.page.on("console", (it) => it.type() === "error" && this.errors.push(it.text()));
    this.page.on("pageerror", (error) => this.errors.push(error.stack));
    this.page.on("request", (it) => it.url().includes(this.address) || this.errors.push(it.url()));
    await this.page.goto(link);
    await this.settle();
    return this.page;
  }

  async settle() {
    await this.page.waitForSelector("body[aria-busy=false]");
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** Presses the button whose name begins so. */
  async press(name, within = "body") {
    await this.page
      .locator(within)
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .first()
      .click();
    await this.settle();
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async choose(select, label) {
    await this.page.selectOption(select, { label });
    await this.settle();
  }

  text(selector) {
    return this.page.innerText(selector);
  }

  async shows(selector, pattern) {
    await this.page
      .locator(selector)
      .filter({ hasText: pattern })
      .first()
      .waitFor({ timeout: 15000 })
      .catch(async () => {
        assert.fail(`no ${pattern} in: ${await this.page.locator(selector).allInnerTexts()}`);
      });
  }

  camera() {
    const view = new URLSearchParams(new URL(this.page.url()).hash.slice(1));
    return view.get("camera").split(",").map(Number);
  }

  /** A point within a tile, on the canvas. */
  async point([x, y], [across, up] = [0.5, 0.5]) {
    const [centreX, centreY, size] = this.camera();
    const { width, height } = await this.page.locator("#map").boundingBox();
    return {
      x: width / 2 + (x + across - centreX) * size,
      y: height / 2 - (y + up - centreY) * size,
    };
  }

  async hover(tile) {
    await this.page.hover("#map", { position: await this.point(tile) });
    return this.text("#tooltip");
  }

  async click(tile) {
    await this.page.click("#map", { position: await this.point(tile) });
    await this.settle();
  }

  /** By default at the middle of a tile's left side, where nothing stands. */
  async colour(tile, shares = [0.12, 0.45]) {
    const read = ({ x, y }) => [
      ...document.getElementById("map").getContext("2d").getImageData(x, y, 1, 1).data,
    ];
    return (await this.page.evaluate(read, await this.point(tile, shares))).slice(0, 3);
  }

  /** The demo's best-known cast. */
  async chooseKingTide() {
    await this.click([11, 7]);
    await this.press("King Tide", "#caster");
  }

  async close() {
    await this.page?.close();
    this.server?.kill();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
