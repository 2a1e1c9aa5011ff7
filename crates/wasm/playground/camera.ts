import type { Position } from "margrave";
import { Lattice, type Point } from "./lattice.js";
import type { Level } from "./level.js";

/** The most CSS pixels that zooming gives a tile. */
const CLOSEST = 64;

/** Which part of the map the stage shows. The stage's points are in CSS pixels. */
export class Camera {
  readonly lattice: Lattice;
  /** The stage's width and height. */
  readonly size: Point;
  /** Pixels to a tile. */
  scale: number;
  /** Where the centre of the first tile is on the stage. */
  #origin: Point = [0, 0];
  /** The map's width and height on the plane. */
  readonly #extent: Point;
  readonly #furthest: number;

  /** Shows all of `level`. */
  constructor(level: Level, size: Point) {
    this.lattice = new Lattice(level.topology);
    this.size = size;
    this.#extent = this.lattice.extent(level.width, level.height);
    this.#furthest = Math.min(size[0] / this.#extent[0], size[1] / this.#extent[1]);
    this.scale = this.#furthest;
    this.pan([0, 0]);
  }

  /** The middle of `tile` on the stage. */
  show(tile: Position): Point {
    const [x, y] = this.lattice.centre(tile);
    return [this.#origin[0] + x * this.scale, this.#origin[1] + y * this.scale];
  }

  pick(x: number, y: number, tile?: Position): Position {
    const origin = this.#origin;
    return this.lattice.locate((x - origin[0]) / this.scale, (y - origin[1]) / this.scale, tile);
  }

  zoom(factor: number, [x, y]: Point): void {
    const scale = Math.max(this.#furthest, Math.min(CLOSEST, this.scale * factor));
    const grown = scale / this.scale - 1;
    this.scale = scale;
    this.pan([(this.#origin[0] - x) * grown, (this.#origin[1] - y) * grown]);
  }

  /** Moves the map, but no further than its edge. It is centred where it does not fill the stage. */
  pan(by: Point): void {
    for (const axis of [0, 1]) {
      const spare = this.size[axis] - this.#extent[axis] * this.scale;
      const edge = this.#origin[axis] + by[axis] - this.scale / 2;
      const kept = spare > 0 ? spare / 2 : Math.min(0, Math.max(spare, edge));
      this.#origin[axis] = kept + this.scale / 2;
    }
  }

  /** Pans just enough to have `tile` on the stage. */
  follow(tile: Position): void {
    const [x, y] = this.show(tile).map((at, axis) => {
      return Math.max(this.scale, Math.min(this.size[axis] - this.scale, at)) - at;
    });
    this.pan([x, y]);
  }
}
