import {
  distances,
  type Position,
  type Rules,
  regions,
  type Topology,
  UNREACHABLE,
} from "margrave";
import { dice } from "./dice.js";

export const WALL = 0;
export const OPEN = 1;
export const MARSH = 4;
const CITIES = 6;

export interface Ground {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The map, and what stands on it. */
export class Level implements Ground {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  topology: Topology;
  flag: Position;
  scout: Position;
  cities: Position[];

  constructor(ground: Ground, topology: Topology) {
    ({ width: this.width, height: this.height, data: this.data } = ground);
    this.topology = topology;
    const [flag, scout = flag, ...cities] = this.#sites();
    [this.flag, this.scout, this.cities] = [flag, scout, cities];
  }

  get rules(): Rules {
    return { topology: this.topology, corners: "both-open" };
  }

  /** All that can be dragged. */
  get markers(): Position[] {
    return [this.flag, this.scout, ...this.cities];
  }

  index([x, y]: Position): number {
    return y * this.width + x;
  }

  tile(index: number): Position {
    return [index % this.width, Math.floor(index / this.width)];
  }

  contains([x, y]: Position): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  isOpen(tile: Position): boolean {
    return this.contains(tile) && this.data[this.index(tile)] !== WALL;
  }

  /** The indices of the tiles that can be walked to from `tile`. */
  joinedTo(tile: Position): number[] {
    const field = distances(this, tile, this.rules);
    return [...field.keys()].filter((index) => field[index] !== UNREACHABLE);
  }

  /** Paints those of `tiles` that are on the map, but builds no wall on a marker. */
  paint(tiles: Position[], cost: number): void {
    const taken = new Set(cost === WALL ? this.markers.map((tile) => this.index(tile)) : []);
    for (const tile of tiles) {
      if (this.contains(tile) && !taken.has(this.index(tile))) this.data[this.index(tile)] = cost;
    }
  }

  /** Roomy places that lie far apart and are joined, that in the largest region first. */
  #sites(): Position[] {
    if (!this.data.some(Boolean)) throw new Error("it has no open tile");
    const { centres, sizes } = regions(this, this.rules);
    const largest = sizes.reduce((one, other) => Math.max(one, other));
    const sites = [centres[sizes.indexOf(largest)]];
    const [joined, roll] = [this.joinedTo(sites[0]), dice(1)];
    const isJoined = new Set(joined);
    const roomy = centres.filter(
      (at, region) => sizes[region] > 40 && isJoined.has(this.index(at)),
    );
    const others = Array.from({ length: Math.max(0, 2 + CITIES - roomy.length) * 2 }, () => {
      return this.tile(joined[roll(joined.length)]);
    });
    const remoteness = ([x, y]: Position) => {
      return Math.min(...sites.map((site) => Math.hypot(site[0] - x, site[1] - y)));
    };
    while (sites.length < 2 + CITIES) {
      const best = [...roomy, ...others].reduce((one, other) => {
        return remoteness(other) > remoteness(one) ? other : one;
      });
      if (remoteness(best) === 0) break;
      sites.push(best);
    }
    return sites;
  }
}
