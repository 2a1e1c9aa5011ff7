import type { Position } from "margrave";
import { element } from "./dom.js";
import { frame, type Stage } from "./stage.js";
import { begin, brushRadius, chosenTool, toolButtons } from "./tools.js";

const ARROWS: Partial<Record<string, Position>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Partial<Record<string, number>> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

export function followKeys(stage: Stage): void {
  frame.onfocus = () => {
    if (frame.matches(":focus-visible")) aimAt(stage, cursorOf(stage));
  };
  document.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLSelectElement) return;
    const isUsed = anywhere(event.key) || (event.target === frame && onMap(stage, event));
    if (isUsed) event.preventDefault();
  };
}

function anywhere(key: string): boolean {
  let button = /^[1-6]$/.test(key)
    ? toolButtons[Number(key) - 1]
    : (undefined as HTMLElement | undefined);
  if (key.toLowerCase() === "p") button = element("#pause", HTMLElement);
  button?.click();
  return Boolean(button);
}

function onMap(stage: Stage, { key, shiftKey }: KeyboardEvent): boolean {
  const [from, step, zoom] = [cursorOf(stage), ARROWS[key], ZOOMS[key]];
  const next: Position = step ? [from[0] + step[0], from[1] + step[1]] : from;
  const to = stage.level.contains(next) ? next : from;
  if (zoom) {
    stage.camera.zoom(zoom, stage.camera.show(from));
    stage.cameraMoved();
  } else if (key === " " || key === "Enter" || (step && shiftKey)) {
    begin(stage, chosenTool(), from)(to);
  } else if (!step) {
    return false;
  }
  aimAt(stage, to);
  return true;
}

/** The cursor's tile, or at first the one in the middle of the stage. */
function cursorOf({ cursor, level, camera }: Stage): Position {
  if (cursor && level.contains(cursor.tile)) return cursor.tile;
  return camera.pick(camera.size[0] / 2, camera.size[1] / 2);
}

function aimAt(stage: Stage, tile: Position): void {
  const before = String(stage.camera.show(tile));
  stage.camera.follow(tile);
  if (String(stage.camera.show(tile)) !== before) stage.cameraMoved();
  stage.point({ tile, radius: brushRadius(stage) });
}
