// Drives the built playground in Chromium. CHROMIUM names another browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import test, { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { pathIn } from "./built.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const CARDS = ["field", "route", "sight", "regions", "roads", "crowd"];
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const HALLS = "type octile\nheight 3\nwidth 7\nmap\n...@...\n.......\n...@...\n";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
/** Whatever any page logged, threw or fetched. @type {string[]} */
const faults = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(() => browser.close());

/** @param {BrowserContextOptions} options */
async function open(options = {}) {
  const viewport = { width: 1100, height: 700 };
  const page = await browser.newPage({ viewport, reducedMotion: "reduce", ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(pathToFileURL(resolve(pathIn("BUILT"), "playground.html")).href);
  await shows(page, "#route", /steps/);
  return page;
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/**
 * Waits for the result on each of `cards` to change after `action`, and fails if one does not.
 * @param {Page} page
 * @param {string[]} cards
 * @param {() => Promise<unknown>} action
 */
async function changes(page, cards, action) {
  const old = await Promise.all(cards.map((card) => page.innerText(`#${card} span`)));
  await action();
  for (const [at, card] of cards.entries()) {
    await page.locator(`#${card} span`, { hasNotText: old[at] }).waitFor();
  }
}

/**
 * Opens a map without walls or cities near its middle, and gives the screen's point for a tile.
 * @param {Page} page
 */
async function openPlain(page) {
  const text = `type octile\nheight 21\nwidth 31\nmap\n${`${".".repeat(31)}\n`.repeat(21)}`;
  await drop(page, "plain.map", Buffer.from(text));
  await shows(page, "#field", "651 tiles");
  const box = await page.locator("#stage").boundingBox();
  assert.ok(box);
  const scale = Math.min(box.width / 31, box.height / 21);
  /** @type {(x: number, y: number) => [number, number]} */
  return (x, y) => [
    box.x + box.width / 2 + (x - 15) * scale,
    box.y + box.height / 2 + (y - 10) * scale,
  ];
}

/** @type {(page: Page, name: string, bytes: Buffer, type?: string) => Promise<void>} */
async function drop(page, name, bytes, type = "") {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name, { type: file.type }));
      return transfer;
    },
    { name, type, bytes: [...bytes] },
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

/** @type {(page: Page, from: [number, number], to: [number, number], button?: "right") => Promise<void>} */
async function drag(page, from, to, button) {
  await page.mouse.move(...from);
  await page.mouse.down({ button: button ?? "left" });
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up({ button: button ?? "left" });
}

test("it opens with every answer and its time, and a crowd that arrives", async () => {
  const page = await open({ reducedMotion: "no-preference" });
  for (const card of CARDS) await shows(page, `#${card} em`, /^[\d.]+ (µs|ms)$/);
  await shows(page, "#crowd", /300 units, [1-9]\d* arrival/);
  await changes(page, ["route", "sight", "roads"], () => page.getByText("Hexes").click());
  await changes(page, ["field"], () => page.selectOption("#land", "rooms"));
  await changes(page, ["field"], () => page.getByText("New map").click());
  await page.uncheck("#roads input");
  await shows(page, "#roads", "off");
  await page.fill("#units", "600");
  await shows(page, "#crowd", "600 units");
});

test("the mouse paints, erases, drags the flag and founds a city", async () => {
  const page = await open();
  const at = await openPlain(page);
  await changes(page, ["field", "regions"], () => drag(page, at(20, 0), at(20, 20)));
  await page.mouse.move(...at(20, 9));
  await shows(page, "#readout", "(20, 9) wall");
  await page.mouse.move(...at(25, 10));
  await shows(page, "#readout", "no way to the flag");
  await drag(page, at(18, 10), at(22, 10), "right");
  await page.mouse.move(...at(25, 10));
  await shows(page, "#readout", /\(25, 10\) open, \d+ to the flag/);

  await page.getByText("Flag", { exact: true }).click();
  await page.mouse.click(...at(12, 8));
  await shows(page, "#readout", "(12, 8) open, 0 to the flag");
  await page.getByText("Marsh", { exact: true }).click();
  await drag(page, at(12, 8), at(14, 12));
  await shows(page, "#readout", "(14, 12) open, 0 to the flag");
  await page.getByText("City", { exact: true }).click();
  await changes(page, ["roads"], () => page.mouse.click(...at(14, 8)));
});

test("the keys move a cursor, pick tools and paint", async () => {
  const page = await open();
  await openPlain(page);
  await page.focus("#stage");
  /** @type {(...keys: string[]) => Promise<void>} */
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("ArrowRight", "4", "Space", "ArrowDown", "ArrowDown", "ArrowDown");
  await shows(page, "#readout", "(16, 13) open, 30 to the flag");
  await press("2", "Space");
  await shows(page, "#readout", "(16, 13) marsh, 60 to the flag");
  await press("1", "+", "Shift+ArrowLeft");
  await shows(page, "#readout", "(15, 13) wall");
  await changes(page, ["crowd"], () => press("p"));
});

test("on a phone all fits, a finger paints, and two zoom without painting", async () => {
  const page = await open(PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const last = await page.locator("#crowd").boundingBox();
  assert.ok(last && last.y + last.height <= 844, "the times show beside the map");

  const at = await openPlain(page);
  const session = await page.context().newCDPSession(page);
  /** @type {(...moments: [number, number][][]) => Promise<void>} */
  const touch = async (...moments) => {
    for (const [step, fingers] of [...moments, []].entries()) {
      const type = step === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await changes(page, ["field", "regions"], () => touch([at(20, 0)], [at(20, 9)], [at(20, 20)]));

  const picture = () => page.evaluate(() => document.querySelector("canvas")?.toDataURL());
  const [field, before] = [await page.innerText("#field span"), await picture()];
  await touch([at(10, 5), at(12, 5)], [at(7, 5), at(15, 5)], [at(4, 5), at(17, 5)]);
  await page.waitForFunction(
    (was) => document.querySelector("canvas")?.toDataURL() !== was,
    before,
  );
  assert.equal(await page.innerText("#field span"), field);
});

test("files open as they are saved, and their names and text stay text", async () => {
  const page = await open();
  const windows = `\ufeff${HALLS.replaceAll("\n", "\r\n")}`;
  const markup = "<img src=x onerror=console.log(1)>";
  for (const encoding of /** @type {const} */ (["utf8", "utf16le"])) {
    await drop(page, markup + encoding, Buffer.from(windows, encoding));
    await shows(page, "#title", `${markup}${encoding}, 7 × 3`);
    await shows(page, "#field", "19 tiles");
  }
  await drop(page, markup, Buffer.from(HALLS.replace("...@", "<b>@")));
  await shows(page, "#message", /Cannot open <img .*line 5 has the tile '<'/);
  await drop(page, "level.tmx", Buffer.from('<?xml version="1.0"?><map/>'));
  await shows(page, "#message", "the command line reads Tiled's maps");
  await drop(page, "rock.map", Buffer.from(HALLS.replaceAll(".", "@")));
  await shows(page, "#message", "no open tile");
  await shows(page, "#title", "7 × 3");

  await page.setInputFiles("#files", "../../docs/navigation.png");
  await shows(page, "#title", "navigation.png");
  await page.setInputFiles("#files", "/usr/share/games/glob2/maps/Muka.map");
  await shows(page, "#title", "Muka.map, 64 × 128");
});
