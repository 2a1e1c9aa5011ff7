// Places on a map that wraps on both axes.

/** @import { Area, Game, Pos } from "./game.d.ts" */

/**
 * @param {number} at
 * @param {number} side
 */
export function wrap(at, side) {
  return ((at % side) + side) % side;
}

/**
 * @param {Game} game
 * @param {Pos} at
 */
export function tileIndex({ width, height }, [x, y]) {
  return wrap(y, height) * width + wrap(x, width);
}

/**
 * @param {Game} game
 * @param {Area} area
 * @param {Pos | Area} at
 */
export function covers({ width, height }, [left, top, across, down], [x, y]) {
  return wrap(x - left, width) < across && wrap(y - top, height) < down;
}
