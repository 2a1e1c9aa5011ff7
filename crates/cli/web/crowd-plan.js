// Where the units of a plan are, and what they do.

import { unpackBytes, unpackValues } from "./unpack.js";

/** @import { Packed, Pos } from "./game.d.ts" */

/**
 * @typedef {object} Playback
 * @property {string} title
 * @property {string} outcome
 * @property {number} width
 * @property {number} height
 * @property {Packed} walls a byte for each tile
 * @property {number[]} lengths how many positions each unit's path has
 * @property {Packed} xs the columns of all paths, one path after another
 * @property {Packed} ys
 */

/** @typedef {"moving" | "waiting" | "arrived"} Doing */

export class Plan {
  /** @param {Playback} data */
  static async unpack(data) {
    const [xs, ys] = await Promise.all([data.xs, data.ys].map(unpackValues));
    return new Plan(data, await unpackBytes(data.walls), xs, ys);
  }

  /**
   * @param {Playback} data
   * @param {Uint8Array} walls
   * @param {Uint16Array} xs
   * @param {Uint16Array} ys
   */
  constructor({ width, height, lengths }, walls, xs, ys) {
    this.sides = [width, height];
    this.walls = walls;
    let end = 0;
    this.paths = lengths.map((length) => {
      end += length;
      return { xs: xs.subarray(end - length, end), ys: ys.subarray(end - length, end) };
    });
    this.makespan = lengths.reduce((most, length) => Math.max(most, length - 1), 0);
  }

  /**
   * The step at which `unit` arrives for the last time.
   * @param {number} unit
   */
  cost(unit) {
    return this.paths[unit].xs.length - 1;
  }

  /**
   * @param {number} unit
   * @param {number} step
   * @returns {Pos}
   */
  tile(unit, step) {
    const at = Math.min(step, this.cost(unit));
    return [this.paths[unit].xs[at], this.paths[unit].ys[at]];
  }

  /**
   * Where `unit` is between two steps. It jumps across the seam of a map that wraps.
   * @param {number} unit
   * @param {number} time
   * @returns {Pos}
   */
  point(unit, time) {
    const step = Math.floor(time);
    const [[x, y], [u, v]] = [this.tile(unit, step), this.tile(unit, step + 1)];
    const part = Math.max(Math.abs(u - x), Math.abs(v - y)) > 1 ? 0 : time - step;
    return [x + (u - x) * part, y + (v - y) * part];
  }

  /**
   * @param {number} unit
   * @param {number} step
   * @returns {Doing}
   */
  doing(unit, step) {
    if (step >= this.cost(unit)) return "arrived";
    const [[x, y], [u, v]] = [this.tile(unit, step), this.tile(unit, step + 1)];
    return x === u && y === v ? "waiting" : "moving";
  }

  /**
   * The unit whose middle is nearest to `point`, if it is within `reach` tiles.
   * @param {Pos} point
   * @param {number} time
   * @param {number} reach
   */
  unitNear([x, y], time, reach) {
    let [nearest, least] = [-1, reach];
    for (const unit of this.paths.keys()) {
      const [u, v] = this.point(unit, time);
      const distance = Math.hypot(u + 0.5 - x, v + 0.5 - y);
      if (distance < least) [nearest, least] = [unit, distance];
    }
    return nearest < 0 ? undefined : nearest;
  }
}
