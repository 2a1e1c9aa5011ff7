// Turns the recording into the moment to show.

/** @import { Game, Moment, Packed } from "./game.d.ts" */

/** The value of a tile that a gradient does not reach, or that is not in a set. */
export const ABSENT = 0xffff;

/** @param {Packed} packed */
function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @param {Packed} packed */
export function unpackJson(packed) {
  return inflate(packed).json();
}

/** @param {Packed} packed */
async function unpackBytes(packed) {
  return new Uint8Array(await inflate(packed).arrayBuffer());
}

/** @param {Packed} packed */
async function unpackValues(packed) {
  const bytes = await unpackBytes(packed);
  const values = new Uint16Array(bytes.length / 2);
  for (let tile = 0, value = 0; tile < values.length; tile++) {
    value = (value + bytes[tile] + (bytes[values.length + tile] << 8)) & 0xffff;
    values[tile] = value;
  }
  return values;
}

/**
 * The index of the last sample that is no later than `tick`, or of the first.
 * @param {{ tick: number }[]} samples
 * @param {number} tick
 */
export function indexAt(samples, tick) {
  const index = samples.findLastIndex((sample) => sample.tick <= tick);
  return Math.max(index, 0);
}

/**
 * @param {Game} game
 * @param {{ scene: number, team: number, overlay: string }} choice
 * @returns {Promise<Moment>}
 */
export async function unpackMoment(game, choice) {
  const { tick, ground, teams } = game.scenes[choice.scene];
  const sample = game.overlays.at(indexAt(game.overlays, tick));
  const found = sample?.teams[choice.team].find(({ name }) => name === choice.overlay);
  return {
    tick,
    ground: await unpackBytes(ground),
    teams: await unpackJson(teams),
    overlay: found &&
      sample && { ...found, tick: sample.tick, values: await unpackValues(found.values) },
  };
}
