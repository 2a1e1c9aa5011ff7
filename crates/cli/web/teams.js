// What each team has, and why it is not building.

import { teamColour } from "./colours.js";
import { element, tinted } from "./dom.js";
import { unpackJson } from "./unpack.js";
import { counted, digits } from "./words.js";

/** @import { Game, Pieces, Scene } from "./game.d.ts" */

/**
 * @param {Game} game
 * @param {Scene} scene
 */
export async function teamCards(game, scene) {
  /** @type {[Pieces[], [string, string][][]]} */
  const [pieces, refusals] = [await unpackJson(scene.teams), await unpackJson(scene.refusals)];
  return game.teams.map(({ ai, lost }, team) => {
    const { workers, warriors, explorers } = pieces[team];
    const units = Object.entries({ worker: workers, warrior: warriors, explorer: explorers });
    const census = units.map(([noun, places]) => counted(places.length, noun)).join(", ");
    const rest =
      lost !== null && lost <= scene.tick
        ? [element("p", "failed", `Lost by tick ${digits(lost)}.`)]
        : [element("h3", "", "Reasons not to build"), refusalList(refusals[team])];
    const card = element(
      "article",
      "card team",
      element("h2", "", `Team ${team}: ${ai}`),
      element("p", "quiet", `${census} at tick ${digits(scene.tick)}`),
      ...rest,
    );
    return tinted(card, teamColour(team));
  });
}

/** @param {[string, string][]} refusals */
function refusalList(refusals) {
  const rows = [...new Set(refusals.map(([, reason]) => reason))].map((reason) => {
    const kinds = refusals.filter((refusal) => refusal[1] === reason).map(([kind]) => kind);
    return element("li", "", kinds.join(", "), element("span", "quiet", `: ${reason}`));
  });
  return rows.length > 0 ? element("ul", "refusals", ...rows) : element("p", "quiet", "None");
}
