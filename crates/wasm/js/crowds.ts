import { flag, known, list, only, rules, tileMap, U32, whole, wholes, word } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import { Handle, OnTerrain } from "./kept.js";
import type { Places, Position, Positions, Rules, TileMap } from "./types.js";

/** An `Int32Array`, written so that any TypeScript lets it be assigned to one of your making. */
export type FlatPositions = ReturnType<Int32Array["slice"]>;

/** One unit's id, or several. */
export type Ids = number | ArrayLike<number>;

/**
 * How a unit is doing. `"blocked"`: other units bar its way or fill its goal. `"unreachable"`: the
 * map has no way there. `"goal-barred"`: its goal is in a wall.
 */
export type Status =
  "idle" | "moving" | "arrived" | "blocked" | "unreachable" | "goal-barred" | "holding";

export interface CrowdOptions extends Rules {
  /** Whether a unit may enter a tile that another leaves in the same tick, as by default. */
  following?: boolean | undefined;
}

export interface SendOptions {
  /**
   * By default a group gathers around one position, or stands on any of several. `"beside"` is for
   * a goal that may be barred, as a building is.
   */
  arrive?: "around" | "on" | "beside" | undefined;
}

export interface TickOptions {
  /** The id of each position. By default it is its index. */
  ids?: ArrayLike<number> | undefined;
  /** Units that do not move in this tick, for anyone. */
  holding?: Ids | undefined;
  /** Where units stand that you do not command. */
  foreign?: Positions | undefined;
}

export interface PlanOptions extends Rules {
  /** How many steps it may try, by default 1,000,000. What is left goes to improving the plan. */
  work?: number | undefined;
}

/** Moves many units at once, so that no two collide and doors do not jam. */
export class Crowd extends OnTerrain {
  readonly #handle: Handle<core.Crowd>;

  constructor(costs: TileMap, options: CrowdOptions = {}) {
    const { following = true } = known(options, "following");
    const map = tileMap("costs", costs);
    const handle = new Handle(new core.Crowd(map, rules(options), flag("following", following)));
    super(handle);
    this.#handle = handle;
  }

  /** Gives units a goal: a position, or the nearest of several. */
  send(ids: Ids, goal: Places, options: SendOptions = {}): void {
    const { arrive = "around" } = only(options, "arrive");
    this.#handle.core.send(
      idList("ids", ids),
      flat.oneOrMany("goal", goal),
      word("arrive", arrive),
    );
  }

  stop(ids: Ids): void {
    this.#handle.core.stop(idList("ids", ids));
  }

  /**
   * Where each unit is to be next, as `x0, y0, x1, y1, …`, which the next tick takes as it is. Show
   * it every unit: one that is left out is forgotten, with its goal.
   */
  tick(positions: Positions, options: TickOptions = {}): FlatPositions {
    const { ids, holding = [], foreign = [] } = only(options, "ids", "holding", "foreign");
    const places = flat.many("positions", positions);
    const count = places.length / 2;
    return this.#handle.core.tick(
      places,
      ids === undefined ? firstIds(count) : idList("ids", list("ids", ids, count)),
      idList("holding", holding),
      flat.many("foreign", foreign),
    ) as FlatPositions;
  }

  /** How the unit was doing in the last tick. */
  status(id: number): Status {
    return this.#handle.core.status(whole("id", id));
  }

  /** For each unit the index of its job, if it gets one, such that their walks cost the least. */
  assign(positions: Positions, jobs: Positions): (number | undefined)[] {
    const places = flat.many("positions", positions);
    const chosen = this.#handle.core.assign(places, flat.many("jobs", jobs));
    return Array.from(chosen, (job) => (job < 0 ? undefined : job));
  }
}

/** Plans all trips ahead: for each unit, its position at every tick until it arrives, if a plan is found. */
export function planTrips(
  costs: TileMap,
  starts: Positions,
  goals: Positions,
  options: PlanOptions = {},
): Position[][] | undefined {
  const { work = 1_000_000 } = known(options, "work");
  const [from, to] = [flat.many("starts", starts), flat.many("goals", goals)];
  if (from.length !== to.length) {
    throw new RangeError(`there are ${from.length / 2} starts, but ${to.length / 2} goals`);
  }
  const map = tileMap("costs", costs);
  return core.planTrips(map, rules(options), from, to, whole("work", work))?.map(flat.pairs);
}

function idList(name: string, ids: unknown): Uint32Array {
  const items = typeof ids === "number" ? [ids] : list(name, ids);
  return wholes(name, items, new Uint32Array(items.length), U32);
}

function firstIds(count: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => index);
}
