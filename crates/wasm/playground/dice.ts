/** A number from 0 up to 1 that depends only on its three arguments. */
export function hash(seed: number, x: number, y = 0): number {
  let bits = Math.imul(seed, 0x9e3779b1) ^ Math.imul(x, 0x85ebca6b) ^ Math.imul(y, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** Rolls whole numbers from 0 up to a bound. */
export function dice(seed: number): (bound: number) => number {
  let rolls = 0;
  return (bound) => Math.floor(hash(seed, rolls++, 1) * bound);
}

/** Smooth hills from 0 to 1, about `breadth` tiles across. */
export function noise(seed: number, breadth: number): (x: number, y: number) => number {
  const blend = (from: number, to: number, at: number) =>
    from + (to - from) * at * at * (3 - 2 * at);
  return (x, y) => {
    const [left, top] = [Math.floor(x / breadth), Math.floor(y / breadth)];
    const row = (at: number) =>
      blend(hash(seed, left, at), hash(seed, left + 1, at), x / breadth - left);
    return blend(row(top), row(top + 1), y / breadth - top);
  };
}
