// Ties the controls to the map, the plots, the decisions and the teams' cards.

import { readAddress, writeAddress } from "./address.js";
import { decisionDetail } from "./detail.js";
import { byId, element, say } from "./dom.js";
import { ZOOM_STEP } from "./gestures.js";
import { legendRows, overlayKey } from "./legend.js";
import { DecisionList } from "./list.js";
import { MapView } from "./map.js";
import { addPlots } from "./plots.js";
import { indexAt, Recording } from "./recording.js";
import { sides, teamCards } from "./teams.js";
import { digits } from "./words.js";

/** @import { Decision, Game, Moment } from "./game.d.ts" */

const MILLISECONDS_A_SCENE = 80;
/** Browsers limit how often an address may change. */
const SCENES_AN_ADDRESS = 8;

/** @type {Game} */
const game = JSON.parse(byId("game", HTMLScriptElement).text);
const recording = await Recording.open(game);

const layers = {
  overlay: byId("overlay", HTMLSelectElement),
  team: byId("team", HTMLSelectElement),
  flags: byId("flags", HTMLInputElement),
  units: byId("units", HTMLInputElement),
};
const filters = {
  whose: byId("whose", HTMLSelectElement),
  module: byId("module", HTMLSelectElement),
  routine: byId("routine", HTMLInputElement),
};
const slider = byId("time", HTMLInputElement);
const map = new MapView(game, byId("map", HTMLCanvasElement));
const list = new DecisionList(byId("decisions", HTMLElement), choose);
const moveCursors = addPlots(game, byId("plots", HTMLElement), seek);
/** @type {Decision | undefined} */
let chosen;
let newestRequest = 0;
let shownRequest = 0;
let playing = 0;

function now() {
  return { tick: chosen?.tick ?? game.scenes[slider.valueAsNumber].tick, chosen };
}

async function refresh() {
  const [request, scene, time] = [++newestRequest, slider.valueAsNumber, now()];
  const siting = chosen && recording.sitings[chosen.number];
  const team = layers.team.selectedIndex;
  const overlay = layers.overlay.value || (team === chosen?.team && siting?.scores.name) || "";
  const [moment, cards] = await Promise.all([
    recording.moment({ ...time, scene, team, overlay }),
    teamCards(game, game.scenes[scene]),
  ]);
  if (request !== newestRequest) return;
  shownRequest = request;
  const [flags, units] = [layers.flags.checked, layers.units.checked];
  map.show(moment, { flags, units, order: chosen?.area, room: siting?.room });
  moveCursors(time.tick);
  byId("teams", HTMLElement).replaceChildren(...cards);
  byId("key", HTMLElement).replaceChildren(...overlayKey(moment.overlay));
  const hint = element("p", "quiet", "Choose a decision to see why, and what became of it.");
  byId("detail", HTMLElement).replaceChildren(
    ...(chosen ? decisionDetail(chosen, siting) : [hint]),
  );
  list.show(time, playing !== 0);
  say("caption", caption(moment, overlay));
  slider.ariaValueText = `tick ${digits(time.tick)}`;
  say("tick", slider.ariaValueText);
}

/**
 * Says which ticks the map shows, where that is not the chosen one.
 * @param {Moment} moment
 * @param {string} wanted the name of an overlay
 */
function caption({ tick, closeUp, overlay }, wanted) {
  const whose = `Team ${layers.team.value}`;
  const parts = [];
  if (overlay) parts.push(`${whose}, ${overlay.name}: as of tick ${digits(overlay.tick)}.`);
  else if (wanted) parts.push(`${whose}: no such overlay was kept from this tick or before.`);
  if (overlay?.restTick !== undefined) {
    parts.push(`Away from the site it is of tick ${digits(overlay.restTick)}.`);
  } else if (overlay?.within) parts.push("It was kept only near the site.");
  if (closeUp) {
    parts.push(
      `Bright square of the map: tick ${digits(closeUp.tick)}; outside it: ${digits(tick)}.`,
    );
  } else if (chosen) parts.push(`The nearest scene after the order is of tick ${digits(tick)}.`);
  return parts.join(" ");
}

function remember() {
  writeAddress({ ...layers, ...filters }, { tick: now().tick, decision: chosen?.number });
}

function update() {
  remember();
  refresh();
}

/** @param {number} tick */
function seek(tick) {
  chosen = undefined;
  slider.valueAsNumber = indexAt(game.scenes, tick);
  update();
}

/** @param {Decision | undefined} decision */
function choose(decision) {
  if (!decision) return;
  pause();
  chosen = decision;
  slider.valueAsNumber = indexAt(game.scenes, decision.tick) + 1;
  layers.team.selectedIndex = decision.team;
  if (decision.area) map.visit(decision.area);
  map.canvas.scrollIntoView({ block: "nearest" });
  update();
}

function filter() {
  const [whose, module, routine] = [filters.whose.value, filters.module.value, filters.routine];
  /** @param {Decision} made */
  const isWanted = (made) =>
    ["", String(made.team)].includes(whose) && ["", made.module].includes(module);
  const wanted = recording.decisions.filter(isWanted);
  const hint = wanted.length > 0 ? " Tick “Routine orders too” to see the routine ones." : "";
  const listed = wanted.filter((made) => routine.checked || !made.routine);
  list.list(listed, `No decision matches these filters.${hint}`);
}

function play() {
  const advance = () => {
    // A slow machine would otherwise never get to show a scene.
    if (shownRequest !== newestRequest) return;
    chosen = undefined;
    slider.stepUp();
    if (slider.value === slider.max) pause();
    if (!playing || slider.valueAsNumber % SCENES_AN_ADDRESS === 0) remember();
    refresh();
  };
  if (slider.value === slider.max) slider.valueAsNumber = 0;
  playing = window.setInterval(advance, MILLISECONDS_A_SCENE);
  say("play", "Pause");
}

function pause() {
  clearInterval(playing);
  playing = 0;
  say("play", "Play");
  remember();
}

function followAddress() {
  const { tick, decision } = readAddress({ ...layers, ...filters });
  const found = recording.decisions.find(({ number }) => number === decision);
  filter();
  if (found) choose(found);
  else seek(Number.isNaN(tick) ? Number.POSITIVE_INFINITY : tick);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} blank what choosing no name means
 * @param {string[]} names
 */
function offer(select, blank, names) {
  const sorted = [...new Set(names)].sort();
  select.append(new Option(blank, ""), ...sorted.map((name) => new Option(name, name)));
}

function introduce() {
  const [{ decisions, overlays }, start] = [recording, game.scenes[0].tick];
  document.title = `${game.title} · Margrave`;
  say("title", game.title);
  const losses = game.teams.flatMap(({ ai, lost }, team) =>
    lost === null ? [] : `Team ${team} (${ai}) had lost by tick ${digits(lost)}.`,
  );
  say("outcome", [game.outcome, ...losses].join(" "));
  say("sides", sides(game));
  if (start > 0) {
    say("start", `The record starts at tick ${digits(start)}, where a saved game was resumed.`);
  }
  if (decisions.length < game.decided) {
    say("notice", `${digits(decisions.length)} of ${digits(game.decided)} decisions are kept.`);
  }
  byId("help", HTMLElement).before(...legendRows(game));
  // On a small screen it would come between the map and the chosen decision.
  byId("legend", HTMLDetailsElement).open = matchMedia("(width >= 900px)").matches;
  const names = overlays.flat().map(({ name }) => name);
  offer(layers.overlay, "automatic", names);
  const modules = decisions.map(({ module }) => module);
  offer(filters.module, "all modules", modules);
  offer(filters.whose, "all teams", []);
  for (const select of [layers.team, filters.whose]) {
    select.append(
      ...game.teams.map(({ ai }, team) => new Option(`team ${team}: ${ai}`, `${team}`)),
    );
  }
  slider.max = String(game.scenes.length - 1);
}

function listen() {
  const buttons = {
    play: () => (playing ? pause() : play()),
    previous: () => choose(list.neighbour(now(), -1)),
    next: () => choose(list.neighbour(now(), 1)),
    nearer: () => map.magnify(ZOOM_STEP ** 2),
    further: () => map.magnify(ZOOM_STEP ** -2),
    whole: () => map.reset(),
  };
  for (const [id, action] of Object.entries(buttons)) {
    byId(id, HTMLButtonElement).addEventListener("click", action);
  }
  for (const control of Object.values(filters)) control.addEventListener("input", filter);
  for (const control of Object.values({ ...layers, ...filters })) {
    control.addEventListener("input", update);
  }
  slider.addEventListener("input", () => {
    chosen = undefined;
    refresh();
  });
  slider.addEventListener("change", remember);
  window.addEventListener("hashchange", followAddress);
}

introduce();
listen();
followAddress();
