// Times the npm package beside PathFinding.js and rot.js, on maps of 256 by 256 tiles that rot.js
// makes. Answers are compared first. The contenders then take turns, and each keeps its best run.
//
//   cargo xtask wasm && npm ci --prefix benches && node benches/js_peers.js

import assert from "node:assert/strict";
import { distances, Finder, fieldOfView, route, Sight, UNREACHABLE } from "margrave";
import PF from "pathfinding";
import * as ROT from "rot-js";

/** @import { Position, Rules } from "margrave" */
/** @typedef {{ width: number, height: number, data: Uint8Array }} Level */
/** @typedef {Record<string, () => number>} Contenders Each does some work, and gives its time in ms. */

const SIDE = 256;
const TRIPS = 12;
const EYES = 200;
const ROUNDS = 5;
/** Within a ten-millionth of 1 to √2, which is what PathFinding.js prices. */
const OCTILE = [2378, 3363];

/** @type {Record<string, (put: (x: number, y: number, wall: number) => void) => unknown>} */
const GENERATORS = {
  caves(put) {
    const cells = new ROT.Map.Cellular(SIDE, SIDE).randomize(0.47);
    for (let generation = 0; generation < 4; generation++) cells.create(put);
  },
  dungeon: (put) => new ROT.Map.Digger(SIDE, SIDE, { timeLimit: Infinity }).create(put),
  maze: (put) => new ROT.Map.EllerMaze(SIDE, SIDE).create(put),
  boulders: (put) =>
    new ROT.Map.Arena(SIDE, SIDE).create((x, y, wall) => {
      put(x, y, wall || Number(ROT.RNG.getUniform() < 0.1));
    }),
};

/** @param {(typeof GENERATORS)[string]} generate */
function levelBy(generate) {
  const data = new Uint8Array(SIDE * SIDE);
  ROT.RNG.setSeed(1);
  generate((x, y, wall) => {
    data[y * SIDE + x] = 1 - wall;
  });
  return { width: SIDE, height: SIDE, data };
}

/** @param {Level} level */
function opennessOf({ data }) {
  /** @type {(x: number, y: number) => boolean} */
  return (x, y) => x >= 0 && y >= 0 && x < SIDE && y < SIDE && data[y * SIDE + x] === 1;
}

/** @type {(index: number) => Position} */
const tileAt = (index) => [index % SIDE, Math.floor(index / SIDE)];

/**
 * Random tiles of one part of the level, which has at least a tenth of all.
 * @param {Level} level
 */
function placesOn(level) {
  for (;;) {
    const start = tileAt(ROT.RNG.getUniformInt(0, SIDE * SIDE - 1));
    const field = distances(level, start, { topology: "square4" });
    const part = [...field.keys()].filter((at) => level.data[at] && field[at] !== UNREACHABLE);
    if (part.length > field.length / 10) return ROT.RNG.shuffle(part).slice(0, EYES).map(tileAt);
  }
}

/**
 * The time that `work` takes, less what other programs took from it.
 * @param {() => unknown} work
 */
function milliseconds(work) {
  const [used, start] = [process.cpuUsage(), performance.now()];
  work();
  const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(used)];
  return wall < 1 ? wall : Math.min(wall, (user + system) / 1000);
}

/**
 * The mean time of `work` for an item.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} work
 */
function timed(items, work) {
  return () => milliseconds(() => items.forEach(work)) / items.length;
}

/**
 * PathFinding.js needs a fresh copy of its grid for each search. Making it is not timed, though
 * our `route` copies its map within its time.
 * @param {Level} level
 * @param {Position[][]} trips
 * @param {PF.Finder} finder
 * @param {(path: number[][], trip: number) => void} check
 */
function pathFindingJs(level, trips, finder, check) {
  const grid = new PF.Grid(SIDE, SIDE);
  for (const [index, open] of level.data.entries()) grid.setWalkableAt(...tileAt(index), open > 0);
  return () => {
    let total = 0;
    for (const [trip, [start, goal]] of trips.entries()) {
      const copy = grid.clone();
      /** @type {number[][]} */
      let path = [];
      total += milliseconds(() => (path = finder.findPath(...start, ...goal, copy)));
      check(path, trip);
    }
    return total / trips.length;
  };
}

/**
 * @param {Level} level
 * @param {Position[]} places
 * @param {4 | 8} neighbours
 * @returns {[Contenders, Contenders]}
 */
function routes(level, places, neighbours) {
  const trips = places.slice(0, TRIPS).map((start, trip) => [start, places[TRIPS + trip]]);
  /** @type {Rules} */
  const rules = { topology: `square${neighbours}`, stepCosts: OCTILE, corners: "both-open" };
  const finder = new Finder(level, { ...rules, landmarks: false });
  const costs = trips.map(([start, goal]) => route(level, start, goal, rules)?.cost ?? NaN);
  assert.deepEqual(
    costs,
    trips.map(([start, goal]) => finder.route(start, goal)?.cost),
  );
  /** @type {(path: number[][], trip: number) => void} */
  const check = (path, trip) => {
    assert.ok(Math.abs(lengthOf(path) - costs[trip] / OCTILE[0]) < 0.01, "the routes differ");
  };

  const { Never, OnlyWhenNoObstacles } = PF.DiagonalMovement;
  const diagonalMovement = neighbours === 4 ? Never : OnlyWhenNoObstacles;
  const heuristic = neighbours === 4 ? PF.Heuristic.manhattan : PF.Heuristic.octile;
  const options = { diagonalMovement, heuristic };
  /** @type {Contenders} */
  const peers = {
    "PathFinding.js A*": pathFindingJs(level, trips, new PF.AStarFinder(options), check),
    "PathFinding.js JPS": pathFindingJs(level, trips, PF.JumpPointFinder(options), check),
  };
  // With diagonals, rot.js prices every step alike and cuts corners, which is another problem.
  if (neighbours === 4) {
    peers["rot.js A*"] = timed([...trips.entries()], ([trip, [start, goal]]) => {
      /** @type {number[][]} */
      const path = [];
      const search = new ROT.Path.AStar(...goal, opennessOf(level), { topology: 4 });
      search.compute(...start, (x, y) => path.push([x, y]));
      assert.equal((path.length - 1) * OCTILE[0], costs[trip]);
    });
  }
  const ours = {
    route: timed(trips, ([start, goal]) => route(level, start, goal, rules)),
    // A finder remembers jumps, so each run has one that has served other trips, but not these.
    "Finder.route": () => {
      const used = new Finder(level, { ...rules, landmarks: false });
      for (let at = 2 * TRIPS; at < places.length; at += 2) used.route(places[at], places[at + 1]);
      const time = timed(trips, ([start, goal]) => used.route(start, goal))();
      used.free();
      return time;
    },
  };
  return [ours, peers];
}

/** @param {number[][]} path */
function lengthOf(path) {
  const steps = path.slice(1).map(([x, y], at) => Math.hypot(x - path[at][0], y - path[at][1]));
  return steps.reduce((sum, step) => sum + step, 0);
}

/**
 * rot.js fills its field until it comes to a tile, so it is asked for the furthest.
 * @param {Level} level
 * @param {Position[]} places
 * @returns {[Contenders, Contenders]}
 */
function fields(level, [source]) {
  const fill = () => distances(level, source, { stepCosts: [1, 1] });
  const field = fill().map((steps) => (steps === UNREACHABLE ? 0 : steps));
  const most = field.reduce((one, other) => Math.max(one, other));
  const peer = timed([tileAt(field.indexOf(most))], (furthest) => {
    let tiles = 0;
    new ROT.Path.Dijkstra(...source, opennessOf(level), {}).compute(...furthest, () => tiles++);
    assert.equal(tiles - 1, most);
  });
  return [{ distances: timed(Array(10).fill(0), fill) }, { "rot.js Dijkstra": peer }];
}

/**
 * Each contender has its own rule for the rim of a shadow, so they need only see about as much.
 * @param {Level} level
 * @param {Position[]} places
 * @param {number} radius
 * @returns {[Contenders, Contenders]}
 */
function views(level, places, radius) {
  const sight = new Sight(level);
  const seen = places.reduce((sum, origin) => sum + sight.look(origin, { radius }).length, 0);
  /** @param {typeof ROT.FOV.PreciseShadowcasting | typeof ROT.FOV.RecursiveShadowcasting} Kind */
  const peer = (Kind) => {
    const fov = new Kind(opennessOf(level));
    let calls = 0;
    const count = () => calls++;
    const run = timed(places, (origin) => fov.compute(...origin, radius, count));
    run();
    assert.ok(
      calls > seen / 2 && calls < seen * 2,
      `${calls} tiles are seen, and ours are ${seen}`,
    );
    return run;
  };
  const ours = {
    fieldOfView: timed(places, (origin) => fieldOfView(level, origin, { radius })),
    "Sight.look": timed(places, (origin) => sight.look(origin, { radius })),
  };
  const peers = {
    "rot.js precise": peer(ROT.FOV.PreciseShadowcasting),
    "rot.js recursive": peer(ROT.FOV.RecursiveShadowcasting),
  };
  return [ours, peers];
}

/**
 * The best time of each, in µs. A turn lasts 30 ms or more, so that the compiler has warmed to it.
 * @param {Contenders} contenders
 */
function race(contenders) {
  /** @type {Record<string, number>} */
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const end = performance.now() + 30;
      do best[name] = Math.min(best[name] ?? Infinity, run() * 1000);
      while (performance.now() < end);
    }
  }
  return best;
}

/** @type {Record<string, (level: Level, places: Position[]) => [Contenders, Contenders]>} */
const JOBS = {
  field: fields,
  "routes, 4 neighbours": (level, places) => routes(level, places, 4),
  "routes, 8 neighbours": (level, places) => routes(level, places, 8),
  "sight, radius 10": (level, places) => views(level, places, 10),
  "sight, radius 30": (level, places) => views(level, places, 30),
};

const levels = Object.entries(GENERATORS).map(([name, generate]) => {
  const level = levelBy(generate);
  return { name, level, places: placesOn(level) };
});
const wanted = process.argv[2] ?? "";
for (const [job, prepare] of Object.entries(JOBS).filter(([job]) => job.includes(wanted))) {
  console.log(job);
  /** @type {Record<string, number[]>} */
  const ratios = {};
  for (const { name, level, places } of levels) {
    const [ours, peers] = prepare(level, places);
    const best = race({ ...ours, ...peers });
    const times = Object.entries(best).map(([who, time]) => `${who} ${time.toFixed(1)} µs`);
    console.log(`  ${name.padEnd(9)} ${times.join(", ")}`);
    const fastest = Math.min(...Object.keys(peers).map((peer) => best[peer]));
    for (const call of Object.keys(ours)) {
      for (const peer of [...Object.keys(peers), "the fastest"]) {
        (ratios[`${call} against ${peer}`] ??= []).push((best[peer] ?? fastest) / best[call]);
      }
    }
  }
  for (const [pair, all] of Object.entries(ratios)) {
    const mean = all.reduce((product, ratio) => product * ratio) ** (1 / all.length);
    const [usual, worst] = [mean, Math.min(...all)].map((ratio) => ratio.toFixed(2));
    console.log(`  ${pair}: geometric mean ${usual}x, worst ${worst}x`);
  }
}
