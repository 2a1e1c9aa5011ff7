import type { Position, Topology } from "margrave";
import { Answers, checkbox, report, TOPICS, type Topic } from "./answers.js";
import { Camera } from "./camera.js";
import { element } from "./dom.js";
import { drawFigures, type Scene } from "./figures.js";
import { GroundPainter } from "./ground.js";
import type { Point } from "./lattice.js";
import type { Level } from "./level.js";
import { Traffic } from "./traffic.js";

/** Milliseconds for a step of the crowd. */
const TICK = 110;
/** Beyond this many pixels, painting the ground would hold up a stroke. */
const MOST_PIXELS = 2_500_000;

export const frame = element("#stage", HTMLElement);
const [ground, figures] = ["#ground", "#figures"].map((id) => element(id, HTMLCanvasElement));
const units = element("#units", HTMLInputElement);

export function frameSize(): Point {
  return [Math.max(1, frame.clientWidth), Math.max(1, frame.clientHeight)];
}

/** A level on show. Changes only mark what is out of date, and each frame catches up once. */
export class Stage {
  level: Level;
  camera: Camera;
  answers = new Answers();
  cursor: Scene["cursor"];
  isPaused = false;
  isMidStroke = false;
  readonly #painter = new GroundPainter(ground);
  #traffic: Traffic | undefined;
  readonly #stale = new Set<"aim" | "ground" | "walls" | "goals" | "figures">();
  #progress = 1;
  #lastFrame = 0;

  constructor(level: Level) {
    [this.level, this.camera] = [level, new Camera(level, frameSize())];
    this.show(level);
  }

  show(level: Level): void {
    [this.level, this.answers, this.cursor] = [level, new Answers(), undefined];
    this.fit();
    this.restartCrowd();
  }

  retile(topology: Topology): void {
    this.level.topology = topology;
    this.show(this.level);
  }

  /** Shows the whole level, on a frame that may have another size. */
  fit(): void {
    this.camera = new Camera(this.level, frameSize());
    this.cameraMoved();
  }

  restartCrowd(): void {
    this.#traffic?.free();
    this.#traffic = checkbox("crowd").checked
      ? new Traffic(this.level, units.valueAsNumber)
      : undefined;
    if (!this.#traffic) report("crowd", "off");
    this.#stale.add("figures");
  }

  point(cursor: Scene["cursor"]): void {
    this.cursor = cursor;
    this.#stale.add("figures");
  }

  cameraMoved(): void {
    this.#stale.add("aim");
  }

  paint(tiles: Position[], cost: number): void {
    this.level.paint(tiles, cost);
    this.answers.outdate(TOPICS);
    this.#stale.add("walls").add("ground");
  }

  markersMoved(topics: readonly Topic[]): void {
    this.answers.outdate(topics);
    this.#stale.add("goals");
  }

  /** Brings the page up to `now`, and tells whether any answer is new. */
  draw(now: number): boolean {
    const { level, camera, answers, cursor } = this;
    const isNew = answers.refresh(level, this.isMidStroke);
    const isMoving = this.#moveCrowd(now);
    if (this.#stale.has("aim")) this.#aim();
    if (isNew || this.#stale.has("aim") || this.#stale.has("ground")) {
      this.#painter.paint(level, camera, answers.results);
    }
    if (isNew || isMoving || this.#stale.size > 0) {
      const [results, traffic, progress] = [answers.results, this.#traffic, this.#progress];
      drawFigures(figures, { level, camera, results, traffic, progress, cursor });
    }
    this.#stale.clear();
    return isNew;
  }

  #moveCrowd(now: number): boolean {
    const elapsed = Math.min(TICK, now - this.#lastFrame);
    this.#lastFrame = now;
    if (this.#stale.has("walls")) this.#traffic?.update();
    if (this.#stale.has("goals")) this.#traffic?.redirect();
    if (!this.#traffic || this.isPaused) return false;
    this.#progress += elapsed / TICK;
    if (this.#progress >= 1) {
      this.#progress %= 1;
      this.#traffic.tick();
    }
    return true;
  }

  #aim(): void {
    const [width, height] = this.camera.size;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    for (const canvas of [ground, figures]) {
      [canvas.width, canvas.height] = [Math.ceil(width * density), Math.ceil(height * density)];
    }
    this.#painter.aim(this.level, this.camera);
  }
}
