import {
  bound,
  flag,
  I32,
  known,
  list,
  only,
  position,
  rules,
  tileMap,
  U32,
  whole,
  word,
} from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import { Handle, Kept, once } from "./kept.js";
import type { Area, Position, PositionLike, Shape, TileMap, Tiles } from "./types.js";

export interface EyeOptions {
  /** How far it sees, by default without limit. Tiles that share an edge are 1 apart. */
  radius?: number | undefined;
  /** Counts the radius in steps, which gives a square, a diamond or a hexagon and not a disc. */
  inSteps?: boolean | undefined;
  /** `[facing, width]` in whole degrees. The facing runs clockwise from the right. */
  cone?: readonly number[] | undefined;
}

export interface SightOptions extends Shape {
  /** Whether a line slips between walls that touch at a corner. Shut on `"square4"`, else open. */
  gaps?: "open" | "shut" | undefined;
}

/** @internal */
export type CheckedEye = ReturnType<typeof eye>;

const EYE = ["radius", "inSteps", "cone"] as const;

/** A buffer takes longer to make than a small view does, so views are cut from larger ones. */
const views = {
  last: new Uint32Array(),
  slab: new Uint32Array(),
  used: 0,
  keep(indices: Uint32Array): void {
    if (this.used + indices.length > this.slab.length) {
      [this.slab, this.used] = [new Uint32Array(Math.max(indices.length, 8192)), 0];
    }
    this.last = this.slab.subarray(this.used, this.used + indices.length);
    this.last.set(indices);
    this.used += indices.length;
  },
};

/** For each tile, row by row, 1 if it is seen from `origin`. Walls are seen, and sight is mutual. */
export function fieldOfView(
  transparent: TileMap,
  origin: PositionLike,
  options: EyeOptions & SightOptions = {},
): Uint8Array {
  const watcher = eye(origin, known(options, ...EYE, "gaps"));
  once(wallsOf(transparent, options), (walls) => walls.look(watcher, views));
  return flat.mask(transparent, views.last);
}

/** Whether `target` is in the field of view from `origin`. */
export function sees(
  transparent: TileMap,
  origin: PositionLike,
  target: PositionLike,
  options: EyeOptions & SightOptions = {},
): boolean {
  const watcher = eye(origin, known(options, ...EYE, "gaps"));
  const tile = flat.one("target", target);
  return once(wallsOf(transparent, options), (walls) => walls.sees(watcher, tile));
}

/** Keeps a map for many looks, each of which then takes time only for what it sees. */
export class Sight extends Kept {
  readonly #handle: Handle<core.Walls>;

  constructor(transparent: TileMap, options: SightOptions = {}) {
    const handle = new Handle(wallsOf(transparent, known(options, "gaps")));
    super(handle);
    this.#handle = handle;
  }

  /** The tiles in view, each as its index `y * width + x`. Several results share one `buffer`. */
  look(origin: PositionLike, options: EyeOptions = {}): Uint32Array {
    this.#handle.core.look(eye(origin, eyeOnly(options)), views);
    return views.last;
  }

  /** As the function `sees`. */
  sees(origin: PositionLike, target: PositionLike, options: EyeOptions = {}): boolean {
    return this.#handle.core.sees(eye(origin, eyeOnly(options)), flat.one("target", target));
  }

  /** Opens or shuts `area` to the eye. */
  setTransparent(area: Area, transparent: boolean): void {
    this.#handle.core.setTransparent(flat.area(area), flag("transparent", transparent));
  }
}

/** What a team sees, and what it has seen. */
export class Fog extends Kept {
  readonly #handle: Handle<core.Fog>;
  readonly #size: { width: number; height: number };

  constructor(transparent: TileMap, options: SightOptions = {}) {
    const map = tileMap("transparent", transparent);
    const handle = new Handle(new core.Fog(map, rules(known(options, "gaps")), gapsOf(options)));
    super(handle);
    this.#handle = handle;
    this.#size = { width: map.width, height: map.height };
  }

  /** Call this whenever the unit with this id, a number of your own, appears, moves or turns. */
  watch(id: number, origin: PositionLike, options: EyeOptions = {}): void {
    this.#handle.core.watch(whole("id", id), eye(origin, eyeOnly(options)));
  }

  /** Takes a watcher away, and tells whether there was one. */
  remove(id: number): boolean {
    return this.#handle.core.remove(whole("id", id));
  }

  /** For each tile, row by row, 1 if it is seen now. */
  visible(): Uint8Array {
    return this.#handle.core.visible();
  }

  /** For each tile, row by row, 1 if it has ever been seen. */
  explored(): Uint8Array {
    return this.#handle.core.explored();
  }

  /** Makes `tiles` explored, as when an ally shows its map. */
  reveal(tiles: Tiles): void {
    this.#handle.core.reveal(flat.tiles("tiles", tiles, this.#size));
  }

  /** The tiles that were first explored since the last call. */
  takeRevealed(): Position[] {
    return flat.pairs(this.#handle.core.takeRevealed());
  }

  /** Opens or shuts `area` to the eye. The watchers near it look again. */
  setTransparent(area: Area, transparent: boolean): void {
    this.#handle.core.setTransparent(flat.area(area), flag("transparent", transparent));
  }
}

function wallsOf(transparent: TileMap, options: SightOptions): core.Walls {
  return new core.Walls(tileMap("transparent", transparent), rules(options), gapsOf(options));
}

function gapsOf({ gaps }: SightOptions): string | undefined {
  return gaps === undefined ? undefined : word("gaps", gaps);
}

function eye(origin: unknown, { radius, inSteps = false, cone }: EyeOptions) {
  const angles = cone === undefined ? undefined : list("cone", cone, 2);
  const [x, y] = position("origin", origin);
  return {
    x,
    y,
    radius: bound("radius", radius) ?? U32,
    inSteps: flag("inSteps", inSteps),
    facing: angles && whole("a cone's facing", angles[0], -I32, I32),
    coneWidth: angles && whole("a cone's width", angles[1], 0, 360),
  };
}

function eyeOnly(options: EyeOptions): EyeOptions {
  if ("gaps" in Object(options)) throw new TypeError("gaps is an option of the constructor only");
  return only(options, ...EYE);
}
