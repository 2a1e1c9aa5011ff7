// Opens a real report in Chromium. MARGRAVE names the command; CHROMIUM, the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><img src=x onerror=alert(1)><!-- & é.toml";

const folder = mkdtempSync(join(tmpdir(), "margrave-"));
/** @type {import("playwright-core").Browser} */
let browser;
/** @type {import("playwright-core").Page} */
let page;
/** @type {{ ticks: number, teams: { workers: number, warriors: number, explorers: number }[] }} */
let result;
/** @type {string[]} */
const faults = [];

/** @param {string[]} args */
function margrave(...args) {
  return execFileSync(process.env.MARGRAVE ?? "margrave", args, { cwd: folder, encoding: "utf8" });
}

function picture() {
  return page.evaluate(() => document.querySelector("canvas")?.toDataURL());
}

/** Waits for the map to change after `action`, and fails if it does not.
 * @param {() => Promise<unknown>} action */
async function redraws(action) {
  const old = await picture();
  await action();
  await page.waitForFunction((was) => document.querySelector("canvas")?.toDataURL() !== was, old);
}

/** @param {string} tick */
function reaches(tick) {
  return page.locator("#tick").getByText(`tick ${tick}`, { exact: true }).waitFor();
}

before(async () => {
  // `</script>` has a slash, so here it spans a folder and a file.
  mkdirSync(join(folder, "<"));
  writeFileSync(join(folder, MARKUP), margrave("profile", "nicowar"));
  const game = ["--ai", `margrave,${MARKUP}`, "--size", "64", "--ticks", "6000"];
  result = JSON.parse(margrave("play", ...game, "--report", "game.html", "--json"));
  const found = () => execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? found() });
  page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "game.html")).href);
  await reaches("6,000");
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test("the page opens on the last tick and agrees with the result", async () => {
  const { workers, warriors, explorers } = result.teams[0];
  assert.match(
    await page.locator(".team").first().innerText(),
    new RegExp(`\\b${workers} workers`),
  );
  const population = await page.locator(".plot .swatch").first().innerText();
  assert.equal(Number(population), workers + warriors + explorers);
  assert.equal(await page.locator(".plot .curve").count(), 4 * 2);
});

test("names stay text", async () => {
  assert.equal(await page.locator(".team h2").nth(1).innerText(), `Team 1: ${MARKUP}`);
  assert.equal(await page.locator("img").count(), 0);
});

test("orders show their module and reason, and can be narrowed to a module", async () => {
  const reasons = await page.locator(".decision .why").allInnerTexts();
  assert.ok(reasons.length > 0 && reasons.every((reason) => /^.+: .+/.test(reason)));
  assert.ok((await page.locator(".refusals li").count()) > 0);
  const [module] = reasons[0].split(":");
  await page.selectOption("#module", module);
  await page.waitForFunction(
    (name) =>
      [...document.querySelectorAll(".why")].every((why) => why.textContent.startsWith(name)),
    module,
  );
  await page.selectOption("#module", "");
});

test("the imap and a gradient are drawn and can be read", async () => {
  const names = await page.locator("#overlay option").allInnerTexts();
  for (const start of ["imap", "gradient"]) {
    const name = names.find((offered) => offered.startsWith(start)) ?? assert.fail(`no ${start}`);
    await redraws(() => page.selectOption("#overlay", name));
  }
  await redraws(() => page.selectOption("#team", { index: 1 }));
  await page.hover("#map");
  assert.match(await page.innerText("#readout"), /^\(3[12], 3[12]\) \w+/);
});

test("the map zooms, and units can be hidden", async () => {
  await redraws(() => page.uncheck("#units"));
  await page.hover("#map");
  await redraws(() => page.mouse.wheel(0, -100));
});

test("the slider goes back to before any decision, and Play moves on", async () => {
  await redraws(() => page.fill("#time", "0"));
  await reaches("0");
  assert.equal(
    await page
      .locator(".decision")
      .filter({ hasText: /^[1-9]/ })
      .count(),
    0,
  );
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("output")?.value !== "tick 0");
});

test("nothing failed, and nothing was fetched", () => {
  assert.deepEqual(faults, []);
});
