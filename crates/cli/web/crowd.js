// The page of `margrave crowd --report`: its controls, and what it says.

import { CrowdMap, DOING_COLOURS } from "./crowd-map.js";
import { Plan } from "./crowd-plan.js";
import { byId, say, swatch } from "./dom.js";
import { followKeys, followPointers, ZOOM_STEP } from "./gestures.js";

/** @import { Playback } from "./crowd-plan.js" */
/** @import { Moves } from "./gestures.js" */

/** How many pixels a click may miss a unit by, and an arrow key pans. */
const LEEWAY = 12;
const NUDGE = 40;

/** @type {Playback} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const plan = await Plan.unpack(data);
const canvas = byId("map", HTMLCanvasElement);
const map = new CrowdMap(plan, canvas);
const [slider, unitBox] = ["time", "unit"].map((id) => byId(id, HTMLInputElement));

let time = 0;
/** The frame that is asked for while it plays. @type {number | undefined} */
let playing;

function chosenUnit() {
  return unitBox.valueAsNumber in plan.paths ? unitBox.valueAsNumber : undefined;
}

/** @param {number} unit */
function story(unit) {
  const [start, goal] = [0, plan.makespan].map((step) => plan.tile(unit, step).join(", "));
  const steps = Array.from({ length: plan.cost(unit) }, (_, step) => plan.doing(unit, step));
  const waits = steps.filter((doing) => doing === "waiting").length;
  return `Unit ${unit} goes from (${start}) to (${goal}). It arrives at step ${steps.length}, and waits for ${waits}.`;
}

function show() {
  const [step, unit] = [Math.floor(time), chosenUnit()];
  map.draw(time, unit);
  slider.valueAsNumber = step;
  say("tick", `tick ${step} of ${plan.makespan}`);
  say("play", playing === undefined ? "Play" : "Pause");
  say(
    "readout",
    unit === undefined ? "Click a unit, or type its number, to see its path." : story(unit),
  );
  const doings = plan.paths.map((_, unit) => plan.doing(unit, step));
  const counts = Object.entries(DOING_COLOURS).map(([doing, colour]) =>
    swatch(colour, `${doings.filter((it) => it === doing).length} ${doing}`),
  );
  byId("key", HTMLElement).replaceChildren(...counts);
}

/** @param {number} at */
function pause(at) {
  if (playing !== undefined) cancelAnimationFrame(playing);
  [playing, time] = [undefined, at];
  show();
}

/** @param {number} since in milliseconds */
function play(since) {
  playing = requestAnimationFrame((now) => {
    time += (Math.max(now - since, 0) / 1000) * Number(byId("speed", HTMLSelectElement).value);
    if (time >= plan.makespan) pause(plan.makespan);
    else play(now);
  });
  show();
}

/**
 * @template {unknown[]} Args
 * @param {(...args: Args) => void} change
 * @returns {(...args: Args) => void}
 */
function showing(change) {
  return (...args) => {
    change(...args);
    show();
  };
}

/** @type {Moves} */
const moves = {
  drag: showing((from, to, factor) => map.drag(from, to, factor)),
  point: () => {},
  step: showing(([x, y]) => map.pan([(x * NUDGE) / map.scale, (y * NUDGE) / map.scale])),
  magnify: showing((factor) => map.magnify(factor)),
  reset: showing(() => map.magnify(0)),
};
followPointers(canvas, moves);
followKeys(canvas, moves);
byId("nearer", HTMLElement).onclick = () => moves.magnify(ZOOM_STEP ** 2);
byId("further", HTMLElement).onclick = () => moves.magnify(ZOOM_STEP ** -2);
byId("whole", HTMLElement).onclick = moves.reset;
canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const reach = Math.max(0.7, LEEWAY / map.scale);
  unitBox.value = String(
    plan.unitNear(map.pointAt([offsetX, offsetY]), time, reach) ?? unitBox.value,
  );
  show();
});
byId("play", HTMLElement).onclick = () => {
  if (playing !== undefined) return pause(Math.floor(time));
  if (time >= plan.makespan) time = 0;
  play(performance.now());
};
slider.oninput = () => pause(slider.valueAsNumber);
unitBox.oninput = show;

document.title = `${data.title} - Margrave crowd`;
say("title", data.title);
say("outcome", data.outcome);
slider.max = String(plan.makespan);
unitBox.max = String(plan.paths.length - 1);
new ResizeObserver(show).observe(canvas);
