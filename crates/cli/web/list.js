// The list of decisions. It holds a stretch of them, and its rows outlast any change of time.

import { teamColour } from "./colours.js";
import { element, tinted } from "./dom.js";
import { digits } from "./words.js";

/** @import { Decision } from "./game.d.ts" */

/** Rows on each side of the present, and added at an end that is scrolled to. */
const STRETCH = 100;
/** How long the list stays put after it was scrolled or touched. */
const HOLD_MILLISECONDS = 3000;

/** @param {Decision} decision */
function decisionRow({ tick, team, title, module, reason, orders }) {
  const { fate, failed } = orders.find((order) => order.failed) ?? orders[0];
  const button = element(
    "button",
    "decision",
    element("span", "quiet", digits(tick)),
    element("span", "what", element("span", "swatch", `Team ${team}: `), title),
    element("span", "quiet why", `${module}: ${reason}`),
  );
  if (fate !== "done") button.append(element("span", failed ? "failed fate" : "quiet fate", fate));
  button.type = "button";
  button.tabIndex = -1;
  return tinted(button, teamColour(team));
}

export class DecisionList {
  /** @type {Decision[]} */
  #listed = [];
  /** The rows of the listed decisions from `#first` on. @type {HTMLButtonElement[]} */
  #rows = [];
  #first = 0;
  #heldUntil = 0;

  /**
   * @param {HTMLElement} box
   * @param {(decision: Decision) => void} choose
   */
  constructor(box, choose) {
    this.box = box;
    this.choose = choose;
    box.addEventListener("scroll", () => this.#extend());
    box.addEventListener("keydown", (event) => this.#moveFocus(event));
    for (const type of ["wheel", "touchstart", "touchmove", "pointerdown", "keydown"]) {
      const hold = () => {
        this.#heldUntil = performance.now() + HOLD_MILLISECONDS;
      };
      box.addEventListener(type, hold, { passive: true });
    }
  }

  /**
   * @param {Decision[]} decisions
   * @param {string} whyNone what to say if there are none
   */
  list(decisions, whyNone) {
    this.#listed = decisions;
    this.#rows = [];
    this.box.replaceChildren();
    if (decisions.length === 0) this.box.append(element("p", "quiet empty", whyNone));
  }

  /**
   * The listed decision after the chosen one or after `tick`; or, going backwards, before.
   * @param {{ tick: number, chosen?: Decision }} now
   * @param {1 | -1} direction
   */
  neighbour(now, direction) {
    return direction > 0
      ? this.#listed[this.#latest(now) + 1]
      : this.#listed.findLast((it) => it !== now.chosen && isMade(it, now));
  }

  /**
   * Marks what has been decided by now, and scrolls there unless Play would fight the user.
   * @param {{ tick: number, chosen?: Decision }} now
   * @param {boolean} isPlaying
   */
  show(now, isPlaying) {
    const present = Math.max(this.#latest(now), 0);
    const isInUse =
      performance.now() < this.#heldUntil ||
      (matchMedia("(hover: hover)").matches && this.box.matches(":hover"));
    if (!(isPlaying && isInUse)) this.#scrollTo(present);
    const focused = this.#rows.find((row) => row === document.activeElement);
    const stop = focused ?? this.#rows[present - this.#first] ?? this.#rows[0];
    this.#rows.forEach((row, place) => {
      const decision = this.#listed[this.#first + place];
      row.classList.toggle("later", !isMade(decision, now));
      row.ariaCurrent = decision === now.chosen ? "true" : null;
      row.tabIndex = row === stop ? 0 : -1;
    });
    this.now = now;
  }

  /** @param {{ tick: number, chosen?: Decision }} now */
  #latest(now) {
    return this.#listed.findLastIndex((decision) => isMade(decision, now));
  }

  /** @param {number} index */
  #scrollTo(index) {
    if (this.#listed.length === 0) return;
    if (!this.#rows[index - this.#first]) {
      this.#first = Math.max(index - STRETCH, 0);
      this.#rows = this.#makeRows(this.#first, index + STRETCH);
      this.box.replaceChildren(...this.#rows);
    }
    const [row, { scrollTop, clientHeight }] = [this.#rows[index - this.#first], this.box];
    if (!row) return;
    const top = row.offsetTop - scrollTop;
    if (top < 0 || top + row.offsetHeight > clientHeight) {
      this.box.scrollTop = row.offsetTop - (clientHeight - row.offsetHeight) / 2;
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #makeRows(start, end) {
    return this.#listed.slice(start, end).map((decision) => {
      const row = decisionRow(decision);
      row.classList.toggle("later", this.now !== undefined && !isMade(decision, this.now));
      row.addEventListener("click", () => this.choose(decision));
      return row;
    });
  }

  /** Adds rows at an end that is nearly in view. */
  #extend() {
    const { scrollTop, scrollHeight, clientHeight } = this.box;
    const end = this.#first + this.#rows.length;
    if (scrollTop < clientHeight && this.#first > 0) {
      const start = Math.max(this.#first - STRETCH, 0);
      const earlier = this.#makeRows(start, this.#first);
      [this.#first, this.#rows] = [start, [...earlier, ...this.#rows]];
      this.box.prepend(...earlier);
      this.box.scrollTop = scrollTop + this.box.scrollHeight - scrollHeight;
    } else if (scrollHeight - scrollTop < 2 * clientHeight) {
      const later = this.#makeRows(end, end + STRETCH);
      this.#rows.push(...later);
      this.box.append(...later);
    }
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const place = this.#rows.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = by && this.#rows[place + by];
    if (!next) return;
    event.preventDefault();
    for (const row of this.#rows) row.tabIndex = row === next ? 0 : -1;
    next.focus();
  }
}

/**
 * @param {Decision} decision
 * @param {{ tick: number, chosen?: Decision }} now
 */
function isMade(decision, { tick, chosen }) {
  return chosen ? decision.number <= chosen.number : decision.tick < tick;
}
