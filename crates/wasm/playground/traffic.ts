import { Crowd, type Position } from "margrave";
import { report } from "./answers.js";
import { dice } from "./dice.js";
import { count } from "./dom.js";
import type { Level } from "./level.js";

/** How many ticks the reported time is the mean of. */
const TIMED_TICKS = 20;
/** A unit turns back this many tiles from its goal, or all would queue for the one tile. */
const NEAR = 3.5;

/** A crowd that goes to the flag, then home to the cities, and back again. */
export class Traffic {
  /** Where the units were, and where they are stepping to, as `x0, y0, x1, y1, …`. */
  from: Int32Array = new Int32Array();
  to: Int32Array = new Int32Array();
  /** For each unit, whether it is bound for its city. */
  homing: boolean[] = [];
  readonly #level: Level;
  readonly #crowd: Crowd;
  readonly #roll = dice(2);
  #times: number[] = [];
  #arrivals = 0;

  constructor(level: Level, units: number) {
    this.#level = level;
    this.#crowd = new Crowd(level, level.rules);
    this.muster(units);
  }

  free(): void {
    this.#crowd.free();
  }

  /** Strews `units` anew, but on no more than a third of the ground that is joined to the flag. */
  muster(units: number): void {
    const free = this.#level.joinedTo(this.#level.flag);
    const tiles = Array.from({ length: Math.min(units, Math.floor(free.length / 3)) }, () => {
      return this.#level.tile(this.#draw(free));
    });
    this.from = this.to = Int32Array.from(tiles.flat());
    this.homing = tiles.map((_, unit) => unit % 3 === 0);
    this.redirect();
    this.#report();
  }

  /** Follows a move of the flag or the cities. */
  redirect(): void {
    for (const unit of this.homing.keys()) this.#send(unit);
  }

  /** Follows an edit of the map. A unit that has been walled in starts again somewhere else. */
  update(): void {
    const level = this.#level;
    this.#crowd.update(level);
    const tiles = this.homing.map((_, unit) => tileOf(this.to, unit));
    const buried = [...tiles.keys()].filter((unit) => !level.isOpen(tiles[unit]));
    if (buried.length === 0) return;
    const taken = new Set(tiles.map((tile) => level.index(tile)));
    const free = level.joinedTo(level.flag).filter((index) => !taken.has(index));
    for (const unit of buried.slice(0, free.length)) {
      const tile = level.tile(this.#draw(free));
      for (const places of [this.from, this.to]) places.set(tile, 2 * unit);
    }
  }

  tick(): void {
    const start = performance.now();
    [this.from, this.to] = [this.to, this.#crowd.tick(this.to)];
    this.#times = [performance.now() - start, ...this.#times].slice(0, TIMED_TICKS);
    for (const unit of this.homing.keys()) {
      const [[x, y], goal] = [tileOf(this.to, unit), this.#goal(unit)];
      const isNear = Math.hypot(x - goal[0], y - goal[1]) < NEAR;
      if (!isNear && this.#crowd.status(unit) !== "arrived") continue;
      this.#arrivals++;
      this.homing[unit] = !this.homing[unit];
      this.#send(unit);
    }
    this.#report();
  }

  #goal(unit: number): Position {
    const { cities, flag, scout } = this.#level;
    return this.homing[unit] ? (cities[unit % cities.length] ?? scout) : flag;
  }

  #send(unit: number): void {
    this.#crowd.send(unit, this.#goal(unit));
  }

  /** Takes a random one out of `items`. */
  #draw(items: number[]): number {
    const at = this.#roll(items.length);
    const item = items[at];
    items[at] = items[items.length - 1];
    items.pop();
    return item;
  }

  #report(): void {
    const total = this.#times.reduce((sum, time) => sum + time, 0);
    const text = `${count(this.homing.length, "unit")}, ${count(this.#arrivals, "arrival")}`;
    report("crowd", text, total / Math.max(1, this.#times.length));
  }
}

export function tileOf(places: Int32Array, unit: number): Position {
  return [places[2 * unit], places[2 * unit + 1]];
}
