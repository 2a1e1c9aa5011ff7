// What the page asks of the package about a level, and the cards that report it.

import type { Regions, Roads, Route } from "margrave";
import { distances, fieldOfView, regions, roads, route, UNREACHABLE } from "margrave";
import { count, element, write } from "./dom.js";
import type { Level } from "./level.js";

/** A browser's clock is coarse, so a quick call is repeated for this many milliseconds. */
const TIMED_FOR = 1.5;
/** A call that took longer waits for the end of a stroke, so that painting stays smooth. */
const SLOW = 25;
/** While the page is idle, a call is timed so many times in all, or for this long. */
const TRIES = 12;
const PATIENCE = 400;

interface Results {
  field: Uint32Array;
  route: Route | undefined;
  sight: Uint8Array;
  regions: Regions;
  roads: Roads;
}

export type Topic = keyof Results;

interface Question<T> {
  ask: (level: Level) => T;
  tell: (answer: T, level: Level) => string;
}

export function sightRadius({ width, height }: Level): number {
  return Math.max(18, Math.round(Math.sqrt(width * height) / 5));
}

const QUESTIONS: { [T in Topic]: Question<Results[T]> } = {
  field: {
    ask: (level) => distances(level, level.flag, { ...level.rules, towards: true }),
    tell: (field) => {
      const reached = field.reduce((sum, value) => sum + Number(value !== UNREACHABLE), 0);
      return `${count(reached, "tile")} to the flag`;
    },
  },
  route: {
    ask: (level) => route(level, level.scout, level.flag, level.rules),
    tell: (way) => (way ? `${count(way.tiles.length - 1, "step")}, cost ${way.cost}` : "no way"),
  },
  sight: {
    ask: (level) => {
      const { scout, topology } = level;
      return fieldOfView(level, scout, { topology, radius: sightRadius(level), gaps: "shut" });
    },
    tell: (seen) =>
      `${count(
        seen.reduce((sum, flag) => sum + flag, 0),
        "tile",
      )} in view`,
  },
  regions: {
    ask: (level) => regions(level, level.rules),
    tell: ({ sizes, passes }) => {
      return `${count(sizes.length, "region")}, ${count(passes.length, "pass", "passes")}`;
    },
  },
  roads: {
    ask: (level) => {
      // A road on eight neighbours would slip between walls where units do not.
      const topology = level.topology === "square8" ? "square4" : level.topology;
      return roads(level, level.cities, { topology, objective: "time" });
    },
    tell: ({ tiles }, { cities }) => {
      return `${count(cities.length, "city", "cities")}, ${count(tiles.length, "tile")}`;
    },
  },
};

export const TOPICS = Object.keys(QUESTIONS) as Topic[];

export function checkbox(card: Topic | "crowd"): HTMLInputElement {
  return element(`#${card} input`, HTMLInputElement);
}

export function report(card: Topic | "crowd", text: string, milliseconds?: number): void {
  write(`#${card} span`, text);
  write(`#${card} em`, milliseconds ? duration(milliseconds) : "");
}

function duration(milliseconds: number): string {
  if (milliseconds < 0.9995) return `${Math.max(1, Math.round(milliseconds * 1000))} µs`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

/** The answers about one level, each asked again once it is out of date. */
export class Answers {
  readonly results: { [T in Topic]?: Results[T] | undefined } = {};
  readonly #stale = new Set(TOPICS);
  /** The times of each answer since it was last out of date. */
  readonly #times = new Map<Topic, number[]>();

  outdate(topics: readonly Topic[]): void {
    for (const topic of topics) this.#stale.add(topic);
  }

  /** Catches up, and tells whether any answer is new. */
  refresh(level: Level, isMidStroke: boolean): boolean {
    const due = [...this.#stale].filter((topic) => !(isMidStroke && this.#isSlow(topic)));
    for (const topic of due) {
      this.#stale.delete(topic);
      this.#times.delete(topic);
      this.results[topic] = undefined;
      if (checkbox(topic).checked) this.#ask(topic, QUESTIONS[topic], level);
      else report(topic, "off");
    }
    return due.length > 0;
  }

  /** Times one answer again. The first calls of each also pay for compiling its code. */
  retime(level: Level): void {
    const fresh = [...this.#times].filter(([topic]) => !this.#stale.has(topic));
    const open = fresh.filter(([, times]) => {
      return times.length < TRIES && times.reduce((sum, time) => sum + time) < PATIENCE;
    });
    const topic = open.sort(([, one], [, other]) => one.length - other.length).at(0)?.[0];
    if (topic) this.#ask(topic, QUESTIONS[topic], level);
  }

  #isSlow(topic: Topic): boolean {
    return Math.min(...(this.#times.get(topic) ?? [0])) > SLOW;
  }

  #ask<T extends Topic>(topic: T, { ask, tell }: (typeof QUESTIONS)[T], level: Level): void {
    const start = performance.now();
    let [answer, calls] = [ask(level), 1];
    for (; performance.now() - start < TIMED_FOR; calls++) answer = ask(level);
    const times = [...(this.#times.get(topic) ?? []), (performance.now() - start) / calls];
    this.#times.set(topic, times);
    this.results[topic] = answer;
    report(topic, tell(answer, level), Math.min(...times));
  }
}
