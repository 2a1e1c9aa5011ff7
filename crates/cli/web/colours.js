// The colours of teams, ground and overlays.

/** @typedef {[number, number, number]} Rgb */

const TEAMS = [
  "#ff6b5e",
  "#55c2ff",
  "#ffe14d",
  "#d38cff",
  "#5ff0c0",
  "#ff9ed2",
  "#ffffff",
  "#ffa63d",
  "#b6f05a",
  "#8f9bff",
  "#c9a98a",
  "#2fd0d8",
];

/** @type {Record<string, Rgb>} */
const GROUND = {
  grass: [58, 84, 58],
  sand: [122, 116, 84],
  water: [30, 56, 88],
  wood: [24, 54, 36],
  wheat: [168, 144, 62],
  papyrus: [104, 140, 92],
  stone: [128, 132, 140],
  algae: [40, 100, 104],
  cherry: [160, 58, 72],
  orange: [186, 112, 48],
  prune: [108, 68, 140],
};

/** From near to far. @type {Rgb[]} */
const RAMP = [
  [226, 232, 170],
  [116, 176, 112],
  [44, 116, 108],
  [34, 58, 88],
  [14, 16, 34],
];

/** @param {number} team */
export function teamColour(team) {
  return TEAMS[team % TEAMS.length];
}

/**
 * @param {string} name a terrain or a resource
 * @returns {Rgb}
 */
export function groundColour(name) {
  return GROUND[name] ?? [20, 22, 26];
}

/**
 * @param {Rgb} from
 * @param {Rgb} to
 * @param {number} share how much of `to`, from 0 to 1
 * @returns {Rgb}
 */
export function mix(from, to, share) {
  /** @param {number} channel */
  const blend = (channel) => from[channel] + (to[channel] - from[channel]) * share;
  return [blend(0), blend(1), blend(2)];
}

/**
 * Neighbouring numbers get unlike colours.
 * @param {number} region
 * @returns {Rgb}
 */
export function regionColour(region) {
  /** @param {number} shift */
  const channel = (shift) => 150 + 95 * Math.cos(2.4 * region + shift);
  return [channel(0), channel(2.1), channel(4.2)];
}

/** @param {number} share from 0, at a source, to 1, at the farthest tile */
export function distanceColour(share) {
  const place = share * (RAMP.length - 1);
  const stop = Math.min(Math.floor(place), RAMP.length - 2);
  return mix(RAMP[stop], RAMP[stop + 1], place - stop);
}
