// The mouse, and one or two fingers.

import type { Point } from "./lattice.js";
import { frame, type Stage } from "./stage.js";
import { begin, brushRadius, chosenTool, dragging, markerNear, type Stroke } from "./tools.js";

const MIDDLE = 1;
const RIGHT = 2;
/** A finger paints only once it has moved so many pixels or is lifted, since a pinch may follow. */
const SLACK = 8;

function pointOf({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = frame.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function between(one: Point, other: Point): Point {
  return [other[0] - one[0], other[1] - one[1]];
}

class Pointers {
  readonly #stage: Stage;
  readonly #down = new Map<number, Point>();
  #stroke: Stroke | undefined;
  /** Where a finger has come down, until it is known what it is doing. */
  #pending: Point | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  press(event: PointerEvent): void {
    const point = pointOf(event);
    frame.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, point);
    this.#stroke = this.#pending = undefined;
    this.#stage.isMidStroke = true;
    if (this.#down.size > 1 || event.button === MIDDLE) return;
    if (event.pointerType === "touch") this.#pending = point;
    else this.#start(point, event.button === RIGHT ? "erase" : chosenTool());
  }

  move(event: PointerEvent): void {
    const [stage, point, last] = [this.#stage, pointOf(event), this.#down.get(event.pointerId)];
    const tile = stage.camera.pick(...point);
    if (event.pointerType !== "touch") {
      const isOnMarker = frame.classList.toggle("grab", Boolean(markerNear(stage, point)));
      stage.point({ tile, radius: isOnMarker ? 0 : brushRadius(stage) });
    }
    if (!last) return;
    this.#down.set(event.pointerId, point);
    if (this.#pending && Math.hypot(...between(this.#pending, point)) > SLACK) {
      this.#start(this.#pending, chosenTool());
    }
    if (this.#stroke) this.#stroke(tile);
    else if (!this.#pending) this.#slide(last, point);
  }

  release(event: PointerEvent): void {
    if (this.#pending && event.type === "pointerup") this.#start(this.#pending, chosenTool());
    this.#down.delete(event.pointerId);
    this.#stroke = this.#pending = undefined;
    this.#stage.isMidStroke = this.#down.size > 0;
  }

  #start(point: Point, tool: string): void {
    const stage = this.#stage;
    const near = markerNear(stage, point);
    const isErased = tool === "erase" && near && stage.level.cities.includes(near);
    this.#pending = undefined;
    if (near && !isErased) this.#stroke = dragging(stage, near);
    else this.#stroke = begin(stage, tool, near ?? stage.camera.pick(...point));
  }

  /** Keeps the map under a pointer that has moved, and under the other finger if there is one. */
  #slide(last: Point, point: Point): void {
    const { camera } = this.#stage;
    const other = [...this.#down.values()].find((at) => at !== point);
    const [x, y] = between(last, point);
    if (other) {
      const [before, now] = [last, point].map((at) => Math.hypot(...between(other, at)) || 1);
      camera.zoom(now / before, [(other[0] + last[0]) / 2, (other[1] + last[1]) / 2]);
    }
    camera.pan(other ? [x / 2, y / 2] : [x, y]);
    this.#stage.cameraMoved();
  }
}

export function followPointers(stage: Stage): void {
  const pointers = new Pointers(stage);
  frame.onpointerdown = pointers.press.bind(pointers);
  frame.onpointermove = pointers.move.bind(pointers);
  frame.onpointerup = frame.onpointercancel = pointers.release.bind(pointers);
  frame.onpointerleave = () => stage.point(undefined);
  frame.oncontextmenu = (event) => event.preventDefault();
  frame.onwheel = (event) => {
    event.preventDefault();
    stage.camera.zoom(2 ** (-event.deltaY / 400), pointOf(event));
    stage.cameraMoved();
  };
}
