// The tiles, painted a pixel at a time. That takes as long for any map, and suits any topology.

import { type Position, UNREACHABLE } from "margrave";
import { type Answers, sightRadius } from "./answers.js";
import type { Camera } from "./camera.js";
import { hash } from "./dice.js";
import { context } from "./dom.js";
import { type Level, OPEN, WALL } from "./level.js";

type Colour = readonly [red: number, green: number, blue: number];

const ROCK: Colour = [18, 22, 35];
const CLIFF: Colour = [112, 128, 168];
const FLOOR: Colour = [47, 56, 78];
const REEDS: Colour = [111, 148, 64];
const LIGHT: Colour = [255, 214, 110];
const BORDER: Colour = [196, 167, 255];
/** From the flag to the furthest tile. */
const RAMP: Colour[] = [
  [38, 166, 150],
  [28, 116, 146],
  [38, 76, 140],
  [62, 50, 122],
];
const TINTS: Colour[] = [...RAMP, [128, 62, 112], [140, 88, 66], [58, 112, 84]];
const BANDS = 22;
/** In the table of zones, where the others are regions. */
const IN_WALL = -2;
/** The least pixels to a tile at which edges are drawn. */
const OUTLINED_FROM = 4;

function mix(one: Colour, other: Colour, share: number): Colour {
  const part = (at: number) => one[at] + (other[at] - one[at]) * share;
  return [part(0), part(1), part(2)];
}

function packed([red, green, blue]: Colour): number {
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

/** The colour at `share` of the way from the flag, in bands that show the field's contours. */
function contour(share: number): Colour {
  const at = Math.min(share, 0.999) * (RAMP.length - 1);
  const colour = mix(RAMP[Math.floor(at)], RAMP[Math.floor(at) + 1], at % 1);
  return mix(colour, ROCK, 0.28 * ((share * BANDS) % 1));
}

const CONTOURS = Array.from({ length: 1025 }, (_, step) => contour(step / 1024));

/** A colour for each tile, and a last one for what is off the map. */
function colours(level: Level, camera: Camera, { field, regions, sight }: Answers["results"]) {
  const furthest = field?.reduce((most, at) => (at === UNREACHABLE ? most : Math.max(most, at)), 1);
  const radius = sightRadius(level);
  const all = new Int32Array(level.data.length + 1).fill(packed(ROCK));
  level.data.forEach((cost, index) => {
    if (cost === WALL) return;
    let colour = FLOOR;
    if (field && furthest) {
      if (field[index] !== UNREACHABLE)
        colour = CONTOURS[Math.floor((field[index] / furthest) * 1024)];
    } else if (regions && regions.labels[index] >= 0) {
      colour = TINTS[regions.labels[index] % TINTS.length];
    }
    if (cost > OPEN) colour = mix(colour, REEDS, 0.55 + 0.25 * hash(0, index));
    if (sight?.[index]) {
      const away = camera.lattice.gap(level.scout, level.tile(index)) / radius;
      colour = mix(colour, LIGHT, 0.8 - 0.4 * away);
    }
    all[index] = packed(colour);
  });
  return all;
}

export class GroundPainter {
  readonly #canvas: HTMLCanvasElement;
  #image = new ImageData(1, 1);
  /** The tile under each pixel. */
  #tiles = new Int32Array(1);

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Call this when the camera has moved, or the canvas has another size. */
  aim(level: Level, camera: Camera): void {
    const { width, height } = this.#canvas;
    if (this.#image.width !== width || this.#image.height !== height) {
      [this.#image, this.#tiles] = [new ImageData(width, height), new Int32Array(width * height)];
    }
    const [step, tile, tiles] = [camera.size[0] / width, [0, 0] as Position, this.#tiles];
    const { width: columns, height: rows } = level;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        camera.pick((x + 0.5) * step, (y + 0.5) * step, tile);
        const isOn = tile[0] >= 0 && tile[1] >= 0 && tile[0] < columns && tile[1] < rows;
        tiles[y * width + x] = isOn ? tile[1] * columns + tile[0] : columns * rows;
      }
    }
  }

  paint(level: Level, camera: Camera, results: Answers["results"]): void {
    const palette = colours(level, camera, results);
    const [pixels, tiles] = [new Int32Array(this.#image.data.buffer), this.#tiles];
    for (let at = 0; at < pixels.length; at++) pixels[at] = palette[tiles[at]];
    if (camera.scale >= OUTLINED_FROM) this.#outline(level, results.regions?.labels, pixels);
    context(this.#canvas).putImageData(this.#image, 0, 0);
  }

  /** Draws the foot of walls and the borders of regions, and faintly the edges of tiles. */
  #outline(level: Level, labels: Int32Array | undefined, pixels: Int32Array): void {
    const zones = new Int32Array(level.data.length + 1).fill(IN_WALL);
    level.data.forEach((cost, index) => {
      if (cost !== WALL) zones[index] = labels?.[index] ?? 0;
    });
    const [tiles, width, cliff, border] = [
      this.#tiles,
      this.#image.width,
      packed(CLIFF),
      packed(BORDER),
    ];
    for (let at = 0; at < pixels.length - width; at++) {
      const next = tiles[at] !== tiles[at + 1] ? at + 1 : at + width;
      if (tiles[at] === tiles[next] || (at + 1) % width === 0) continue;
      const [one, other] = [zones[tiles[at]], zones[tiles[next]]];
      if (one === other) {
        if (one !== IN_WALL) pixels[at] -= (pixels[at] >> 3) & 0x1f1f1f;
      } else if (one === IN_WALL || other === IN_WALL) pixels[at] = cliff;
      else pixels[at] = pixels[next] = border;
    }
  }
}
