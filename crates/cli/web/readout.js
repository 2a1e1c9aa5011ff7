// All that is on one tile, in words.

import { LOOKS, tickAt } from "./overlays.js";
import { covers, tileIndex } from "./torus.js";
import { counted, digits, groundName, tileName } from "./words.js";

/** @import { Game, Moment, Pos } from "./game.d.ts" */

/**
 * @param {Game} game
 * @param {Moment} moment
 * @param {Pos} tile
 */
export function readOut(game, { tick, ground, teams, closeUp, overlay }, tile) {
  const index = tileIndex(game, tile);
  /** @param {Pos} at */
  const isHere = (at) => tileIndex(game, at) === index;
  const when = closeUp && covers(game, closeUp.area, tile) ? closeUp.tick : tick;
  const parts = [`${tileName(tile)} ${groundName(game, ground[index])} at tick ${digits(when)}`];
  teams.forEach(({ buildings, flags, workers, explorers, warriors }, team) => {
    const units = Object.entries({ worker: workers, explorer: explorers, warrior: warriors });
    const things = [
      ...buildings.filter(({ area }) => covers(game, area, tile)).map(({ detail }) => detail),
      ...flags.filter(({ at }) => isHere(at)).map(({ detail }) => detail),
      ...units
        .filter(([, places]) => places.some(isHere))
        .map(([noun, places]) => counted(places.filter(isHere).length, noun)),
    ];
    if (things.length > 0) parts.push(`team ${team}: ${withoutRepeats(things).join("; ")}`);
  });
  const overlaid = overlay && tickAt(game, overlay, tile);
  if (overlay && overlaid !== undefined) {
    const reading = LOOKS[overlay.kind].reading(overlay.values[index], overlay.unit ?? 1);
    parts.push(`${overlay.name} at tick ${digits(overlaid)}: ${reading}`);
    const passes = overlay.passes?.filter(({ at }) => isHere(at)) ?? [];
    parts.push(...passes.map(({ width }) => `a pass, ${counted(width, "tile")} wide`));
  }
  return parts.join(" · ");
}

/**
 * An army is many like flags on one tile.
 * @param {string[]} things
 */
function withoutRepeats(things) {
  return [...new Set(things)].map((thing) => {
    const times = things.filter((other) => other === thing).length;
    return times > 1 ? `${times} × ${thing}` : thing;
  });
}
