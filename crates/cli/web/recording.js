// Finds in the recording what to show for a tick or a decision.

import { HIGHEST } from "./overlays.js";
import { covers, tileIndex } from "./torus.js";
import { unpackBytes, unpackJson, unpackValues } from "./unpack.js";

/** @import { Area, CloseUp, Dated, Decision, Game, Moment, Pos, Siting } from "./game.d.ts" */

const IMAP = "imap: no room to build";

/**
 * The index of the last sample that is no later than `tick`, or of the first.
 * @param {{ tick: number }[]} samples
 * @param {number} tick
 */
export function indexAt(samples, tick) {
  const index = samples.findLastIndex((sample) => sample.tick <= tick);
  return Math.max(index, 0);
}

export class Recording {
  /** @param {Game} game */
  static async open(game) {
    const parts = [game.decisions, game.closeUps, game.sitings];
    const [decisions, closeUps, sitings] = await Promise.all(parts.map(unpackJson));
    const numbered = Object.entries(decisions).map(([key, it]) => ({ ...it, number: Number(key) }));
    return new Recording(game, numbered, closeUps, sitings);
  }

  /**
   * @param {Game} game
   * @param {Decision[]} decisions
   * @param {Partial<Record<number, CloseUp>>} closeUps
   * @param {Partial<Record<number, Siting>>} sitings
   */
  constructor(game, decisions, closeUps, sitings) {
    this.game = game;
    this.decisions = decisions;
    this.closeUps = closeUps;
    this.sitings = sitings;
    /** Each team's overlays, oldest first. @type {Dated[][]} */
    this.overlays = game.teams.map((_, team) =>
      game.overlays.flatMap(({ tick, teams }) => teams[team].map((it) => ({ ...it, tick }))),
    );
    // The scores of a site hold the imap that it was chosen on.
    for (const { number, team, tick } of decisions) {
      const scores = sitings[number]?.scores;
      if (!scores) continue;
      this.overlays[team].push({ ...scores, tick }, { ...scores, tick, name: IMAP, kind: "imap" });
    }
    for (const overlays of this.overlays) overlays.sort((a, b) => a.tick - b.tick);
  }

  /**
   * @param {{ scene: number, tick: number, chosen?: Decision, team: number, overlay: string }} view
   * @returns {Promise<Moment>}
   */
  async moment({ scene, tick, chosen, team, overlay }) {
    const packed = this.game.scenes[scene];
    const found = this.overlays[team].findLast((it) => it.name === overlay && it.tick <= tick);
    /** @type {Moment} */
    const moment = {
      tick: packed.tick,
      ground: await unpackBytes(packed.ground),
      teams: await unpackJson(packed.teams),
      closeUp: chosen && this.closeUps[chosen.number],
      overlay: found && (await unpackOverlay(found)),
    };
    if (moment.closeUp) await this.#inlay(moment, moment.closeUp);
    return moment;
  }

  /**
   * Puts a close-up in the place of that part of the scene.
   * @param {Moment} moment
   * @param {CloseUp} closeUp
   */
  async #inlay(moment, { area, ground, teams }) {
    const [left, top, across] = area;
    (await unpackBytes(ground)).forEach((byte, at) => {
      const tile = tileIndex(this.game, [left + (at % across), top + Math.floor(at / across)]);
      moment.ground[tile] = byte;
    });
    /** @param {Pos | Area} at */
    const isOutside = (at) => !covers(this.game, area, at);
    moment.teams = moment.teams.map((far, team) => {
      const near = teams[team];
      return {
        buildings: [...far.buildings.filter((it) => isOutside(it.area)), ...near.buildings],
        flags: [...far.flags.filter((it) => isOutside(it.at)), ...near.flags],
        workers: [...far.workers.filter(isOutside), ...near.workers],
        explorers: [...far.explorers.filter(isOutside), ...near.explorers],
        warriors: [...far.warriors.filter(isOutside), ...near.warriors],
      };
    });
  }
}

/**
 * @param {Dated} overlay
 * @returns {Promise<Moment["overlay"]>}
 */
async function unpackOverlay(overlay) {
  const values = await unpackValues(overlay.values);
  const plain = values.filter((value) => value <= HIGHEST);
  const high = plain.reduce((a, b) => Math.max(a, b), 0);
  return { ...overlay, values, range: [plain.reduce((a, b) => Math.min(a, b), high), high] };
}
