// Which part of the map the canvas shows. No tile is shown twice.

import { wrap } from "./torus.js";

/** @import { Area, Game, Pos } from "./game.d.ts" */

const FEWEST_TILES_ACROSS = 12;
const TILES_AROUND_AN_ORDER = 40;

export class Viewport {
  /** The point in the middle, in tiles. @type {Pos} */
  #centre = [0, 0];
  /** 1 shows the whole map. */
  #zoom = 1;

  /**
   * @param {Game} game
   * @param {HTMLElement} frame
   */
  constructor(game, frame) {
    this.sides = [game.width, game.height];
    this.frame = frame;
    this.reset();
  }

  get #pixels() {
    return [this.frame.clientWidth, this.frame.clientHeight];
  }

  /** Pixels a tile. */
  get scale() {
    return this.#zoom * Math.min(...this.#pixels.map((pixels, axis) => pixels / this.sides[axis]));
  }

  /** The tiles in view. @returns {Area} */
  get area() {
    const [across, down] = this.#pixels.map((pixels, axis) =>
      Math.min(pixels / this.scale, this.sides[axis]),
    );
    return [this.#centre[0] - across / 2, this.#centre[1] - down / 2, across, down];
  }

  /** The tile in the middle. @returns {Pos} */
  get middle() {
    return [Math.floor(this.#centre[0]), Math.floor(this.#centre[1])];
  }

  reset() {
    this.#zoom = 1;
    this.#centre = [this.sides[0] / 2, this.sides[1] / 2];
  }

  /**
   * The point of the map under a pixel, not wrapped.
   * @param {Pos} pixel
   * @returns {Pos}
   */
  pointAt(pixel) {
    /** @param {number} axis */
    const along = (axis) =>
      this.#centre[axis] + (pixel[axis] - this.#pixels[axis] / 2) / this.scale;
    return [along(0), along(1)];
  }

  /**
   * @param {Pos} pixel
   * @returns {Pos | undefined}
   */
  tileAt(pixel) {
    const [[x, y], [left, top, across, down]] = [this.pointAt(pixel), this.area];
    if (x < left || x >= left + across || y < top || y >= top + down) return undefined;
    return [wrap(Math.floor(x), this.sides[0]), wrap(Math.floor(y), this.sides[1])];
  }

  /**
   * Zooms by `factor`, and brings what was under the pixel `from` to the pixel `to`.
   * @param {Pos} from
   * @param {Pos} to
   * @param {number} factor
   */
  drag(from, to, factor) {
    const held = this.pointAt(from);
    this.magnify(factor);
    const now = this.pointAt(to);
    this.#lookAt(this.#centre[0] + held[0] - now[0], this.#centre[1] + held[1] - now[1]);
  }

  /** @param {number} factor */
  magnify(factor) {
    const most = this.#zoomFor(FEWEST_TILES_ACROSS);
    this.#zoom = Math.max(1, Math.min(most, this.#zoom * factor));
  }

  /**
   * Puts `area` in the middle, near enough to make out its surroundings.
   * @param {Area} area
   */
  visit([x, y, across, down]) {
    this.#zoom = Math.max(this.#zoom, this.#zoomFor(TILES_AROUND_AN_ORDER));
    this.#lookAt(x + across / 2, y + down / 2);
  }

  /**
   * Pans to a tile if it is not wholly in view.
   * @param {Pos} tile
   */
  reveal([x, y]) {
    const [left, top, across, down] = this.area;
    if (wrap(x - left, this.sides[0]) + 1 > across) this.#lookAt(x + 0.5, this.#centre[1]);
    if (wrap(y - top, this.sides[1]) + 1 > down) this.#lookAt(this.#centre[0], y + 0.5);
  }

  /** @param {number} tiles along the shorter side of the frame */
  #zoomFor(tiles) {
    return (this.#zoom * Math.min(...this.#pixels)) / tiles / this.scale;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #lookAt(x, y) {
    this.#centre = [wrap(x, this.sides[0]), wrap(y, this.sides[1])];
  }
}
