// Positions cross into WebAssembly and back as flat lists of `x, y` pairs.

import { arrayKind, type CheckedMap, I32, isList, list, position, whole } from "./checks.js";
import type { Position } from "./types.js";

type Size = Pick<CheckedMap, "width" | "height">;

/** The keys by which an object seems to state a size. */
const SIDES = ["width", "height", "w", "h", "Width", "Height"];

export function one(name: string, value: unknown): Int32Array {
  return new Int32Array(position(name, value));
}

export function many(name: string, value: unknown): Int32Array {
  const items = list(name, value);
  if (arrayKind(items) === "Int32Array") {
    if (items.length % 2 === 0) return items as Int32Array;
    throw new RangeError(`${name} must hold x and y in turn, but its length is odd`);
  }
  const flat = new Int32Array(2 * items.length);
  const each = `each of ${name}`;
  for (let index = 0; index < items.length; index++) {
    [flat[2 * index], flat[2 * index + 1]] = position(each, items[index]);
  }
  return flat;
}

export function oneOrMany(name: string, value: unknown): Int32Array {
  const isOne = !isList(value) || (Array.isArray(value) && typeof value[0] === "number");
  return isOne ? one(name, value) : many(name, value);
}

/** One position, several, or a mask of the whole map. */
export function tiles(name: string, value: unknown, { width, height }: Size): Int32Array {
  if (arrayKind(value) !== "Uint8Array") return oneOrMany(name, value);
  const flags = list(name, value, width * height) as Uint8Array;
  const flat: number[] = [];
  for (let index = 0; index < flags.length; index++) {
    if (flags[index]) flat.push(index % width, Math.floor(index / width));
  }
  return new Int32Array(flat);
}

export function area(value: unknown): Int32Array {
  const [left, top, width, height] = partsOfArea(value);
  const [x, y] = position("area", [left, top]);
  const sides = [
    whole("an area's width", width, 1, I32),
    whole("an area's height", height, 1, I32),
  ];
  return new Int32Array([x, y, ...sides]);
}

function partsOfArea(value: unknown): unknown[] {
  if (isList(value) && value.length === 4) return Array.from(value);
  if (typeof value === "object" && value !== null && "x" in value) {
    const { x, y, width, height } = value as Record<string, unknown>;
    if (width !== undefined && height !== undefined) return [x, y, width, height];
    const side = SIDES.find((key) => Reflect.get(value, key) !== undefined);
    if (side)
      throw new TypeError(`an area's size must be both width and height, but it has ${side}`);
  }
  return [...position("area", value), 1, 1];
}

export function pair(flat: Int32Array, index = 0): Position {
  return [flat[2 * index], flat[2 * index + 1]];
}

export function pairIfAny(flat: Int32Array): Position | undefined {
  return flat.length > 0 ? pair(flat) : undefined;
}

export function pairs(flat: Int32Array): Position[] {
  const positions = [];
  for (let index = 0; 2 * index < flat.length; index++) positions.push(pair(flat, index));
  return positions;
}

/** A value for each tile of a map: 1 at `indices`, and 0 elsewhere. */
export function mask({ width, height }: Size, indices: Uint32Array): Uint8Array {
  const flags = new Uint8Array(width * height);
  for (const index of indices) flags[index] = 1;
  return flags;
}
