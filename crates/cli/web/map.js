// The map: what it draws, and the tile that it reads out.

import { say } from "./dom.js";
import { followKeys, followPointers } from "./gestures.js";
import { groundImage, paintFrame, paintPasses, paintPieces, paintSeams } from "./paint.js";
import { readOut } from "./readout.js";
import { wrap } from "./torus.js";
import { Viewport } from "./viewport.js";

/** @import { Area, Game, Moment, Pos } from "./game.d.ts" */

/** @typedef {{ flags: boolean, units: boolean, order?: Area | null, room?: Area }} Extras */

export const CURSOR = "#f0c05a";

export class MapView {
  /** @type {{ moment: Moment, ground: OffscreenCanvas } & Extras | undefined} */
  #shown;
  /** The tile that is read out. @type {Pos | undefined} */
  #cursor;

  /**
   * @param {Game} game
   * @param {HTMLCanvasElement} canvas
   */
  constructor(game, canvas) {
    this.game = game;
    this.canvas = canvas;
    this.view = new Viewport(game, canvas);
    // A long, thin map gets a squarer frame, which has room to zoom in.
    canvas.style.aspectRatio = String(Math.min(2, Math.max(1, game.width / game.height)));
    new ResizeObserver(() => this.#draw()).observe(canvas);
    followPointers(canvas, this);
    followKeys(canvas, this);
  }

  /**
   * @param {Moment} moment
   * @param {Extras} extras
   */
  show(moment, extras) {
    this.#shown = { moment, ground: groundImage(this.game, moment), ...extras };
    this.#draw();
  }

  /**
   * Goes to `area` and reads it out, at the next `show`.
   * @param {Area} area
   */
  visit(area) {
    this.view.visit(area);
    this.#cursor = [area[0], area[1]];
  }

  /** @type {Viewport["drag"]} */
  drag(from, to, factor) {
    this.view.drag(from, to, factor);
    this.#draw();
  }

  /** @param {number} factor */
  magnify(factor) {
    this.view.magnify(factor);
    if (this.#cursor) this.view.reveal(this.#cursor);
    this.#draw();
  }

  reset() {
    this.view.reset();
    this.#draw();
  }

  /** @param {Pos} pixel */
  point(pixel) {
    const tile = this.view.tileAt(pixel);
    if (!tile || String(tile) === String(this.#cursor)) return;
    this.#cursor = tile;
    this.#draw();
  }

  /** @param {Pos} by */
  step([right, down]) {
    const [x, y] = this.#cursor ?? this.view.middle;
    this.#cursor = [wrap(x + right, this.game.width), wrap(y + down, this.game.height)];
    this.view.reveal(this.#cursor);
    this.#draw();
  }

  #draw() {
    const [pen, shown, cursor] = [this.canvas.getContext("2d"), this.#shown, this.#cursor];
    if (!pen || !shown) return;
    const { game } = this;
    const { moment, ground, order, room } = shown;
    const pixel = this.#prepare(pen);
    const layers = [
      () => pen.drawImage(ground, 0, 0, game.width + pixel, game.height + pixel),
      () => paintSeams(pen, game),
      () => paintPasses(pen, moment.overlay?.passes),
      () => paintPieces(pen, moment.teams, shown),
      () => room && paintFrame(pen, room, { dashed: true }),
      () => order && paintFrame(pen, order),
      () => cursor && paintFrame(pen, [...cursor, 1, 1], { colour: CURSOR }),
    ];
    for (const paint of layers) this.#onEachCopy(pen, paint);
    if (moment.closeUp) this.#dimAround(pen, moment.closeUp.area);
    if (cursor) say("readout", readOut(game, moment, cursor));
  }

  /**
   * Clears the canvas, and has `pen` draw in tiles and within the view. Returns a pixel's size.
   * @param {CanvasRenderingContext2D} pen
   */
  #prepare(pen) {
    const { canvas, view } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const [scale, [left, top]] = [view.scale * devicePixelRatio, view.pointAt([0, 0])];
    pen.imageSmoothingEnabled = false;
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    pen.rect(...view.area);
    pen.clip();
    return 1 / scale;
  }

  /**
   * Copies beyond each edge draw whatever lies across a seam.
   * @param {CanvasRenderingContext2D} pen
   * @param {() => void} paint
   */
  #onEachCopy(pen, paint) {
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        pen.save();
        pen.translate(right * this.game.width, down * this.game.height);
        paint();
        pen.restore();
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Area} area
   */
  #dimAround(pen, area) {
    pen.beginPath();
    pen.rect(...this.view.area);
    this.#onEachCopy(pen, () => pen.rect(...area));
    pen.fillStyle = "#0007";
    pen.fill("evenodd");
  }
}
