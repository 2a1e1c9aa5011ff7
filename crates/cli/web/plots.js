// Each team's counts over the whole game.

import { teamColour } from "./colours.js";
import { element, swatch, tinted } from "./dom.js";
import { indexAt } from "./recording.js";
import { digits } from "./words.js";

/** @import { Counts, Game } from "./game.d.ts" */

/** @type {[keyof Counts, string][]} */
const MEASURES = [
  ["population", "Population"],
  ["warriors", "Warriors"],
  ["food", "Food in store"],
  ["buildings", "Buildings"],
];
/** Those that many games have none of. @type {typeof MEASURES} */
const RARE_MEASURES = [
  ["money", "Money"],
  ["converts", "Converts"],
  ["deserters", "Deserters"],
];

const SVG = "http://www.w3.org/2000/svg";
const MOST_LABELS = 5;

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
 * Round ticks between `first` and `last`.
 * @param {number} first
 * @param {number} last
 */
function roundTicks(first, last) {
  const least = Math.max((last - first) / (MOST_LABELS - 1), 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = Array.from({ length: MOST_LABELS }, (_, n) => (Math.ceil(first / step) + n) * step);
  return ticks.filter((tick) => tick <= last);
}

/**
 * One plot, and the function that moves its cursor.
 * @param {Game} game
 * @param {[keyof Counts, string]} measure
 * @param {(tick: number) => void} seek
 */
function plot({ counts, teams }, [measure, title], seek) {
  const [first, last] = [counts[0].tick, counts[counts.length - 1].tick];
  const [span, ticks] = [Math.max(last - first, 1), roundTicks(first, last)];
  const top = Math.max(1, ...counts.flatMap((at) => at.teams.map((team) => team[measure])));
  /** @type {(className: string, text: string, tick: number) => HTMLElement} */
  const label = (className, text, tick) => {
    const made = element("span", className, text);
    made.style.setProperty("--along", `${(100 * (tick - first)) / span}%`);
    return made;
  };
  const curves = teams.map(({ lost }, team) => {
    const alive = counts.filter(({ tick }) => tick <= (lost ?? last));
    const points = alive.map((at) => `${at.tick - first} ${top - at.teams[team][measure]}`);
    return tinted(line(`M${points.join("L")}`, "curve"), teamColour(team));
  });
  const losses = teams.flatMap(({ lost }, team) =>
    lost === null ? [] : tinted(label("loss", "✕ lost", lost), teamColour(team)),
  );
  const rules = `M0 0H${span}M0 ${top}H${span}${ticks.map((at) => `M${at - first} 0V${top}`).join("")}`;
  const [chart, cursor] = [document.createElementNS(SVG, "svg"), line("", "cursor")];
  chart.setAttribute("viewBox", `0 0 ${span} ${top}`);
  chart.setAttribute("preserveAspectRatio", "none");
  chart.append(line(rules, "rule"), cursor, ...curves);
  chart.addEventListener("click", ({ clientX }) => {
    const box = chart.getBoundingClientRect();
    seek(first + ((clientX - box.left) / box.width) * span);
  });
  const values = teams.map((_, team) => swatch(teamColour(team), ""));
  const axis = ticks.map((tick, n) => label("", `${n === 0 ? "tick " : ""}${digits(tick)}`, tick));
  const figure = element(
    "figure",
    "card plot",
    element("div", "bar", element("h2", "", title), ...values),
    element("div", "chart", element("span", "quiet scale", digits(top)), chart, ...losses),
    element("div", "quiet axis", ...axis),
  );
  /** @param {number} tick */
  const move = (tick) => {
    cursor.setAttribute("d", `M${tick - first} 0V${top}`);
    counts[indexAt(counts, tick)].teams.forEach((now, team) => {
      const hasLost = tick >= (teams[team].lost ?? Number.POSITIVE_INFINITY);
      values[team].textContent = hasLost ? "lost" : digits(now[measure]);
    });
  };
  return { figure, move };
}

/**
 * Fills `parent` with plots, and returns the function that moves their cursors.
 * @param {Game} game
 * @param {HTMLElement} parent
 * @param {(tick: number) => void} seek called when a plot is clicked
 * @returns {(tick: number) => void}
 */
export function addPlots(game, parent, seek) {
  const counts = game.counts.flatMap(({ teams }) => teams);
  const occurring = RARE_MEASURES.filter(([measure]) => counts.some((it) => it[measure] > 0));
  const measures = [...MEASURES, ...occurring];
  const plots = measures.map((measure) => plot(game, measure, seek));
  parent.append(...plots.map(({ figure }) => figure));
  return (tick) => {
    for (const { move } of plots) move(tick);
  };
}
