import { type CheckedMap, tileMap, U16, whole } from "./checks.js";
import * as flat from "./flat.js";
import type { Area, TileMap } from "./types.js";

interface Core {
  free(): void;
  update(map: CheckedMap): void;
}

interface CoreWithCosts extends Core {
  setCost(area: Int32Array, cost: number): void;
}

/** Asks `core` one thing, and frees it. */
export function once<T extends Core, Answer>(core: T, ask: (core: T) => Answer): Answer {
  try {
    return ask(core);
  } finally {
    core.free();
  }
}

/** An object in WebAssembly's memory, until it is freed. */
export class Handle<T extends Core> {
  #core: T | undefined;

  constructor(core: T) {
    this.#core = core;
  }

  get core(): T {
    if (!this.#core) throw new TypeError("this object has been freed");
    return this.#core;
  }

  free(): void {
    this.#core?.free();
    this.#core = undefined;
  }
}

/** An object that keeps its own copy of a map. */
export abstract class Kept {
  readonly #handle: Handle<Core>;

  protected constructor(handle: Handle<Core>) {
    this.#handle = handle;
  }

  /** Takes a whole new map of the same size, and mends only what differs. */
  update(map: TileMap): void {
    this.#handle.core.update(tileMap("map", map));
  }

  /**
   * Gives its memory back now. The garbage collector does so too, but only in its own time, so call
   * this if you make many.
   */
  free(): void {
    this.#handle.free();
  }
}

/** An object that keeps its own copy of a map of costs. */
export abstract class OnTerrain extends Kept {
  readonly #handle: Handle<CoreWithCosts>;

  protected constructor(handle: Handle<CoreWithCosts>) {
    super(handle);
    this.#handle = handle;
  }

  /** Gives every tile of `area` this cost, where 0 bars it, and mends what that changes. */
  setCost(area: Area, cost: number): void {
    this.#handle.core.setCost(flat.area(area), whole("cost", cost, 0, U16));
  }
}
