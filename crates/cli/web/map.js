// The map, which wraps on both axes: zooming, panning and pointing.

import { digits } from "./dom.js";
import { groundImage, groundName, paintMark, paintPieces } from "./paint.js";
import { ABSENT } from "./unpack.js";

/** @import { Game, Moment, Pos } from "./game.d.ts" */

const FEWEST_TILES_ACROSS = 16;

/**
 * @param {number} at
 * @param {number} side
 */
function wrap(at, side) {
  return ((at % side) + side) % side;
}

export class MapView {
  /** @type {{ moment: Moment, ground: OffscreenCanvas, flags: boolean, units: boolean } | undefined} */
  #shown;
  /** @type {Pos | null} */
  #mark = null;
  #left = 0;
  #top = 0;

  /**
   * @param {Game} game
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} readout
   */
  constructor(game, canvas, readout) {
    this.game = game;
    this.canvas = canvas;
    this.across = Math.max(game.width, game.height);
    new ResizeObserver(() => this.#draw()).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 1) this.#pan(event.movementX, event.movementY);
      readout.textContent = this.#describe(event);
    });
  }

  /**
   * @param {Moment} moment
   * @param {{ flags: boolean, units: boolean }} layers
   */
  show(moment, layers) {
    this.#shown = { moment, ground: groundImage(this.game, moment), ...layers };
    this.#draw();
  }

  /** @param {Pos | null} at */
  mark(at) {
    this.#mark = at;
    this.#draw();
  }

  get #tilesPerPixel() {
    return this.across / this.canvas.clientWidth;
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const wanted = this.across * (event.deltaY < 0 ? 0.8 : 1.25);
    const whole = Math.max(this.game.width, this.game.height);
    this.#pan(-event.offsetX, -event.offsetY);
    this.across = Math.min(whole, Math.max(FEWEST_TILES_ACROSS, wanted));
    this.#pan(event.offsetX, event.offsetY);
  }

  /**
   * @param {number} right pixels
   * @param {number} down pixels
   */
  #pan(right, down) {
    this.#left = wrap(this.#left - right * this.#tilesPerPixel, this.game.width);
    this.#top = wrap(this.#top - down * this.#tilesPerPixel, this.game.height);
    this.#draw();
  }

  #draw() {
    const pen = this.canvas.getContext("2d");
    const shown = this.#shown;
    if (!pen || !shown) return;
    const { width, height } = this.game;
    this.canvas.width = this.canvas.height = this.canvas.clientWidth * devicePixelRatio;
    const scale = this.canvas.width / this.across;
    pen.imageSmoothingEnabled = false;
    const layers = [
      () => pen.drawImage(shown.ground, 0, 0, width + 1 / scale, height + 1 / scale),
      () => paintPieces(pen, shown.moment.teams, shown),
      () => this.#mark && paintMark(pen, this.#mark),
    ];
    // Copies beyond each edge draw whatever hangs over a seam.
    for (const paint of layers) {
      for (let y = -height - this.#top; y < this.across + height / 2; y += height) {
        for (let x = -width - this.#left; x < this.across + width / 2; x += width) {
          pen.setTransform(scale, 0, 0, scale, x * scale, y * scale);
          paint();
        }
      }
    }
  }

  /** @param {PointerEvent} event */
  #describe({ offsetX, offsetY }) {
    if (!this.#shown) return "";
    const { width, height } = this.game;
    const { ground, overlay, teams } = this.#shown.moment;
    const x = wrap(Math.floor(this.#left + offsetX * this.#tilesPerPixel), width);
    const y = wrap(Math.floor(this.#top + offsetY * this.#tilesPerPixel), height);
    const parts = [`(${x}, ${y}) ${groundName(this.game, ground[y * width + x])}`];
    /** @param {{ at: Pos, side?: number }} piece */
    const covers = ({ at, side = 1 }) =>
      wrap(x - at[0], width) < side && wrap(y - at[1], height) < side;
    for (const { buildings, flags } of teams) {
      parts.push(...[...buildings, ...flags].filter(covers).map(({ detail }) => detail));
    }
    const value = overlay?.values[y * width + x] ?? ABSENT;
    if (overlay && value !== ABSENT) {
      const reading = overlay.kind === "gradient" ? `: ${value}` : "";
      parts.push(`${overlay.name}${reading} at tick ${digits(overlay.tick)}`);
    }
    return parts.join(" · ");
  }
}
