// Finds in the recording what to show for a tick or a decision.

import { ABSENT, HIGHEST } from "./overlays.js";
import { covers, tileIndex } from "./torus.js";
import { unpackBytes, unpackJson, unpackValues } from "./unpack.js";

/** @import { Area, CloseUp, Dated, Decision, Game, Moment, Overlay, Pos, Siting } from "./game.d.ts" */

/**
 * What is kept for some decisions, by their numbers.
 * @template T
 * @typedef {Partial<Record<number, T>>} Some
 */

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
    const parts = [game.decisions, game.closeUps, game.sitings, game.scores, game.fields];
    const [decisions, closeUps, sitings, scores, fields] = await Promise.all(parts.map(unpackJson));
    const numbered = Object.entries(decisions).map(([key, it]) => ({ ...it, number: Number(key) }));
    return new Recording(game, numbered, { closeUps, sitings, scores, fields });
  }

  /**
   * @param {Game} game
   * @param {Decision[]} decisions
   * @param {{ closeUps: Some<CloseUp>, sitings: Some<Siting>, scores: Some<Overlay>,
   *   fields: Some<Overlay[]> }} details
   */
  constructor(game, decisions, { closeUps, sitings, scores, fields }) {
    this.game = game;
    this.decisions = decisions;
    this.closeUps = closeUps;
    this.sitings = sitings;
    this.scores = scores;
    this.fields = fields;
    /** Each team's overlays, oldest first. @type {Dated[][]} */
    this.overlays = game.teams.map((_, team) =>
      game.overlays.flatMap(({ tick, teams }) => teams[team].map((it) => ({ ...it, tick }))),
    );
    for (const { number, team, tick } of decisions) {
      this.overlays[team].push(...siteOverlays(scores[number], tick));
    }
    for (const overlays of this.overlays) overlays.sort((a, b) => a.tick - b.tick);
  }

  /**
   * @param {{ scene: number, tick: number, chosen?: Decision, team: number, overlay: string }} view
   * @returns {Promise<Moment>}
   */
  async moment({ scene, tick, chosen, team, overlay }) {
    const packed = this.game.scenes[scene];
    const kept = chosen?.team === team ? this.#overlaysOf(chosen) : [];
    const found = kept.find(({ name }) => name === overlay);
    const sampled = this.overlays[team].findLast((it) => it.name === overlay && it.tick <= tick);
    // Another site's scores would say nothing about this one.
    const rest = found?.kind === "gradient" || found?.kind === "regions" ? sampled : undefined;
    const shown = found ?? sampled;
    /** @type {Moment} */
    const moment = {
      tick: packed.tick,
      ground: await unpackBytes(packed.ground),
      teams: await unpackJson(packed.teams),
      closeUp: chosen && this.closeUps[chosen.number],
      overlay: shown && (await unpackOverlay(this.game, shown, rest)),
    };
    if (moment.closeUp) await this.#inlay(moment, moment.closeUp);
    return moment;
  }

  /**
   * What the bot saw as it decided: on the whole map if that was kept, or else near the site.
   * @param {Decision} decision
   */
  #overlaysOf({ number, tick }) {
    const fields = this.fields[number]?.map((it) => ({ ...it, tick })) ?? [];
    return [...siteOverlays(this.scores[number] ?? this.sitings[number]?.scores, tick), ...fields];
  }

  /**
   * Puts a close-up in the place of that part of the scene.
   * @param {Moment} moment
   * @param {CloseUp} closeUp
   */
  async #inlay(moment, { area, ground, teams }) {
    paste(this.game, moment.ground, area, await unpackBytes(ground));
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
 * The scores of a site hold the imap that it was chosen on.
 * @param {Overlay | undefined} scores
 * @param {number} tick
 * @returns {Dated[]}
 */
function siteOverlays(scores, tick) {
  if (!scores) return [];
  return [
    { ...scores, tick },
    { ...scores, tick, name: IMAP, kind: "imap" },
  ];
}

/**
 * Writes the values of `area`, row by row, over those of the whole map.
 * @param {Game} game
 * @param {Uint8Array | Uint16Array} whole
 * @param {Area} area
 * @param {Uint8Array | Uint16Array} part
 */
function paste(game, whole, [left, top, across], part) {
  part.forEach((value, at) => {
    whole[tileIndex(game, [left + (at % across), top + Math.floor(at / across)])] = value;
  });
}

/**
 * @param {Game} game
 * @param {Dated} overlay
 * @param {Dated | undefined} rest an earlier one for the tiles that `overlay` lacks
 * @returns {Promise<Moment["overlay"]>}
 */
async function unpackOverlay(game, overlay, rest) {
  const { within } = overlay;
  let [values, passes] = [await unpackValues(overlay.values), overlay.passes];
  if (within) {
    const blank = () => new Uint16Array(game.width * game.height).fill(ABSENT);
    const whole = rest ? await unpackValues(rest.values) : blank();
    paste(game, whole, within, values);
    values = whole;
    passes = passes?.concat(rest?.passes?.filter(({ at }) => !covers(game, within, at)) ?? []);
  }
  const plain = values.filter((value) => value <= HIGHEST);
  const high = plain.reduce((a, b) => Math.max(a, b), 0);
  const low = plain.reduce((a, b) => Math.min(a, b), high);
  return { ...overlay, values, passes, range: [low, high], restTick: rest?.tick };
}
