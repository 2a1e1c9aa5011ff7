import { known, rules, tileMap, whole } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import { Handle, OnTerrain } from "./kept.js";
import type { Area, Position, PositionLike, Rules, TileMap } from "./types.js";

export interface RegionOptions extends Rules {
  /** A pass is under this percentage of the ground on either side, by default 70. */
  narrowing?: number | undefined;
  /** A smaller region is merged with a neighbour. */
  fewestTiles?: number | undefined;
}

/** A chokepoint. */
export interface Pass {
  /** Its middle. */
  at: Position;
  /** How many units can cross abreast. */
  width: number;
  /** The two regions that it joins. */
  between: [number, number];
  /** Whether it leads only from the first of them to the second. */
  oneWay: boolean;
}

export interface Regions {
  /** The region of each tile, row by row, or -1 where the unit does not fit. */
  labels: Int32Array;
  /** For each region, a tile furthest from any wall. */
  centres: Position[];
  /** For each region, how many tiles it has. */
  sizes: number[];
  passes: Pass[];
}

/** Divides a map into halls, and finds the passes between them. */
export function regions(costs: TileMap, options: RegionOptions = {}): Regions {
  const { narrowing = 70, fewestTiles = 0 } = known(options, "narrowing", "fewestTiles");
  const { labels, centres, sizes, passes } = core.regions(
    tileMap("costs", costs),
    rules(options),
    whole("narrowing", narrowing, 0, 100),
    whole("fewestTiles", fewestTiles),
  );
  const passOf = ({ at, width, from, to, oneWay }: core.Pass): Pass => {
    return { at: flat.pair(at), width, between: [from, to], oneWay };
  };
  return { labels, centres: flat.pairs(centres), sizes: [...sizes], passes: passes.map(passOf) };
}

/** Whether a building on `area` would part two tiles that are joined now. */
export function wouldCut(costs: TileMap, area: Area, options: Rules = {}): boolean {
  return core.wouldCut(tileMap("costs", costs), rules(known(options)), flat.area(area));
}

/** Tells by a look-up whether there is a way, so ask it before you search for one. */
export class Joins extends OnTerrain {
  readonly #handle: Handle<core.Joins>;

  constructor(costs: TileMap, options: Rules = {}) {
    const handle = new Handle(new core.Joins(tileMap("costs", costs), rules(known(options))));
    super(handle);
    this.#handle = handle;
  }

  /** A barred tile is joined to nothing, so ask about the tiles beside a building. */
  reaches(start: PositionLike, goal: PositionLike): boolean {
    return this.#handle.core.reaches(flat.one("start", start), flat.one("goal", goal));
  }
}
