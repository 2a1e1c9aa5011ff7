import type { Position, Topology } from "margrave";

/** A place on the plane, on which tiles that share an edge are 1 apart. */
export type Point = [x: number, y: number];

/** Where the tiles of a topology lie on the plane. */
export class Lattice {
  /** The distance between rows. */
  readonly #pitch: number;
  /** How far odd rows are to the right. */
  readonly #shift: number;

  constructor(topology: Topology) {
    [this.#pitch, this.#shift] = topology === "hex" ? [Math.sqrt(0.75), 0.5] : [1, 0];
  }

  centre([column, row]: Position): Point {
    return [column + this.#shift * (row & 1), row * this.#pitch];
  }

  /** The width and height of a map of so many columns and rows. */
  extent(columns: number, rows: number): Point {
    return [columns + this.#shift, (rows - 1) * this.#pitch + 1];
  }

  /** The tile whose centre is nearest. It fills `tile`, since this is asked for every pixel. */
  locate(x: number, y: number, tile: Position = [0, 0]): Position {
    const above = Math.floor(y / this.#pitch);
    let least = Infinity;
    for (let row = above; row <= above + 1; row++) {
      const shifted = x - this.#shift * (row & 1);
      const column = Math.floor(shifted + 0.5);
      const away = (shifted - column) ** 2 + (y - row * this.#pitch) ** 2;
      if (away < least) {
        least = away;
        tile[0] = column;
        tile[1] = row;
      }
    }
    return tile;
  }

  gap(one: Position, other: Position): number {
    const [from, to] = [this.centre(one), this.centre(other)];
    return Math.hypot(to[0] - from[0], to[1] - from[1]);
  }

  /** The tiles whose centres are within `radius` of that of `middle`, on the map or off it. */
  disc(middle: Position, radius: number): Position[] {
    const [tiles, most]: [Position[], number] = [[], Math.ceil(radius / this.#pitch)];
    for (let y = middle[1] - most; y <= middle[1] + most; y++) {
      for (let x = middle[0] - most; x <= middle[0] + most; x++) {
        if (this.gap(middle, [x, y]) <= radius) tiles.push([x, y]);
      }
    }
    return tiles;
  }

  /** The tiles under the line between two, with no gap that a step could slip through. */
  line(one: Position, other: Position): Position[] {
    const [from, to] = [this.centre(one), this.centre(other)];
    const steps = Math.ceil(this.gap(one, other) * 3) || 1;
    return Array.from({ length: steps + 1 }, (_, step) => {
      const [x, y] = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps);
      return this.locate(x, y);
    });
  }
}
