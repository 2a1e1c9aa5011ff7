// All that lies on the ground: roads, passes, units, the route, markers and the cursor.

import type { Position } from "margrave";
import type { Answers } from "./answers.js";
import type { Camera } from "./camera.js";
import { context } from "./dom.js";
import type { Level } from "./level.js";
import { type Traffic, tileOf } from "./traffic.js";

const INK = "#0b0e15";
const FLAG = new Path2D("M-1 1V-22L16-15.5 2-9.5V1Z");
const HOUSE = new Path2D("M0-8 8-1V7H-8V-1Z");
const DIAMOND = new Path2D("M0-5 5 0 0 5-5 0Z");
const EYE = new Path2D("M-9 0A9 9 0 1 0 9 0 9 9 0 1 0-9 0Z");
const PUPIL = new Path2D("M-2.5 0A2.5 2.5 0 1 0 2.5 0 2.5 2.5 0 1 0-2.5 0Z");

export interface Scene {
  level: Level;
  camera: Camera;
  results: Answers["results"];
  traffic: Traffic | undefined;
  /** How much of their steps the units have taken, from 0 to 1. */
  progress: number;
  cursor: { tile: Position; radius: number } | undefined;
}

export function drawFigures(canvas: HTMLCanvasElement, scene: Scene): void {
  const { level, camera, results, traffic, cursor } = scene;
  const pen = new Pen(canvas, camera);
  if (results.roads)
    pen.line(network([...results.roads.tiles, ...level.cities], scene), "#f2b866", 0.3);
  for (const { at } of results.regions?.passes ?? []) {
    pen.icon(DIAMOND, at, "#c4a7ff", Math.max(0.45, Math.min(1.3, camera.scale / 9)));
  }
  if (traffic) drawUnits(pen, traffic, scene);
  if (results.route) pen.line(polyline(results.route.tiles, camera), "#ffffff", 0.3);
  const size = Math.max(0.8, Math.min(1.6, camera.scale / 9));
  for (const city of level.cities) pen.icon(HOUSE, city, "#f2b866", size);
  pen.icon(EYE, level.scout, "#fff3b8", size);
  pen.icon(PUPIL, level.scout, INK, size);
  pen.icon(FLAG, level.flag, "#ff5d73", 1.2 * size);
  if (cursor) pen.ring(cursor.tile, Math.max(0.7, cursor.radius));
}

function polyline(tiles: Position[], camera: Camera): Path2D {
  const path = new Path2D();
  for (const tile of tiles) path.lineTo(...camera.show(tile));
  return path;
}

/** Joins each of `tiles` to those next to it. */
function network(tiles: Position[], { level, camera }: Scene): Path2D {
  const indices = new Set(tiles.map((tile) => level.index(tile)));
  const isRoad = (tile: Position) => level.contains(tile) && indices.has(level.index(tile));
  const path = new Path2D();
  for (const from of tiles) {
    for (const to of camera.lattice.disc(from, 1.01).filter(isRoad)) {
      path.moveTo(...camera.show(from));
      path.lineTo(...camera.show(to));
    }
  }
  return path;
}

function drawUnits(pen: Pen, traffic: Traffic, { camera, progress }: Scene): void {
  const radius = Math.max(1.5, 0.33 * camera.scale);
  const [outward, homeward] = [new Path2D(), new Path2D()];
  for (const [unit, isHoming] of traffic.homing.entries()) {
    const [from, to] = [traffic.from, traffic.to].map((all) => camera.show(tileOf(all, unit)));
    const [x, y] = from.map((at, axis) => at + (to[axis] - at) * progress);
    const dots = isHoming ? homeward : outward;
    dots.moveTo(x + radius, y);
    dots.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.shape(outward, "#ff8fa0", radius / 2);
  pen.shape(homeward, "#b5f1ff", radius / 2);
}

/** Draws in CSS pixels, with a dark rim so that a figure stands out on any ground. */
class Pen {
  readonly #pad: CanvasRenderingContext2D;
  readonly #camera: Camera;

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    [this.#pad, this.#camera] = [context(canvas), camera];
    const density = canvas.width / camera.size[0];
    this.#pad.setTransform(density, 0, 0, density, 0, 0);
    this.#pad.clearRect(0, 0, ...camera.size);
    this.#pad.lineCap = this.#pad.lineJoin = "round";
  }

  line(path: Path2D, colour: string, tiles: number): void {
    const width = Math.max(1.8, tiles * this.#camera.scale);
    this.#stroke(path, `${INK}b0`, width + 2.5);
    this.#stroke(path, colour, width);
  }

  shape(path: Path2D, colour: string, rim: number): void {
    this.#stroke(path, INK, rim);
    this.#pad.fillStyle = colour;
    this.#pad.fill(path);
  }

  icon(path: Path2D, tile: Position, colour: string, size: number): void {
    this.#pad.save();
    this.#pad.translate(...this.#camera.show(tile));
    this.#pad.scale(size, size);
    this.shape(path, colour, 3.5);
    this.#pad.restore();
  }

  ring(tile: Position, tiles: number): void {
    const path = new Path2D();
    path.arc(...this.#camera.show(tile), Math.max(4, tiles * this.#camera.scale), 0, 2 * Math.PI);
    this.#stroke(path, INK, 3);
    this.#stroke(path, "#ffffff", 1.2);
  }

  #stroke(path: Path2D, colour: string, width: number): void {
    [this.#pad.strokeStyle, this.#pad.lineWidth] = [colour, width];
    this.#pad.stroke(path);
  }
}
