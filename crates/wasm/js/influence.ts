import { known, only, rules, tileMap, whole, word } from "./checks.js";
import * as core from "./core.js";
import * as flat from "./flat.js";
import { Handle, OnTerrain } from "./kept.js";
import type { Position, PositionLike, Rules, TileMap } from "./types.js";

export interface StampOptions {
  /** How its strength falls with distance, by default linearly. */
  falloff?: "constant" | "linear" | "quadratic" | undefined;
  /**
   * What its radius measures: the cost of a walk (the default), steps or a straight line through
   * walls, or a straight line that barred tiles hide.
   */
  spread?: "walking" | "steps" | "disc" | "sight" | undefined;
}

/** A map of threat or presence: on each tile, the sum of the stamps that reach it. */
export class Influence extends OnTerrain {
  readonly #handle: Handle<core.Influence>;

  /** Here `stepCosts` are `[1, 1]` by default, so a radius is in tiles on ground of cost 1. */
  constructor(costs: TileMap, options: Rules = {}) {
    const map = tileMap("costs", costs);
    const handle = new Handle(new core.Influence(map, rules(known(options), [1, 1])));
    super(handle);
    this.#handle = handle;
  }

  /** Lays a stamp, and gives its id. Values are rounded down, so use strengths of 100 or so. */
  add(pos: PositionLike, radius: number, strength: number, options: StampOptions = {}): number {
    const { falloff = "linear", spread = "walking" } = only(options, "falloff", "spread");
    return this.#handle.core.add(
      flat.one("pos", pos),
      whole("radius", radius),
      whole("strength", strength),
      word("falloff", falloff),
      word("spread", spread),
    );
  }

  move(id: number, pos: PositionLike): void {
    this.#handle.core.move(whole("id", id), flat.one("pos", pos));
  }

  remove(id: number): void {
    this.#handle.core.remove(whole("id", id));
  }

  /** The sum on every tile, row by row. */
  values(): Uint32Array {
    return this.#handle.core.values();
  }

  value(pos: PositionLike): number {
    return this.#handle.core.value(flat.one("pos", pos));
  }

  /** The tile with the lowest sum that a walk from `pos` reaches for at most `budget`. */
  safestNear(pos: PositionLike, budget: number): Position {
    return flat.pair(this.#handle.core.safestNear(flat.one("pos", pos), whole("budget", budget)));
  }
}
