import { arrayKind, I32, known, list, rules, tileMap, U32, whole, wholes } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import type { Position, Rules, Shape, TileMap } from "./types.js";

/** A value for each tile, such as distances or influence, and its weight. */
export type Layer = readonly [values: ArrayLike<number>, weight: number];

export interface PlaceOptions extends Rules {
  /**
   * The lowest weighted sum at a building's corners wins, so a positive weight seeks low values.
   * `UNREACHABLE` rules a place out.
   */
  layers?: readonly Layer[] | undefined;
  /** Costs, on which the building must not cut any way. */
  keepOpen?: TileMap | undefined;
}

/** For each tile, row by row, 1 if a building of `[width, height]` fits with its top left there. */
export function origins(
  buildable: TileMap,
  size: readonly number[],
  options: Shape = {},
): Uint8Array {
  const map = tileMap("buildable", buildable);
  return flat.mask(map, core.origins(map, rules(known(options)), sides(size)));
}

/** The top left tile of the best place for a building of `[width, height]`, if there is room. */
export function place(
  buildable: TileMap,
  size: readonly number[],
  options: PlaceOptions = {},
): Position | undefined {
  const map = tileMap("buildable", buildable);
  const { layers = [], keepOpen } = known(options, "layers", "keepOpen");
  const scores = Array.from(list("layers", layers), (layer) =>
    score(layer, map.width * map.height),
  );
  const costs = keepOpen === undefined ? undefined : tileMap("keepOpen", keepOpen);
  return flat.pairIfAny(core.place(map, rules(options), sides(size), scores, costs));
}

function sides(size: unknown): Int32Array {
  return Int32Array.from(list("size", size, 2), (side) => whole("each of size", side, 1, I32));
}

function score(layer: unknown, tiles: number) {
  const parts = list("a layer", layer, 2);
  const name = "a layer's values";
  if ("data" in Object(parts[0]))
    throw new TypeError(`${name} must be a list; pass the map's .data`);
  const given = list(name, parts[0], tiles);
  const isReady = arrayKind(given) === "Uint32Array";
  return {
    values: isReady ? (given as Uint32Array) : wholes(name, given, new Uint32Array(tiles), U32),
    weight: whole("a layer's weight", parts[1], -I32, I32),
  };
}
