// WebAssembly would turn 1.5, -1, NaN and "3" into whole numbers without a word, so everything that
// users pass is checked here. What depends on the map, such as being on it, is checked in Rust.

import type { Position, Rules } from "./types.js";

export const I32 = 2 ** 31 - 1;
export const U32 = 2 ** 32 - 1;
export const U16 = 2 ** 16 - 1;
/** Keeps the largest single object, a finder with landmarks, within WebAssembly's 4 GiB. */
const MOST_TILES = 2 ** 24;
const RULES = ["topology", "wrap", "stepCosts", "corners", "unitSize", "links"];

export interface CheckedMap {
  width: number;
  height: number;
  bytes?: Uint8Array;
  words?: Uint16Array;
}

export interface CheckedRules {
  topology: string;
  wrap: string;
  straight: number;
  diagonal: number;
  corners: string;
  unitSize: number;
  linkEnds: number[];
  linkCosts: number[];
}

/** The name of a typed array's class. Unlike `instanceof`, it holds across frames and sandboxes. */
export function arrayKind(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? (value as Uint8Array)[Symbol.toStringTag] : undefined;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  let found: string = value === null ? "null" : typeof value;
  if (isList(value)) found = `a list of ${value.length}`;
  return new TypeError(`${name} must be ${wanted}, not ${found}`);
}

export function whole(name: string, value: unknown, least = 0, most = U32): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  }
  return value;
}

/** A limit, or none for `undefined` and `Infinity`. */
export function bound(name: string, value: unknown): number | undefined {
  return value === undefined || value === Infinity ? undefined : whole(name, value);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value;
}

export function word(name: string, value: unknown): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return value;
}

/** `value` as a list, which must have `length` items if that is given. */
export function list(name: string, value: unknown, length?: number): ArrayLike<unknown> {
  if (!isList(value)) throw wrongType(name, "a list", value);
  if (length !== undefined && value.length !== length) {
    throw new RangeError(`${name} must have ${length} items, not ${value.length}`);
  }
  return value;
}

/** Fills `into` with the items of `from`, which must be whole numbers from 0 to `most`. */
export function wholes<T extends Uint16Array | Uint32Array | Int32Array>(
  name: string,
  from: ArrayLike<unknown>,
  into: T,
  most: number,
): T {
  for (let index = 0; index < into.length; index++) {
    const item = from[index];
    const fits = typeof item === "number" && item >>> 0 === item && item <= most;
    into[index] = fits ? item : whole(`${name}[${index}]`, item, 0, most);
  }
  return into;
}

export function tileMap(name: string, value: unknown): CheckedMap {
  if (typeof value !== "object" || value === null || isList(value)) {
    throw wrongType(name, "{ width, height, data }", value);
  }
  const map = value as Record<string, unknown>;
  const width = whole(`${name}.width`, map.width, 1);
  const height = whole(`${name}.height`, map.height, 1);
  if (width * height > MOST_TILES) {
    throw new RangeError(`${name} is ${width}x${height}; the limit is ${MOST_TILES} tiles`);
  }
  const data = list(`${name}.data`, map.data, width * height);
  const kind = arrayKind(data);
  if (kind === "Uint8Array" || kind === "Uint8ClampedArray") {
    return { width, height, bytes: data as Uint8Array };
  }
  if (kind === "Uint16Array") return { width, height, words: data as Uint16Array };
  if (typeof data[0] === "boolean") {
    const isOpen = (item: unknown) => Number(flag(`each of ${name}.data`, item));
    return { width, height, bytes: Uint8Array.from(data, isOpen) };
  }
  return { width, height, words: wholes(`${name}.data`, data, new Uint16Array(data.length), U16) };
}

export function position(name: string, value: unknown): Position {
  const pair = isList(value) && value.length === 2;
  if (!pair && (typeof value !== "object" || value === null || !("x" in value))) {
    throw wrongType(name, "[x, y] or { x, y }", value);
  }
  if (!pair) refuseSize(name, value as Record<string, unknown>);
  const { x, y } = pair ? { x: value[0], y: value[1] } : (value as Record<string, unknown>);
  return [coordinate("x", name, x), coordinate("y", name, y)];
}

/** A lone `w` or `h` passes, as a vector or the node of a search may have one. */
function refuseSize(name: string, { width, height, w, h }: Record<string, unknown>): void {
  const isOne = (side: unknown) => side === undefined || side === 1;
  const isShortOne = w === undefined || h === undefined || (isOne(w) && isOne(h));
  if (isOne(width) && isOne(height) && isShortOne) return;
  throw new TypeError(`${name} must be one tile, but has a size; pass [x, y], or list its tiles`);
}

function coordinate(axis: string, name: string, value: unknown): number {
  const fits = typeof value === "number" && (value | 0) === value && value >= -I32;
  return fits ? value : whole(`${axis} of ${name}`, value, -I32, I32);
}

/** Refuses a misspelt option. Rules are let through everywhere, so one object can serve all calls. */
export function known<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  const given: unknown = options;
  if (typeof given !== "object" || given === null || isList(given)) {
    throw wrongType("options", "an object", given);
  }
  for (const key in options) {
    if (!names.includes(key) && !RULES.includes(key)) {
      throw new TypeError(`${key} is no option here; there are ${[...names, ...RULES].join(", ")}`);
    }
  }
  return options;
}

/** Like `known`, for the methods of an object whose rules were fixed when it was made. */
export function only<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  for (const key in known(options, ...names)) {
    if (RULES.includes(key)) throw new TypeError(`${key} is an option of the constructor only`);
  }
  return options;
}

export function rules(options: Rules, usualCosts: readonly number[] = [10, 14]): CheckedRules {
  const { topology = "square8", wrap = "none", corners = "cut", unitSize = 1 } = options;
  const costs = list("stepCosts", options.stepCosts ?? usualCosts, 2);
  const checked: CheckedRules = {
    topology: word("topology", topology),
    wrap: word("wrap", wrap),
    straight: whole("stepCosts[0]", costs[0], 1, U16),
    diagonal: whole("stepCosts[1]", costs[1], 1, U16),
    corners: word("corners", corners),
    unitSize: whole("unitSize", unitSize, 1),
    linkEnds: [],
    linkCosts: [],
  };
  for (const item of Array.from(list("links", options.links ?? []))) {
    const link = list("a link", item, 3);
    checked.linkEnds.push(...position("a link's start", link[0]));
    checked.linkEnds.push(...position("a link's end", link[1]));
    checked.linkCosts.push(whole("a link's cost", link[2]));
  }
  return checked;
}
