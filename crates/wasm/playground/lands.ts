// The maps that the page makes up.

import { dice, hash, noise } from "./dice.js";
import { type Ground, MARSH, OPEN, WALL } from "./level.js";

type Land = (width: number, height: number, seed: number) => (x: number, y: number) => boolean;

/** The distance between the middles of two valleys. */
const PITCH = 22;

/** Ridges where two valleys meet, most of them with a gap on the line between their middles. */
const valleys: Land = (width, height, seed) => {
  const [columns, rows] = [width, height].map((side) => Math.max(2, Math.round(side / PITCH)));
  const middles = Array.from({ length: columns * rows }, (_, id) => ({
    id,
    x: (((id % columns) + 0.2 + 0.6 * hash(seed, id, 2)) * width) / columns,
    y: ((Math.floor(id / columns) + 0.2 + 0.6 * hash(seed, id, 3)) * height) / rows,
  }));
  const nearby = middles.map(({ x, y }) => {
    return middles.filter((other) => Math.hypot(other.x - x, other.y - y) < 2.5 * PITCH);
  });
  const [swayX, swayY, bulk] = [1, 2, 3].map((salt) => noise(seed + salt, 7));
  const rocks = noise(seed + 4, 2.5);

  return (column, row) => {
    const [x, y] = [column + 6 * swayX(column, row) - 3, row + 6 * swayY(column, row) - 3];
    const cell =
      Math.floor((row * rows) / height) * columns + Math.floor((column * columns) / width);
    const [near, next] = nearby[cell]
      .map((middle) => ({ ...middle, away: Math.hypot(middle.x - x, middle.y - y) }))
      .sort((one, other) => one.away - other.away);
    const [dx, dy] = [next.x - near.x, next.y - near.y];
    const aside = Math.abs(dx * (y - near.y) - dy * (x - near.x)) / Math.hypot(dx, dy);
    if (aside < 2.1 && hash(seed, near.id * next.id, near.id + next.id) < 0.85) return false;
    const rim = Math.min(column, row, width - 1 - column, height - 1 - row);
    const thickness = 1.6 + 3 * bulk(column, row);
    return next.away - near.away < thickness || rim < thickness - 1.5 || rocks(column, row) > 0.9;
  };
};

/** Halves the map by a wall with a door or two, and each half again. */
const rooms: Land = (width, height, seed) => {
  const [walls, doors, roll] = [new Set<number>(), new Set<number>(), dice(seed)];
  const divide = (first: number[], last: number[]) => {
    const axis = last[0] - first[0] > last[1] - first[1] ? 0 : 1;
    const [length, breadth] = [axis, 1 - axis].map((side) => last[side] - first[side]);
    if (length < 18 + roll(8)) return;
    const at = first[axis] + 7 + roll(length - 13);
    const index = (along: number) => {
      return axis ? at * width + first[0] + along : (first[1] + along) * width + at;
    };
    for (let along = 0; along <= breadth; along++) walls.add(index(along));
    for (let left = Math.ceil(breadth / 20); left > 0; left--) {
      const door = 1 + roll(breadth - 2);
      doors.add(index(door)).add(index(door + 1));
    }
    divide(first, last.with(axis, at - 1));
    divide(first.with(axis, at + 1), last);
  };
  divide([1, 1], [width - 2, height - 2]);
  return (x, y) => {
    const isRim = x === 0 || y === 0 || x === width - 1 || y === height - 1;
    return isRim || (walls.has(y * width + x) && !doors.has(y * width + x));
  };
};

const LANDS: Record<string, Land> = { valleys, rooms, plain: () => () => false };

export function generate(land: string, width: number, height: number, seed: number): Ground {
  const [isWall, damp] = [LANDS[land](width, height, seed), noise(seed + 5, 8)];
  const data = new Uint8Array(width * height).map((_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    if (isWall(x, y)) return WALL;
    return land !== "plain" && damp(x, y) > 0.77 ? MARSH : OPEN;
  });
  return { width, height, data };
}
