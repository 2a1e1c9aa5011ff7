// Ties the controls to the map, the plots and the teams' cards.

import { groundColour } from "./colours.js";
import { byId, digits, element, tinted } from "./dom.js";
import { MapView } from "./map.js";
import { addPlots } from "./plots.js";
import { teamCard } from "./teams.js";
import { indexAt, unpackJson, unpackMoment } from "./unpack.js";

/** @import { Decision, Game } from "./game.d.ts" */

const MILLISECONDS_A_SCENE = 80;

/** @type {Game} */
const game = JSON.parse(byId("game", HTMLScriptElement).text);
/** @type {Decision[]} */
const decisions = await unpackJson(game.decisions);

const controls = {
  time: byId("time", HTMLInputElement),
  overlay: byId("overlay", HTMLSelectElement),
  team: byId("team", HTMLSelectElement),
  flags: byId("flags", HTMLInputElement),
  units: byId("units", HTMLInputElement),
  module: byId("module", HTMLSelectElement),
  routine: byId("routine", HTMLInputElement),
};
const playButton = byId("play", HTMLButtonElement);
const map = new MapView(game, byId("map", HTMLCanvasElement), byId("readout", HTMLElement));
const moveCursors = addPlots(game, byId("plots", HTMLElement), seek);
let newestRequest = 0;
let playing = 0;

async function refresh() {
  const request = ++newestRequest;
  const moment = await unpackMoment(game, {
    scene: controls.time.valueAsNumber,
    team: controls.team.selectedIndex,
    overlay: controls.overlay.value,
  });
  if (request !== newestRequest) return;
  map.show(moment, { flags: controls.flags.checked, units: controls.units.checked });
  moveCursors(moment.tick);
  const listed = decisions.filter((made) => made.tick <= moment.tick && isWanted(made));
  const cards = game.teams.map((ai, team) =>
    teamCard(
      {
        team,
        ai,
        pieces: moment.teams[team],
        decisions: listed.filter((made) => made.team === team),
      },
      { seek: seekAfter, mark: (at) => map.mark(at) },
    ),
  );
  byId("teams", HTMLElement).replaceChildren(...cards);
  const isAbsent = controls.overlay.value && !moment.overlay;
  byId("absent", HTMLElement).textContent = isAbsent ? "This team has no such overlay now." : "";
  byId("tick", HTMLOutputElement).value = `tick ${digits(moment.tick)}`;
}

/** @param {Decision} decision */
function isWanted({ module, routine }) {
  return ["", module].includes(controls.module.value) && (controls.routine.checked || !routine);
}

/** @param {number} tick */
function seek(tick) {
  controls.time.valueAsNumber = indexAt(game.scenes, tick);
  refresh();
}

/** @param {Decision} decision */
function seekAfter({ tick }) {
  seek(game.scenes.find((scene) => scene.tick >= tick)?.tick ?? tick);
}

function togglePlaying() {
  const atEnd = () => controls.time.value === controls.time.max;
  const advance = () => {
    controls.time.stepUp();
    refresh();
    if (atEnd()) togglePlaying();
  };
  if (!playing && atEnd()) controls.time.valueAsNumber = 0;
  clearInterval(playing);
  playing = playing ? 0 : window.setInterval(advance, MILLISECONDS_A_SCENE);
  playButton.textContent = playing ? "Pause" : "Play";
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} blank what choosing no name means
 * @param {string[]} names
 */
function offer(select, blank, names) {
  select.append(
    new Option(blank, ""),
    ...[...new Set(names)].map((name) => new Option(name, name)),
  );
}

function introduce() {
  document.title = `${game.title} · Margrave`;
  byId("title", HTMLElement).textContent = game.title;
  byId("outcome", HTMLElement).textContent = game.outcome;
  if (decisions.length < game.orders) {
    const notice = `${digits(decisions.length)} of ${digits(game.orders)} orders are kept`;
    byId("notice", HTMLElement).textContent = notice;
  }
  for (const name of [...game.terrains, ...game.resources]) {
    const entry = tinted(element("li", "swatch", name), `rgb(${groundColour(name)})`);
    byId("legend", HTMLElement).append(entry);
  }
  const overlays = game.overlays.flatMap(({ teams }) => teams.flat());
  offer(
    controls.overlay,
    "none",
    overlays
      .toSorted((a, b) => b.kind.localeCompare(a.kind) || a.name.localeCompare(b.name))
      .map(({ name }) => name),
  );
  offer(controls.module, "all modules", decisions.map(({ module }) => module).sort());
  controls.team.append(...game.teams.map((ai, team) => new Option(`team ${team}: ${ai}`)));
  controls.time.max = String(game.scenes.length - 1);
}

introduce();
for (const control of Object.values(controls)) control.addEventListener("input", refresh);
playButton.addEventListener("click", togglePlaying);
seek(Number.POSITIVE_INFINITY);
