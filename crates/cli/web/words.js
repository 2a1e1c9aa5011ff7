// Numbers and names, for people to read.

/** @import { Game, Pos } from "./game.d.ts" */

/** @param {number} count */
export function digits(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${digits(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Such as "team 1" or "teams 0, 2, and 3".
 * @param {number[]} teams
 */
export function teamNames(teams) {
  const numbers = new Intl.ListFormat("en").format(teams.map(String));
  return `team${teams.length === 1 ? "" : "s"} ${numbers}`;
}

/** @param {Pos} at */
export function tileName([x, y]) {
  return `(${x}, ${y})`;
}

/**
 * The name of what shows on a tile: its resource, or else its terrain.
 * @param {Game} game
 * @param {number} byte
 */
export function groundName(game, byte) {
  return byte < 8 ? game.terrains[byte] : game.resources[(byte >> 3) - 1];
}

/**
 * The letters that stand for a kind of building on the map.
 * @param {string} kind
 */
export function initials(kind) {
  return kind.charAt(0).toUpperCase() + kind.charAt(1);
}
