// What a stroke does, whether it is made by mouse, finger or keys.

import type { Position } from "margrave";
import type { Topic } from "./answers.js";
import { element } from "./dom.js";
import type { Point } from "./lattice.js";
import { MARSH, OPEN, WALL } from "./level.js";
import type { Stage } from "./stage.js";

/** Goes on to the next tile of a stroke. */
export type Stroke = (tile: Position) => void;

const COSTS: Partial<Record<string, number>> = { wall: WALL, marsh: MARSH, erase: OPEN };
/** How many pixels from a marker a press takes hold of it. */
const GRIP = 16;

const brush = element("#brush", HTMLInputElement);
export const toolButtons = [...document.querySelectorAll<HTMLInputElement>("[name=tool]")];

export function chosenTool(): string {
  return toolButtons.find((button) => button.checked)?.value ?? "wall";
}

/** In tiles. The brush grows with a large map, so that it can still be seen. */
export function brushRadius({ camera }: Stage, tool = chosenTool()): number {
  return tool in COSTS ? (brush.valueAsNumber - 0.45) * Math.max(1, 6 / camera.scale) : 0;
}

export function markerNear({ level, camera }: Stage, [x, y]: Point): Position | undefined {
  const gap = (marker: Position) => {
    const [markerX, markerY] = camera.show(marker);
    return Math.hypot(markerX - x, markerY - y);
  };
  const nearest = level.markers.reduce((one, other) => (gap(other) < gap(one) ? other : one));
  return gap(nearest) < Math.max(GRIP, camera.scale / 2) ? nearest : undefined;
}

export function dragging(stage: Stage, marker: Position): Stroke {
  const { level } = stage;
  let topics: Topic[] = ["roads"];
  if (marker === level.flag) topics = ["field", "route"];
  if (marker === level.scout) topics = ["sight", "route"];
  return (tile) => {
    if (!level.isOpen(tile)) return;
    [marker[0], marker[1]] = tile;
    stage.markersMoved(topics);
  };
}

/** Uses `tool` on `start`, and gives the rest of the stroke. */
export function begin(stage: Stage, tool: string, start: Position): Stroke {
  const { level } = stage;
  const cost = COSTS[tool];
  let stroke: Stroke;
  if (cost !== undefined) stroke = painting(stage, tool, cost, start);
  else if (tool === "city") stroke = founding(stage, start);
  else stroke = dragging(stage, tool === "flag" ? level.flag : level.scout);
  stroke(start);
  return stroke;
}

function painting(stage: Stage, tool: string, cost: number, start: Position): Stroke {
  const { level, camera } = stage;
  let last = start;
  return (tile) => {
    const radius = brushRadius(stage, tool);
    const tiles = camera.lattice.line(last, tile).flatMap((at) => camera.lattice.disc(at, radius));
    last = tile;
    stage.paint(tiles, cost);
    if (tool !== "erase") return;
    const erased = new Set(tiles.map(String));
    level.cities = level.cities.filter((city) => !erased.has(String(city)));
    stage.markersMoved([]);
  };
}

function founding(stage: Stage, start: Position): Stroke {
  const { level } = stage;
  const old = level.cities.find((city) => String(city) === String(start));
  const city = old ?? ([...start] satisfies Position);
  if (!old && level.isOpen(city)) level.cities.push(city);
  return dragging(stage, city);
}
