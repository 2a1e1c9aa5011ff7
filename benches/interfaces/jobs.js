// The jobs of `cargo xtask interfaces`, through the npm package.

import { readFileSync } from "node:fs";
import { distances, route } from "margrave";

/** @type {(name: string, side: number) => import("margrave").TileMap} */
const load = (name, side) => {
  const data = new Uint16Array(new Uint8Array(readFileSync(name)).buffer);
  return { width: side, height: side, data };
};
const [small, large] = [load("small.map", 32), load("large.map", 1024)];

/**
 * The answer, and the microseconds for a call in the best of some runs of `calls`. There are more
 * runs than in the other languages, since the engine compiles during the first.
 * @param {() => number | undefined} job
 * @param {number} calls
 */
function best(job, calls) {
  let least = Infinity;
  for (let run = 0; run < 12; run++) {
    const start = process.cpuUsage();
    for (let call = 0; call < calls; call++) job();
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, user + system);
  }
  return [job(), least / calls];
}

const trip = best(() => route(small, [0, 0], [31, 31])?.cost, 500);
console.log(JSON.stringify([trip, best(() => distances(large, [0, 0]).at(-1), 1)]));
