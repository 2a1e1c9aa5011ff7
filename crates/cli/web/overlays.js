// How each kind of overlay looks, reads out and is explained.

import { distanceColour, regionColour } from "./colours.js";
import { covers } from "./torus.js";
import { counted, digits } from "./words.js";

/** @import { Rgb } from "./colours.js" */
/** @import { Game, Moment, Overlay, Pos } from "./game.d.ts" */

/** A tile that a gradient does not reach, that is not in a set, or where no site fits. */
export const ABSENT = 0xffff;
/** Scores only: nothing may be built here. */
const NO_ROOM = 0xfffe;
/** Scores only: a site fits, but was not scored. */
const OUT_OF_REACH = 0xfffd;
/** Scores only: a site scored well enough, but was refused. */
const PASSED_OVER = 0xfffc;
/** This stands for all higher values too. */
export const HIGHEST = 0xfffb;

/** @type {Record<string, [Rgb, number]>} */
const TINTS = {
  marked: [[214, 60, 170], 0.45],
  dark: [[0, 0, 0], 0.45],
  far: [[150, 150, 150], 0.6],
  refused: [[255, 140, 30], 0.9],
};

/** @type {Record<number, { tint: [Rgb, number], words: string }>} */
const UNSCORED = {
  [NO_ROOM]: { tint: TINTS.marked, words: "no room" },
  [OUT_OF_REACH]: { tint: TINTS.far, words: "out of reach" },
  [PASSED_OVER]: { tint: TINTS.refused, words: "passed over" },
};

/** @typedef {[number, number]} Range the lowest and the highest value */

/**
 * @typedef {object} Look
 * @property {(value: number, range: Range) => [Rgb, number] | undefined} tint with its strength
 * @property {(value: number, unit: number) => string} reading
 * @property {(range: Range) => number[]} samples the values that the key shows
 */

/**
 * @param {number} value
 * @param {Range} range
 */
function share(value, [low, high]) {
  return (value - low) / Math.max(high - low, 1);
}

/** @param {Range} range */
function steps([low, high]) {
  return [...new Set([low, Math.round((low + high) / 2), high])];
}

/**
 * @param {number} member
 * @returns {Look}
 */
function setLook(member) {
  return {
    tint: (value) => (value === member ? TINTS.marked : undefined),
    reading: (value) => (value === member ? "yes" : "no"),
    samples: () => [member],
  };
}

/** @type {Record<Overlay["kind"], Look>} */
export const LOOKS = {
  tiles: setLook(0),
  imap: setLook(NO_ROOM),
  gradient: {
    tint: (value, range) =>
      value === ABSENT
        ? TINTS.dark
        : [distanceColour(share(value, range)), value % 4 === 3 ? 0.62 : 0.75],
    reading: (value) => (value === ABSENT ? "not reached" : counted(value, "step")),
    samples: (range) => [...steps(range), ABSENT],
  },
  threat: {
    tint: (value, range) =>
      value === ABSENT ? undefined : [[255, 50, 30], 0.3 + 0.6 * share(value, range)],
    reading: (value, unit) => (value === ABSENT ? "none" : digits(value * unit)),
    samples: ([low, high]) => (high > 0 ? steps([low, high]) : [ABSENT]),
  },
  regions: {
    tint: (value) => (value === ABSENT ? TINTS.dark : [regionColour(value), 0.55]),
    reading: (value) => (value === ABSENT ? "in no region" : `region ${value}`),
    samples: ([low, high]) => [
      ...Array.from({ length: Math.min(high - low + 1, 8) }, (_, at) => low + at),
      ABSENT,
    ],
  },
  scores: {
    // Most places are far worse than the best, so the ramp gives the good ones more of its length.
    tint: (value, range) =>
      value <= HIGHEST
        ? [distanceColour(Math.sqrt(share(value, range))), 0.9]
        : UNSCORED[value]?.tint,
    reading: (value, unit) =>
      value <= HIGHEST
        ? `${digits(value * unit)}${value === HIGHEST ? " or more" : ""}`
        : (UNSCORED[value]?.words ?? "free, but too tight"),
    samples: (range) => [...steps(range), PASSED_OVER, OUT_OF_REACH, NO_ROOM, ABSENT],
  },
};

/**
 * The tick of which `overlay` shows a tile, unless that tile was not kept.
 * @param {Game} game
 * @param {NonNullable<Moment["overlay"]>} overlay
 * @param {Pos} tile
 */
export function tickAt(game, { tick, within, restTick }, tile) {
  return !within || covers(game, within, tile) ? tick : restTick;
}
