// What each team had just decided, and why it was not building.

import { teamColour } from "./colours.js";
import { digits, element, tinted } from "./dom.js";

/** @import { Decision, Pieces } from "./game.d.ts" */

const LISTED = 60;

/**
 * @typedef {object} Actions
 * @property {(decision: Decision) => void} seek
 * @property {(at: Decision["at"]) => void} mark
 */

/**
 * @param {{ team: number, ai: string, pieces: Pieces, decisions: Decision[] }} state
 * @param {Actions} actions
 */
export function teamCard({ team, ai, pieces, decisions }, actions) {
  const { workers, warriors, explorers, refusals } = pieces;
  const census = `${workers.length} workers, ${warriors.length} warriors, ${explorers.length} explorers`;
  const latest = decisions.slice(-LISTED).reverse();
  const card = element(
    "article",
    "card team",
    element("h2", "", `Team ${team}: ${ai}`),
    element("p", "quiet", census),
    element("h3", "", "Latest decisions"),
    list(
      "decisions",
      latest.map((decision) => decisionRow(decision, actions)),
    ),
    element("h3", "", "Reasons not to build"),
    list("refusals", refusalRows(refusals)),
  );
  return tinted(card, teamColour(team));
}

/**
 * @param {string} className
 * @param {HTMLElement[]} rows
 */
function list(className, rows) {
  return rows.length > 0 ? element("ul", className, ...rows) : element("p", "quiet", "None");
}

/**
 * @param {Decision} decision
 * @param {Actions} actions
 */
function decisionRow(decision, { seek, mark }) {
  const button = element(
    "button",
    "decision",
    element("span", "quiet", digits(decision.tick)),
    element("span", "", decision.order),
    element("span", "quiet why", `${decision.module}: ${decision.reason}`),
  );
  button.addEventListener("click", () => seek(decision));
  button.addEventListener("pointerenter", () => mark(decision.at));
  button.addEventListener("pointerleave", () => mark(null));
  return element("li", "", button);
}

/** @param {Pieces["refusals"]} refusals */
function refusalRows(refusals) {
  return [...new Set(refusals.map(([, reason]) => reason))].map((reason) => {
    const kinds = refusals.filter((refusal) => refusal[1] === reason).map(([kind]) => kind);
    return element("li", "", kinds.join(", "), element("span", "quiet", `: ${reason}`));
  });
}
