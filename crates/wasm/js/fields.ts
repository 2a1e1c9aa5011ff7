import { bound, flag, I32, known, list, rules, tileMap, whole, wholes } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import { Handle, OnTerrain, once } from "./kept.js";
import type { Position, PositionLike, Rules, TileMap, Tiles } from "./types.js";

/** In an array of distances, a tile that no source reaches. */
export const UNREACHABLE = 2 ** 32 - 1;

export interface FieldOptions extends Rules {
  /** A starting value, 0 or more, for each source. */
  values?: ArrayLike<number> | undefined;
  /** Leaves out the tiles that are further than this. */
  limit?: number | undefined;
  /** Prices walks to the sources, for units that head there. By default walks lead away from them. */
  towards?: boolean | undefined;
}

/** The cost of the cheapest walk between each tile and its nearest source, row by row. */
export function distances(costs: TileMap, sources: Tiles, options: FieldOptions = {}): Uint32Array {
  return once(compute(costs, sources, options), (field) => field.distances());
}

/** A distance field, or Dijkstra map, that units can follow and that is repaired after edits. */
export class Field extends OnTerrain {
  readonly #handle: Handle<core.Field>;
  readonly #size: { width: number; height: number };

  constructor(costs: TileMap, sources: Tiles, options: FieldOptions = {}) {
    // `fleeing` passes a finished field in place of the sources.
    const given: unknown = sources;
    const field = given instanceof core.Field ? given : compute(costs, sources, options);
    const handle = new Handle(field);
    super(handle);
    this.#handle = handle;
    this.#size = { width: costs.width, height: costs.height };
  }

  /** The distance of every tile, row by row, or `UNREACHABLE`. */
  distances(): Uint32Array {
    return this.#handle.core.distances();
  }

  distance(pos: PositionLike): number | undefined {
    return this.#handle.core.distance(flat.one("pos", pos));
  }

  /** The next tile on the way to the nearest source; none at a source, or where there is no way. */
  downhill(pos: PositionLike): Position | undefined {
    return flat.pairIfAny(this.#handle.core.downhill(flat.one("pos", pos)));
  }

  /** From `pos` to the nearest source, both included, as straight as a cheapest walk can be. */
  path(pos: PositionLike): Position[] {
    return flat.pairs(this.#handle.core.path(flat.one("pos", pos)));
  }

  /** The source at the end of the path. */
  nearest(pos: PositionLike): Position | undefined {
    return flat.pairIfAny(this.#handle.core.nearest(flat.one("pos", pos)));
  }

  /**
   * A new field that leads away from this one's sources. Above 100 percent, a unit passes a threat
   * to reach open country, and does not back into a corner.
   */
  fleeing(percent = 120): Field {
    const field: unknown = this.#handle.core.fleeing(whole("percent", percent));
    return new Field({ ...this.#size, data: [] }, field as Tiles);
  }

  addSource(pos: PositionLike, value = 0): void {
    this.#handle.core.addSource(flat.one("pos", pos), whole("value", value, 0, I32));
  }

  removeSource(pos: PositionLike): void {
    this.#handle.core.removeSource(flat.one("pos", pos));
  }

  /** Computes it afresh from other sources, on the map that it has. */
  setSources(sources: Tiles, values?: ArrayLike<number>): void {
    const tiles = flat.tiles("sources", sources, this.#size);
    this.#handle.core.setSources(tiles, startingValues(values, tiles));
  }
}

function compute(costs: TileMap, sources: Tiles, options: FieldOptions): core.Field {
  const map = tileMap("costs", costs);
  const tiles = flat.tiles("sources", sources, map);
  const { values, limit, towards = false } = known(options, "values", "limit", "towards");
  const starts = startingValues(values, tiles);
  const most = bound("limit", limit);
  return new core.Field(map, rules(options), tiles, starts, most, flag("towards", towards));
}

function startingValues(values: unknown, sources: Int32Array): Int32Array | undefined {
  if (values === undefined) return undefined;
  const count = sources.length / 2;
  return wholes("values", list("values", values, count), new Int32Array(count), I32);
}
