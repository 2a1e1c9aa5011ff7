// Each team's counts over the whole game.

import { teamColour } from "./colours.js";
import { digits, element, tinted } from "./dom.js";
import { indexAt } from "./unpack.js";

/** @import { Counts, Game } from "./game.d.ts" */

/** @type {[keyof Counts, string][]} */
const MEASURES = [
  ["population", "Population"],
  ["warriors", "Warriors"],
  ["food", "Food in store"],
  ["buildings", "Buildings"],
];

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} outline
 * @param {string} className
 */
function line(outline, className) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", outline);
  path.setAttribute("class", className);
  return path;
}

/**
 * Fills `parent` with plots, and returns the function that moves their cursors.
 * @param {Game} game
 * @param {HTMLElement} parent
 * @param {(tick: number) => void} seek called when a plot is clicked
 * @returns {(tick: number) => void}
 */
export function addPlots({ counts, teams }, parent, seek) {
  const first = counts[0].tick;
  const span = Math.max(counts[counts.length - 1].tick - first, 1);
  const cursors = MEASURES.map(([measure, title]) => {
    const top = Math.max(1, ...counts.flatMap((at) => at.teams.map((team) => team[measure])));
    const curves = teams.map((_, team) => {
      const points = counts.map((at) => `${at.tick - first} ${top - at.teams[team][measure]}`);
      return tinted(line(`M${points.join("L")}`, "curve"), teamColour(team));
    });
    const cursor = line("", "cursor");
    const chart = document.createElementNS(SVG, "svg");
    chart.setAttribute("viewBox", `0 0 ${span} ${top}`);
    chart.setAttribute("preserveAspectRatio", "none");
    chart.append(line(`M0 0H${span}M0 ${top}H${span}`, "rule"), cursor, ...curves);
    chart.addEventListener("click", ({ clientX }) => {
      const box = chart.getBoundingClientRect();
      seek(first + ((clientX - box.left) / box.width) * span);
    });
    const values = teams.map((_, team) => tinted(element("span", "swatch"), teamColour(team)));
    const heading = element("div", "bar", element("h2", "", title), ...values);
    parent.append(
      element("figure", "card plot", heading, element("span", "quiet scale", digits(top)), chart),
    );
    return (/** @type {number} */ tick) => {
      cursor.setAttribute("d", `M${tick - first} 0V${top}`);
      counts[indexAt(counts, tick)].teams.forEach((now, team) => {
        values[team].textContent = digits(now[measure]);
      });
    };
  });
  return (tick) => {
    for (const move of cursors) move(tick);
  };
}
