// What a reader does with the playback of a crowd.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { boxOf, close, faults, folder, margrave, open, redraws, shows } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)><!-- & é.scen";

/** @type {number[][][]} */
let paths;

before(() => {
  writeFileSync(join(folder, "a.map"), "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
  writeFileSync(join(folder, MARKUP), "version 1\n0 a.map 5 2 0 0 4 0 4\n0 a.map 5 2 4 0 0 0 4\n");
  margrave("crowd", "a.map", MARKUP, "--agents", "2", "--report", "a.html", "--paths", "a.json");
  paths = JSON.parse(readFileSync(join(folder, "a.json"), "utf8"));
});

after(close);

test("it plays to the end, where all have arrived, and keeps names as text", async () => {
  const page = await open("a.html");
  assert.equal(await page.innerText("#title"), MARKUP);
  await shows(page, "#key", "0 arrived");
  await redraws(page, () => page.click("#play"));
  await shows(page, "#tick", `tick ${paths[0].length - 1} of`);
  await shows(page, "#key", "2 arrived");
  await shows(page, "#play", "Play");
});

test("a click finds each unit where its path has it", async () => {
  const page = await open("a.html");
  await page.fill("#time", "3");
  const { middle, width, height } = await boxOf(page, "#map");
  const scale = Math.min(width / 5, height / 2);
  for (const [unit, path] of paths.entries()) {
    const [x, y] = path[3];
    await page.mouse.click(middle.x + (x - 2) * scale, middle.y + (y - 0.5) * scale);
    await shows(page, "#readout", `Unit ${unit} goes from (${path[0].join(", ")})`);
  }
});

test("it fits a phone, and a typed number shows a path", async () => {
  const page = await open("a.html", { isMobile: true, viewport: { width: 390, height: 844 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await redraws(page, () => page.fill("#unit", "1"));
});

test("no page logged, threw or fetched anything", () => assert.deepEqual(faults, []));
