import { bound, flag, known, only, position, rules, tileMap, U32, whole } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import { Handle, OnTerrain } from "./kept.js";
import type { Places, Position, PositionLike, Positions, Rules, TileMap } from "./types.js";

export interface TripOptions {
  /** The most that the route may cost. */
  budget?: number | undefined;
  /** If the goal is out of reach, go as near to it as can be. */
  orNearest?: boolean | undefined;
  /** Tiles that are barred for this trip alone, such as other units'. A goal is still entered. */
  avoid?: Positions | undefined;
  /** The price of each change of direction. */
  bendCost?: number | undefined;
}

export interface FinderOptions extends Rules {
  /**
   * Whether to `placeLandmarks` at once. By default it does where they gain most, as over terrain,
   * unless the map has more than 1024 by 1024 tiles.
   */
  landmarks?: boolean | undefined;
}

export interface Route {
  /** From the start to the end, both included. */
  tiles: Position[];
  cost: number;
  /** False if `orNearest` ended it short of the goal. */
  arrives: boolean;
}

/** A tile that a unit can get to, and what that costs. */
export interface Reached {
  at: Position;
  cost: number;
}

/** @internal */
export type CheckedTrip = ReturnType<typeof trip>;

const TRIP = ["budget", "orNearest", "avoid", "bendCost"] as const;

/** The cheapest route to `goal`, or to the cheapest of several; `undefined` if there is no way. */
export function route(
  costs: TileMap,
  start: PositionLike,
  goal: Places,
  options: TripOptions & Rules = {},
): Route | undefined {
  const map = tileMap("costs", costs);
  return routeOf(core.route(map, rules(known(options, ...TRIP)), trip(start, goal, options)));
}

/** Every tile that a unit can get to for at most `budget`. */
export function reach(
  costs: TileMap,
  start: PositionLike,
  budget: number,
  options: Rules = {},
): Reached[] {
  const [map, from] = [tileMap("costs", costs), flat.one("start", start)];
  return reachOf(core.reach(map, rules(known(options)), from, allowance(budget)));
}

/** The waypoints of a route, for a unit that moves at any angle. Other tiles are refused. */
export function smooth(costs: TileMap, tiles: Positions, options: Rules = {}): Position[] {
  const map = tileMap("costs", costs);
  return flat.pairs(core.smooth(map, rules(known(options)), flat.many("tiles", tiles)));
}

/** Finds many routes on one map, and gets quicker as it is used. */
export class Finder extends OnTerrain {
  readonly #handle: Handle<core.Finder>;

  constructor(costs: TileMap, options: FinderOptions = {}) {
    const { landmarks } = known(options, "landmarks");
    const wanted = landmarks === undefined ? undefined : flag("landmarks", landmarks);
    const handle = new Handle(new core.Finder(tileMap("costs", costs), rules(options), wanted));
    super(handle);
    this.#handle = handle;
  }

  /** As the function `route`. */
  route(start: PositionLike, goal: Places, options: TripOptions = {}): Route | undefined {
    return routeOf(this.#handle.core.route(trip(start, goal, only(options, ...TRIP))));
  }

  /** As the function `reach`. */
  reach(start: PositionLike, budget: number): Reached[] {
    return reachOf(this.#handle.core.reach(flat.one("start", start), allowance(budget)));
  }

  /** As the function `smooth`. */
  smooth(tiles: Positions): Position[] {
    return flat.pairs(this.#handle.core.smooth(flat.many("tiles", tiles)));
  }

  /** Prepares for long trips, mazes and terrain costs. Call it again after many new walls. */
  placeLandmarks(): void {
    this.#handle.core.placeLandmarks();
  }
}

function trip(start: unknown, goal: unknown, options: TripOptions) {
  const { budget, orNearest = false, avoid, bendCost = 0 } = options;
  return {
    start: position("start", start),
    goals: flat.oneOrMany("goal", goal),
    avoid: avoid === undefined ? [] : flat.many("avoid", avoid),
    budget: bound("budget", budget),
    orNearest: flag("orNearest", orNearest),
    bendCost: whole("bendCost", bendCost),
  };
}

function allowance(budget: number): number {
  return budget === Infinity ? U32 : whole("budget", budget);
}

function routeOf(found: core.Route | undefined): Route | undefined {
  return found && { tiles: flat.pairs(found.tiles), cost: found.cost, arrives: found.arrives };
}

function reachOf({ tiles, costs }: core.Reach): Reached[] {
  return flat.pairs(tiles).map((at, index) => ({ at, cost: costs[index] }));
}
