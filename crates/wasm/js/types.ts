/** A tile's column and row. */
export type Position = [x: number, y: number];

/** A position, as a pair or as any object with `x` and `y` that has no size but 1 by 1. */
export type PositionLike = readonly number[] | { readonly x: number; readonly y: number };

/** A list of positions, or their columns and rows in turn: `x0, y0, x1, y1, …`. */
export type Positions = readonly PositionLike[] | Int32Array;

/** One position or several. */
export type Places = PositionLike | Positions;

/** Places, or a `Uint8Array` with a value for each tile of the map, in which 0 leaves a tile out. */
export type Tiles = Places | Uint8Array;

/** `[x, y, width, height]`, an object with those keys, or a position for one tile. */
export type Area =
  | PositionLike
  | { readonly x: number; readonly y: number; readonly width: number; readonly height: number };

/**
 * A whole number from 0 to 65535 for each tile, row by row: `data[y * width + x]`. 0 always means
 * "no": it bars a way, hides what is behind it, or cannot be built on. A `Uint8Array` is quickest.
 */
export interface TileMap {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number> | ArrayLike<boolean>;
}

/**
 * Which tiles touch. The hex names are those of offset layouts: in `"hex-odd-r"`, or `"hex"`, odd
 * rows are half a tile to the right, and in `"hex-even-q"` even columns are half a tile lower.
 * `"iso"` and `"iso-hex"` are staggered as `"hex"` is.
 */
export type Topology =
  | "square4"
  | "square8"
  | "hex"
  | "hex-odd-r"
  | "hex-even-r"
  | "hex-odd-q"
  | "hex-even-q"
  | "iso"
  | "iso-hex";

/** The shape of a map. */
export interface Shape {
  /** By default `"square8"`. */
  topology?: Topology | undefined;
  /** Which opposite sides are joined. By default none. */
  wrap?: "none" | "x" | "y" | "both" | undefined;
}

/** Stairs, a portal or a ferry, at a flat cost. It leads one way; list the way back too. */
export type Link = readonly [from: PositionLike, to: PositionLike, cost: number];

/** How a unit moves. A step costs its step cost times the cost of the tile that it enters. */
export interface Rules extends Shape {
  /** Straight and diagonal. By default `[10, 14]`. */
  stepCosts?: readonly number[] | undefined;
  /** How many of the two tiles beside a diagonal step must be open. By default none: `"cut"`. */
  corners?: "cut" | "one-open" | "both-open" | undefined;
  /** The side of a square unit, whose position is its top left tile. By default 1. */
  unitSize?: number | undefined;
  links?: readonly Link[] | undefined;
}
