import { bound, known, rules, tileMap, whole, word } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import type { Position, Positions, Shape, TileMap, Tiles } from "./types.js";

export interface RoadOptions extends Shape {
  /** The roads that there are already. */
  built?: Tiles | undefined;
  /** What to keep low: new tiles (the default), the network's length, or the time to build it. */
  objective?: "tiles" | "length" | "time" | undefined;
  /** Adds shortcuts until no trip between cities takes over this percentage of the shortest way. */
  maxDetour?: number | undefined;
  /** What each bend costs, in percent of a tile. */
  bendPrice?: number | undefined;
}

export interface Roads {
  /** The tiles to build on, in order. */
  tiles: Position[];
  buildTime: number;
  /** More than 1 if not all cities can be joined. */
  networks: number;
}

/** Joins `cities` by a cheap network. A tile's value is the turns that its road takes to build. */
export function roads(buildTimes: TileMap, cities: Positions, options: RoadOptions = {}): Roads {
  const map = tileMap("buildTimes", buildTimes);
  known(options, "built", "objective", "maxDetour", "bendPrice");
  const { built = [], objective = "tiles", maxDetour, bendPrice = 0 } = options;
  const plan = core.roads(
    map,
    rules(options),
    flat.many("cities", cities),
    flat.tiles("built", built, map),
    word("objective", objective),
    bound("maxDetour", maxDetour),
    whole("bendPrice", bendPrice),
  );
  return { ...plan, tiles: flat.pairs(plan.tiles) };
}
