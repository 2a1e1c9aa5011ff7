// What a reader does with a report: by mouse, by keys and by touch.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import * as harness from "./harness.js";

/** @import { Decision } from "./game.d.ts" */

const { alter, boxOf, dataOf, folder, inflated, margrave, open, redraws, shows, tileRead } =
  harness;
const MARKUP = "</script><img src=x onerror=alert(1)><!-- & é.toml";
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };

/** @type {{ teams: { workers: number, warriors: number, explorers: number }[] }} */
let result;
/** @type {Decision[]} */
let decisions;

/** @param {RegExp} title */
function decided(title) {
  return decisions.findLast((it) => title.test(it.title)) ?? assert.fail(`no ${title}`);
}

/** @param {Decision} decision */
function openAt({ number }, more = "") {
  return open("game.html", { hash: `#decision=${number}${more}` });
}

before(() => {
  // `</script>` has a slash, so here it spans a folder and a file.
  mkdirSync(join(folder, "<"));
  writeFileSync(join(folder, MARKUP), margrave("profile", "nicowar"));
  writeFileSync(join(folder, "army.toml"), "based_on = 'margrave@1'\ncampaign.flag_warriors = 3");
  const game = ["--ai", `army.toml,${MARKUP}`, "--size", "64", "--ticks", "8000"];
  result = JSON.parse(margrave("play", ...game, "--report", "game.html", "--json"));
  const numbered = Object.entries(JSON.parse(String(inflated(dataOf("game.html").decisions))));
  decisions = numbered.map(([number, it]) => ({ ...it, number: Number(number) }));
});

after(harness.close);

test("the page opens on the last tick, agrees with the result, and keeps names as text", async () => {
  const page = await open("game.html");
  const { workers, warriors, explorers } = result.teams[0];
  await shows(page, "#tick", "tick 8,000");
  await shows(page, ".team", new RegExp(`${workers} workers`));
  const population = await page.locator(".plot .swatch").first().innerText();
  assert.equal(Number(population), workers + warriors + explorers);
  assert.equal(await page.locator(".plot .curve").count(), 4 * 2);
  assert.equal(await page.locator(".team h2").nth(1).innerText(), `Team 1: ${MARKUP}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.doesNotMatch(await page.innerText("body"), /Sides|Allied/);
  assert.match(await page.innerText(".axis"), /tick 0\s+2,000\s+4,000/);
  assert.match(await page.innerText("#legend"), /warrior.*war flag.*inn.*site.*wheat/s);
  assert.match(await page.innerText(".refusals"), /no more are wanted \(have \d+, want \d+; \w+/);
  const text = (await page.innerText("main")) + JSON.stringify(decisions);
  assert.doesNotMatch(text, /(?<![\d,])1 (workers|warriors|explorers|units|tiles)|[a-z]_[a-z]/);
});

test("a site comes with the room and the scores that the bot saw", async () => {
  for (const team of [0, 1]) {
    const build = decisions.findLast((it) => it.team === team && it.title.startsWith("Build"));
    const page = await openAt(build ?? assert.fail("no site"));
    const tick = `tick ${build?.tick.toLocaleString("en")}`;
    assert.match(await page.innerText(".story"), /places had room for \d × \d tiles.*lowest score/);
    const score = await page.locator("#detail tr").last().locator("td").first().innerText();
    assert.ok((await page.innerText("#readout")).endsWith(`site scores at ${tick}: ${score}`));
    assert.match(await page.innerText("#key"), /score [\d,]+ \(best\).*no room/s);
    assert.match(await page.innerText("#detail table"), /adds [\d,]+\s+\d+ steps?/);
    await page.selectOption("#overlay", "imap: no room to build");
    await shows(page, "#caption", `imap: no room to build: as of ${tick}.`);
    await shows(page, "#readout", `at ${tick}: no`);
  }
});

test("a site whose scores were not kept for the whole map still has those near it", async () => {
  alter("game.html", "long.html", (game) => {
    game.scores = deflateSync("{}").toString("base64");
  });
  const { number, tick } = decided(/^Build/);
  const page = await open("long.html", { hash: `#decision=${number}` });
  await shows(page, "#caption", "It was kept only near the site.");
  await shows(page, "#readout", /site scores at tick [\d,]+: \d/);
  await page.selectOption("#overlay", "imap: no room to build");
  await shows(page, "#readout", `at tick ${tick.toLocaleString("en")}: no`);
  await page.focus("#map");
  for (const key of ["Shift+ArrowDown", "Shift+ArrowDown"]) await page.keyboard.press(key);
  assert.doesNotMatch(await page.innerText("#readout"), /imap/);
});

test("a site has the gradients and regions of its own tick, however few samples were kept", async () => {
  alter("game.html", "sparse.html", (game) => {
    game.overlays = game.overlays.slice(-1);
  });
  const { number, tick } = decided(/^Build inn/);
  for (const [file, rest] of [
    ["sparse.html", "It was kept only near the site."],
    ["game.html", "Away from the site it is of tick"],
  ]) {
    const page = await open(file, { hash: `#decision=${number}` });
    const names = await page.locator("#overlay option").allInnerTexts();
    for (const name of ["regions", names.find((it) => it.startsWith("gradient: wheat, w")) ?? ""]) {
      await page.selectOption("#overlay", name);
      await shows(page, "#caption", `${name}: as of tick ${tick.toLocaleString("en")}. ${rest}`);
    }
    await shows(page, "#readout", /gradient: wheat.*: \d+ steps?$/);
  }
});

test("a filter that matches nothing says so", async () => {
  const page = await open("game.html", { hash: "#tick=0&whose=1&module=campaign" });
  assert.equal(await page.innerText("#decisions"), "No decision matches these filters.");
  await page.selectOption("#module", "inns");
  await shows(page, "#decisions", "Tick “Routine orders too”");
  await page.check("#routine");
  await shows(page, ".decision", "inns");
});

test("all text has a contrast of 4.5 to 1", async () => {
  // The first site, so that later decisions are listed too.
  const site = decisions.find((it) => it.title.startsWith("Build")) ?? assert.fail("no site");
  const page = await openAt(site, "&routine=1");
  await page.locator(".later").first().hover();
  const faint = await page.$$eval("body *:not(script, option)", (all) => {
    /** @param {string} colour */
    const parts = (colour) => colour.match(/[\d.]+/g)?.map(Number) ?? [];
    /** @param {number[]} rgb */
    const light = (rgb) =>
      [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, at) => sum + weight * ((rgb[at] / 255 + 0.055) / 1.055) ** 2.4,
        0.05,
      );
    const texts = all.filter((it) => [...it.childNodes].some((node) => node.nodeValue?.trim()));
    const isFaint = (/** @type {Element} */ text) => {
      const styles = [];
      for (let it = /** @type {Element | null} */ (text); it; it = it.parentElement) {
        styles.push(getComputedStyle(it));
      }
      const back = styles.map((it) => parts(it.backgroundColor)).find((it) => it[3] !== 0) ?? [];
      const opacity = styles.reduce((product, it) => product * Number(it.opacity), 1);
      const ink = parts(styles[0].color).map((it, at) => back[at] + opacity * (it - back[at]));
      return light(ink) / light(back) < 4.5;
    };
    return texts.filter(isFaint).map((it) => it.outerHTML);
  });
  assert.deepEqual(faint, []);
});

test("each order has a fate, and a move of an army is one decision", async () => {
  const fates = decisions.flatMap(({ orders }) => orders.map(({ fate }) => fate));
  assert.ok(
    fates.every((fate) => /^(done|begun|a site by|no site|it was gone|the game)/.test(fate)),
  );
  assert.ok(fates.some((fate) => /^a site by tick [\d,]+; finished by tick/.test(fate)));
  const move = decided(/^Move \d+ war flags to/);
  const alike = decisions.filter((it) => it.title === move.title && it.tick > move.tick - 20);
  assert.deepEqual(alike, [move]);
  const page = await openAt(move);
  assert.equal(await page.locator(".fates li").count(), move.orders.length);
});

test("choosing an order shows its tile as it was then, until the time changes", async () => {
  const raise = decided(/^Raise (\d+ )?war flag/);
  const page = await open("game.html", { hash: `#tick=${raise.tick}` });
  await page.locator(".decision", { hasText: raise.title }).last().click();
  await shows(page, "#readout", new RegExp(`team ${raise.team}: .*war flag`));
  await shows(page, "#caption", "Bright square");
  await page.hover("#map");
  assert.deepEqual(await tileRead(page), raise.area?.slice(0, 2));

  await page.fill("#time", "0");
  await shows(page, "#readout", /at tick 0/);
  assert.doesNotMatch(await page.innerText("#readout"), /flag/);
  assert.equal(await page.locator(".decision[aria-current]").count(), 0);
  assert.ok(await page.$eval("#readout", (it) => it.scrollWidth <= it.clientWidth));
});

test("the buttons step through decisions, which can be narrowed and are all in the list", async () => {
  const page = await open("game.html", { hash: "#tick=0&whose=1&module=construction" });
  const builds = decisions.filter((it) => it.team === 1 && it.title.startsWith("Build"));
  for (const [button, build] of /** @type {const} */ ([
    ["#next", 0],
    ["#next", 1],
    ["#previous", 0],
  ])) {
    await page.click(button);
    await shows(page, "#detail h2", builds[build].title);
  }
  await page.selectOption("#whose", "");
  await page.selectOption("#module", "");
  await page.check("#routine");
  assert.ok(decisions.length > 300);
  await page.waitForFunction((count) => {
    document.querySelector("#decisions")?.scrollBy(0, 1e6);
    return document.querySelectorAll(".decision").length === count;
  }, decisions.length);
});

test("while it plays, the list stays where it is scrolled to and takes a click", async () => {
  const page = await open("game.html", { hash: "#tick=2000" });
  await page.click("#play");
  await page.hover("#decisions");
  const first = decisions.find(({ routine }) => !routine)?.title ?? "";
  await page.waitForFunction((title) => {
    document.querySelector("#decisions")?.scrollTo(0, 0);
    return document.querySelector(".decision")?.textContent.includes(title);
  }, first);
  await page.mouse.wheel(0, -1e5);
  await page.waitForFunction(() => document.querySelector("#decisions")?.scrollTop === 0);
  await redraws(page, async () => {});
  assert.equal(await page.$eval("#decisions", (it) => it.scrollTop), 0);
  await page.locator(".decision").first().click();
  await shows(page, "#detail h2", first);
  assert.equal(await page.innerText("#play"), "Play");
});

test("every overlay is drawn, dated and has a key, and a reload keeps the view", async () => {
  const page = await open("game.html", { hash: "#tick=7000" });
  await page.hover("#map");
  const names = await page.locator("#overlay option").allInnerTexts();
  const gradient = names.find((name) => name.startsWith("gradient: wheat")) ?? "";
  for (const name of [gradient, "threat", "regions"]) {
    await redraws(page, () => page.selectOption("#overlay", name));
    await shows(page, "#caption", new RegExp(`${name}: as of tick 6,\\d+`));
    await shows(page, "#readout", `${name} at tick`);
    assert.ok((await page.locator("#key .swatch").count()) > 0);
  }
  await redraws(page, () => page.uncheck("#units"));
  await page.hover("#map");
  await redraws(page, () => page.mouse.wheel(0, -100));
  await page.fill("#time", "100");
  await shows(page, "#tick", "3,200");
  await page.reload();
  await shows(page, "#tick", "3,200");
  assert.equal(await page.inputValue("#overlay"), "regions");
});

test("all of it works by keys", async () => {
  const page = await open("game.html", { hash: "#tick=4000" });
  await page.focus("#units");
  for (const key of ["Tab", "ArrowLeft", "Shift+ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual(await tileRead(page), [31, 40]);
  await redraws(page, () => page.keyboard.press("+"));

  await page.focus("#routine");
  for (const key of ["Tab", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.locator(".decision[aria-current]:focus").waitFor();
  const first = await page.innerText("#tick");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.locator(".decision[aria-current]:focus").waitFor();
  assert.notEqual(await page.innerText("#tick"), first);
});

test("on a phone it takes taps and pinches, and fits either way up", async () => {
  const page = await open("game.html", PHONE);
  const { middle } = await boxOf(page, "#map");
  const offCentre = async () => {
    await page.touchscreen.tap(middle.x + 120, middle.y);
    return (await tileRead(page))[0] - 32;
  };
  const before = await offCentre();
  const touch = await page.context().newCDPSession(page);
  for (const [type, spread] of /** @type {const} */ ([
    ["touchStart", 30],
    ["touchMove", 60],
    ["touchMove", 120],
  ])) {
    const touchPoints = [-spread, spread].map((dx, id) => ({ x: middle.x + dx, y: middle.y, id }));
    await redraws(page, () => touch.send("Input.dispatchTouchEvent", { type, touchPoints }));
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok(Math.abs((await offCentre()) - before / 4) <= 1);

  const sideways = [
    { width: 844, height: 390 },
    { width: 667, height: 320 },
  ];
  for (const viewport of [PHONE.viewport, ...sideways]) {
    await page.setViewportSize(viewport);
    for (const control of ["#overlay", "#map", "#whole", "#play", "#next", "#time"]) {
      const { y, height } = await boxOf(page, control);
      assert.ok(height >= 44 && y >= 0 && y + height <= viewport.height, control);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  }
});

test("a resumed game says so, and so does a loss", async () => {
  margrave("play", "--ai", "rush@1,idle", "--size", "64", "--ticks", "3000", "--save", "saved");
  margrave("play", "--resume", "saved", "--report", "end.html");
  const page = await open("end.html");
  await shows(page, "header", "The record starts at tick 3,000");
  await shows(page, "header", /Team 1 \(idle\) had lost by tick/);
  await shows(page, ".team", "Lost by tick");
  assert.equal(await page.locator(".loss").count(), 4);
});

test("sides, shown inns and conversions are told, and agree with the result", async () => {
  const host = "modules = ['births', 'construction', 'inns', 'hospitality']";
  const profile = ["based_on = 'margrave@1'", host, "hospitality.from_units = 1"];
  writeFileSync(join(folder, "host.toml"), profile.join("\n"));
  const game = "--ai host.toml,idle,idle,idle --side-size 2 --size 64 --ticks 6000".split(" ");
  const { teams } = JSON.parse(margrave("play", ...game, "--report", "sides.html", "--json"));
  const page = await open("sides.html");
  await shows(page, "header", "Sides: teams 0 and 1 against teams 2 and 3.");
  const cards = await page.locator(".team").allInnerTexts();
  assert.match(cards[0], /Allied with team 1\.\s+Shows its inns to teams 2 and 3\./);
  assert.match(cards[0], new RegExp(`\n${teams[0].converts} units came over`));
  assert.match(cards[2], new RegExp(`\n${teams[2].deserters} units went over`));
  await shows(page, ".plot", new RegExp(`Converts\\s*${teams[0].converts}`));
  await shows(page, ".plot", "Deserters");

  await page.selectOption("#module", "hospitality");
  await page.locator(".decision").first().click();
  await shows(page, ".fates li", "Show the inns to team 2: done");
  await page.fill("#time", "0");
  await shows(page, "#tick", "tick 0");
  assert.doesNotMatch(await page.innerText("#teams"), /its inns|came over|went over/);
});

test("a map that is not square is drawn once, and money is plotted if there is any", async () => {
  alter("game.html", "odd.html", (game) => {
    game.width = 32;
    for (const scene of game.scenes) {
      const left = inflated(scene.ground).filter((_, tile) => tile % 64 < 32);
      scene.ground = deflateSync(left).toString("base64");
    }
    for (const { tick, teams } of game.counts) teams[0].money = tick;
  });
  const page = await open("odd.html");
  await shows(page, ".plot", /Money\s*8,000/);
  const drawn = await page.$eval("canvas", (canvas) => {
    const row = canvas.getContext("2d")?.getImageData(0, canvas.height / 2, canvas.width, 1).data;
    return (row?.filter((alpha, byte) => byte % 4 === 3 && alpha > 0).length ?? 0) / canvas.height;
  });
  assert.ok(Math.abs(drawn - 32 / 64) < 0.01, `${drawn}`);
});

test("nothing failed, and nothing was fetched", () => {
  assert.deepEqual(harness.faults, []);
});
