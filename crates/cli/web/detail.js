// One decision in full: its orders, what became of them, and why a site is where it is.

import { teamColour } from "./colours.js";
import { element, swatch } from "./dom.js";
import { digits, tileName } from "./words.js";

/** @import { Decision, Siting } from "./game.d.ts" */

/**
 * @param {Decision} decision
 * @param {Siting | undefined} siting
 */
export function decisionDetail({ tick, team, title, module, reason, orders }, siting) {
  const fates = orders.map(({ words, fate, failed }) =>
    element("li", "", `${words}: `, element("span", failed ? "failed" : "quiet", fate)),
  );
  const who = `Team ${team}, tick ${digits(tick)}`;
  return [
    element("h2", "", title),
    element("p", "", swatch(teamColour(team), who), ` · ${module}: ${reason}`),
    ...(siting ? sitingParts(siting) : []),
    element("h3", "", "What became of it"),
    element("ul", "fates", ...fates),
  ];
}

/** @param {Siting} siting */
function sitingParts({ story, places }) {
  /** @type {(tag: "th" | "td", name: string, cells: string[]) => HTMLElement} */
  const row = (tag, name, cells) =>
    element("tr", "", element("th", "", name), ...cells.map((cell) => element(tag, "", cell)));
  const heads = places.map(({ at }, rank) => `${rank ? "next best" : "chosen"}\n${tileName(at)}`);
  const terms = places[0].terms.map(({ name }, term) => {
    const cells = places.map(({ terms }) => terms[term]);
    const words = cells.map(({ steps, score }) => `adds ${digits(score)}\n${steps}`);
    return row("td", name, words);
  });
  const totals = places.map(({ score }) => digits(score));
  return [
    element("h3", "", "Why this tile"),
    element("p", "story", story.join(" ")),
    element("table", "", row("th", "aim", heads), ...terms, row("td", "score", totals)),
    element("p", "quiet", "Steps are counted from the nearest corner of the room."),
  ];
}
