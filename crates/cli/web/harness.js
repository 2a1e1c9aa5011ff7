// Makes real reports and opens them in Chromium. MARGRAVE names the command; CHROMIUM, the browser.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Game, Packed } from "./game.d.ts" */

const DATA = /(?<=type="application\/json">).*(?=<\/script>)/;

export const folder = mkdtempSync(join(tmpdir(), "margrave-"));
/** Whatever any page logged, threw or fetched. @type {string[]} */
export const faults = [];
/** @type {Browser | undefined} */
let browser;

/** @param {string[]} args */
export function margrave(...args) {
  return execFileSync(process.env.MARGRAVE ?? "margrave", args, { cwd: folder, encoding: "utf8" });
}

/**
 * @param {string} file
 * @returns {Game}
 */
export function dataOf(file) {
  return JSON.parse(readFileSync(join(folder, file), "utf8").match(DATA)?.[0] ?? "");
}

/** @param {Packed} packed */
export function inflated(packed) {
  return inflateSync(Buffer.from(packed, "base64"));
}

/**
 * Copies a report with its data changed, for what no generated game has.
 * @param {string} file
 * @param {string} copy
 * @param {(game: Game) => void} change
 */
export function alter(file, copy, change) {
  const game = dataOf(file);
  change(game);
  const data = JSON.stringify(game).replaceAll("<", "\\u003c");
  const page = readFileSync(join(folder, file), "utf8").replace(DATA, () => data);
  writeFileSync(join(folder, copy), page);
}

/**
 * @param {string} file
 * @param {BrowserContextOptions & { hash?: string }} options
 */
export async function open(file, { hash = "", ...options } = {}) {
  const found = () => execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM ?? found() });
  await Promise.all(browser.contexts().map((context) => context.close()));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(pathToFileURL(join(folder, file)).href + hash);
  await shows(page, "#tick", /tick/);
  return page;
}

export async function close() {
  await browser?.close();
  rmSync(folder, { recursive: true });
}

/**
 * Waits for `text` in the first element that has it, and fails if it does not come.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

/**
 * Waits for the map to change after `action`, and fails if it does not.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function redraws(page, action) {
  const old = await page.evaluate(() => document.querySelector("canvas")?.toDataURL());
  await action();
  await page.waitForFunction((was) => document.querySelector("canvas")?.toDataURL() !== was, old);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function boxOf(page, selector) {
  const box = await page.locator(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not shown`);
  return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
}

/**
 * The tile that the read-out names.
 * @param {Page} page
 */
export async function tileRead(page) {
  const [, x, y] = (await page.innerText("#readout")).match(/^\((\d+), (\d+)\)/) ?? [];
  return [Number(x), Number(y)];
}
