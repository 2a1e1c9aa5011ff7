// What each team has, how it stands with the others, and why it is not building.

import { teamColour } from "./colours.js";
import { element, tinted } from "./dom.js";
import { unpackJson } from "./unpack.js";
import { counted, digits, teamNames } from "./words.js";

/** @import { Card, Game, Pieces, Scene } from "./game.d.ts" */

/**
 * @param {Game} game
 * @param {Scene} scene
 */
export async function teamCards(game, scene) {
  /** @type {[Pieces[], Card[]]} */
  const [pieces, cards] = [await unpackJson(scene.teams), await unpackJson(scene.cards)];
  return game.teams.map(({ ai, allies, lost }, team) => {
    const { workers, warriors, explorers } = pieces[team];
    const units = Object.entries({ worker: workers, warrior: warriors, explorer: explorers });
    const census = units.map(([noun, places]) => counted(places.length, noun)).join(", ");
    const rest =
      lost !== null && lost <= scene.tick
        ? [element("p", "failed", `Lost by tick ${digits(lost)}.`)]
        : [
            element("h3", "", "Reasons not to build, in its last round"),
            refusalList(cards[team].refusals),
          ];
    const card = element(
      "article",
      "card team",
      element("h2", "", `Team ${team}: ${ai}`),
      element("p", "quiet", `${census} at tick ${digits(scene.tick)}`),
      ...relations(allies, cards[team]).map((line) => element("p", "", line)),
      ...rest,
    );
    return tinted(card, teamColour(team));
  });
}

/**
 * Who is against whom, if any teams are allies.
 * @param {Game} game
 */
export function sides({ teams }) {
  const all = teams.map(({ allies }, team) => teamNames([team, ...allies].sort((a, b) => a - b)));
  const distinct = [...new Set(all)];
  return distinct.length < teams.length ? `Sides: ${distinct.join(" against ")}.` : "";
}

/**
 * @param {number[]} allies
 * @param {Card} card
 */
function relations(allies, { guests, converts, deserters }) {
  const lines = [];
  if (allies.length > 0) lines.push(`Allied with ${teamNames(allies)}.`);
  if (guests.length > 0) lines.push(`Shows its inns to ${teamNames(guests)}.`);
  if (converts > 0) lines.push(`${counted(converts, "unit")} came over from other teams.`);
  if (deserters > 0) lines.push(`${counted(deserters, "unit")} went over to other teams.`);
  return lines;
}

/** @param {Card["refusals"]} refusals */
function refusalList(refusals) {
  const rows = [...new Set(refusals.map(([, reason]) => reason))].map((reason) => {
    const kinds = refusals.filter((refusal) => refusal[1] === reason).map(([kind]) => kind);
    return element("li", "", kinds.join(", "), element("span", "quiet", `: ${reason}`));
  });
  return rows.length > 0 ? element("ul", "refusals", ...rows) : element("p", "quiet", "None");
}
