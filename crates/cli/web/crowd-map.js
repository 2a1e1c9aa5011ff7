// Draws a plan's map and units. Unlike a game's map, it ends at its edges.

/** @import { Doing, Plan } from "./crowd-plan.js" */
/** @import { Pos } from "./game.d.ts" */

/** @type {Record<Doing, string>} */
export const DOING_COLOURS = { moving: "#1f6fe0", waiting: "#e8590c", arrived: "#7fb98a" };
const GROUND = [232, 230, 220, 255];
const WALL = [58, 66, 78, 255];
const CHOSEN = "#c2138f";
const LARGEST_TILE = 48;
const SMALLEST_DOT = 1.6;

export class CrowdMap {
  /** The point in the middle, in tiles. @type {Pos} */
  #centre = [0, 0];
  /** 1 shows the whole map. */
  #zoom = 1;

  /**
   * @param {Plan} plan
   * @param {HTMLCanvasElement} canvas
   */
  constructor(plan, canvas) {
    this.plan = plan;
    this.canvas = canvas;
    const [width, height] = plan.sides;
    const pixels = new ImageData(width, height);
    for (const [tile, isWall] of plan.walls.entries())
      pixels.data.set(isWall ? WALL : GROUND, 4 * tile);
    this.ground = new OffscreenCanvas(width, height);
    this.ground.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  get #pixels() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** Pixels a tile. */
  get scale() {
    const [across, down] = this.#pixels.map((pixels, axis) => pixels / this.plan.sides[axis]);
    return this.#zoom * Math.min(across, down);
  }

  /**
   * @param {Pos} pixel
   * @returns {Pos}
   */
  pointAt([x, y]) {
    const [width, height] = this.#pixels;
    const [u, v] = this.#centre;
    return [u + (x - width / 2) / this.scale, v + (y - height / 2) / this.scale];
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
    this.pan([held[0] - now[0], held[1] - now[1]]);
  }

  /** @param {number} factor */
  magnify(factor) {
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, LARGEST_TILE / this.scale));
  }

  /** @param {Pos} by in tiles */
  pan(by) {
    /** @param {number} axis */
    const along = (axis) => {
      const side = this.plan.sides[axis];
      const half = Math.min(this.#pixels[axis] / this.scale, side) / 2;
      return Math.max(half, Math.min(side - half, this.#centre[axis] + by[axis]));
    };
    this.#centre = [along(0), along(1)];
  }

  /**
   * @param {number} time
   * @param {number | undefined} chosen the unit whose path is shown
   */
  draw(time, chosen) {
    const pen = this.#clear();
    pen.drawImage(this.ground, 0, 0);
    pen.translate(0.5, 0.5);
    const radius = Math.max(0.42, SMALLEST_DOT / this.scale);
    for (const unit of this.plan.paths.keys()) {
      pen.fillStyle = DOING_COLOURS[this.plan.doing(unit, Math.floor(time))];
      circle(pen, this.plan.point(unit, time), radius).fill();
    }
    if (chosen !== undefined) this.#trace(pen, chosen, time, radius);
  }

  /** Gives a pen that draws in tiles. */
  #clear() {
    this.pan([0, 0]);
    const [width, height] = this.#pixels.map((pixels) => pixels * devicePixelRatio);
    Object.assign(this.canvas, { width, height });
    const pen = this.canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw");
    const [scale, [left, top]] = [this.scale * devicePixelRatio, this.pointAt([0, 0])];
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    pen.imageSmoothingEnabled = scale < 1;
    return pen;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} unit
   * @param {number} time
   * @param {number} radius
   */
  #trace(pen, unit, time, radius) {
    Object.assign(pen, { strokeStyle: CHOSEN, lineWidth: 2 / this.scale, lineJoin: "round" });
    pen.beginPath();
    let [x, y] = this.plan.tile(unit, 0);
    for (let step = 0; step <= this.plan.cost(unit); step++) {
      const [u, v] = this.plan.tile(unit, step);
      pen[Math.max(Math.abs(u - x), Math.abs(v - y)) > 1 ? "moveTo" : "lineTo"](u, v);
      [x, y] = [u, v];
    }
    pen.stroke();
    const reach = radius + 2 / this.scale;
    pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
    circle(pen, this.plan.point(unit, time), reach).stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Pos} centre
 * @param {number} radius
 */
function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return pen;
}
