import { type Topology, UNREACHABLE } from "margrave";
import { checkbox, TOPICS } from "./answers.js";
import { element, write } from "./dom.js";
import { readFiles } from "./files.js";
import { followKeys } from "./keys.js";
import { generate } from "./lands.js";
import { Level, OPEN, WALL } from "./level.js";
import { followPointers } from "./pointers.js";
import { frame, frameSize, Stage } from "./stage.js";

/** The side of a tile of a small map, in CSS pixels: on a phone, and at most on a large screen. */
const TILE_PIXELS = [7, 14];
/** Milliseconds. */
const RETIME_EVERY = 60;

const [land, size] = ["#land", "#size"].map((id) => element(id, HTMLSelectElement));
const [message, pause] = ["#message", "#pause"].map((id) => element(id, HTMLElement));
const picker = element("#files", HTMLInputElement);
let seed = 1;

function topology(): Topology {
  return element("[name=topology]:checked", HTMLInputElement).value as Topology;
}

/** A map in the shape of the stage. */
function madeUp(): Level {
  const [across, down] = frameSize();
  const pixels = Math.max(TILE_PIXELS[0], Math.min(TILE_PIXELS[1], Math.sqrt(across * down) / 80));
  const [width, height] = [across, down].map((side) => {
    return Math.max(24, Math.round((side / pixels) * Math.sqrt(Number(size.value))));
  });
  entitle(land.selectedOptions[0].text, width, height);
  return new Level(generate(land.value, width, height, seed), topology());
}

function entitle(name: string, width: number, height: number): void {
  write("#title", `${name}, ${width} × ${height}`);
  message.hidden = true;
}

async function open(files: File[]): Promise<void> {
  if (files.length === 0) return;
  try {
    const level = new Level(await readFiles(files), topology());
    stage.show(level);
    entitle(files[0].name, level.width, level.height);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    write("#message", `Cannot open ${files.map((file) => file.name).join(", ")}: ${cause}`);
    message.hidden = false;
  }
}

function readout({ cursor, level, answers }: Stage): string {
  if (!cursor || !level.contains(cursor.tile)) return "";
  const index = level.index(cursor.tile);
  const [cost, distance] = [level.data[index], answers.results.field?.[index]];
  const text = `(${cursor.tile.join(", ")}) ${cost === WALL ? "wall" : cost === OPEN ? "open" : "marsh"}`;
  if (cost === WALL || distance === undefined) return text;
  return `${text}, ${distance === UNREACHABLE ? "no way" : distance} to the flag`;
}

function setPaused(isPaused: boolean): void {
  stage.isPaused = isPaused;
  pause.textContent = isPaused ? "Play" : "Pause";
}

function animate(now: number): void {
  requestAnimationFrame(animate);
  stage.draw(now);
  write("#readout", readout(stage));
}

const stage = new Stage(madeUp());
followPointers(stage);
followKeys(stage);
setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
new ResizeObserver(() => stage.fit()).observe(frame);
requestAnimationFrame(animate);
setInterval(() => stage.isMidStroke || stage.answers.retime(stage.level), RETIME_EVERY);

for (const topic of TOPICS) checkbox(topic).onchange = () => stage.answers.outdate([topic]);
checkbox("crowd").onchange = element("#units", HTMLElement).oninput = () => stage.restartCrowd();
element("#topology", HTMLElement).onchange = () => stage.retile(topology());
land.onchange = size.onchange = () => stage.show(madeUp());
element("#new", HTMLElement).onclick = () => {
  seed++;
  stage.show(madeUp());
};
pause.onclick = () => setPaused(!stage.isPaused);
frame.addEventListener("pointerdown", () => {
  message.hidden = true;
});

element("#open", HTMLElement).onclick = () => picker.click();
picker.onchange = async () => {
  await open([...(picker.files ?? [])]);
  picker.value = "";
};
document.ondragover = document.ondragleave = (event) => {
  event.preventDefault();
  frame.classList.toggle("target", event.type === "dragover");
};
document.ondrop = async (event) => {
  event.preventDefault();
  frame.classList.remove("target");
  await open([...(event.dataTransfer?.files ?? [])]);
};
