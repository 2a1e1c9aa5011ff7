// The package gives what the crates give in Rust: see examples/answers.rs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import * as margrave from "margrave";
import { pathIn } from "./built.js";

/** @import { Position, Rules, TileMap } from "margrave" */
/** @typedef {{ map: TileMap, rules: Rules, spots: Position[] }} Case */

/** @type {Record<string, (question: Case) => unknown>} */
const ASK = {
  fields({ map, rules, spots }) {
    const field = new margrave.Field(map, spots.slice(0, 2), { ...rules, towards: true });
    return {
      away: margrave.distances(map, spots[0], rules),
      limited: margrave.distances(map, spots.slice(0, 2), {
        ...rules,
        values: [0, 30],
        limit: 200,
      }),
      towards: field.distances(),
      fleeing: field.fleeing().distances(),
      path: field.path(spots[3]),
      downhill: field.downhill(spots[3]),
      nearest: field.nearest(spots[3]),
    };
  },
  routes({ map, rules, spots: [start, goal, ...others] }) {
    const plain = margrave.route(map, start, goal, rules);
    return {
      plain,
      any: margrave.route(map, start, others.slice(1, 4), rules),
      short: margrave.route(map, start, goal, { ...rules, budget: 25, orNearest: true }),
      wary: margrave.route(map, start, goal, { ...rules, avoid: others, bendCost: 3 }),
      finder: new margrave.Finder(map, rules).route(start, goal),
      reach: margrave.reach(map, start, 40, rules),
      smooth: margrave.smooth(map, plain?.tiles ?? [], rules),
    };
  },
  sight({ map, rules, spots }) {
    const fog = new margrave.Fog(map, rules);
    for (const spot of spots.slice(0, 3)) fog.watch(1, spot, { radius: 6 });
    const guard = { radius: 9, inSteps: true, cone: [30, 100] };
    return {
      all: margrave.fieldOfView(map, spots[0], rules),
      cone: margrave.fieldOfView(map, spots[0], { ...rules, ...guard, gaps: "shut" }),
      sees: spots.map((spot) => margrave.sees(map, spots[0], spot, rules)),
      visible: fog.visible(),
      explored: fog.explored(),
    };
  },
  regions: ({ map, rules }) => margrave.regions(map, rules),
  influence({ map, rules, spots }) {
    const threat = new margrave.Influence(map, rules);
    threat.add(spots[0], 50, 100_000);
    threat.add(spots[1], 7, 100_000, { falloff: "quadratic", spread: "steps" });
    threat.add(spots[2], 8, 100_000, { falloff: "constant", spread: "disc" });
    threat.add(spots[3], 9, 100_000, { falloff: "constant", spread: "sight" });
    return { values: threat.values(), safest: threat.safestNear(spots[1], 60) };
  },
  placement({ map, rules, spots }) {
    const field = margrave.distances(map, spots[0], rules);
    return {
      origins: margrave.origins(map, [3, 2], rules),
      place: margrave.place(map, [3, 2], { ...rules, layers: [[field, -1]], keepOpen: map }),
      cuts: spots.map((spot) => margrave.wouldCut(map, [...spot, 3, 2], rules)),
    };
  },
  crowds({ map, rules, spots }) {
    const [starts, goals] = [spots.slice(0, spots.length / 2), spots.slice(spots.length / 2)];
    const crowd = new margrave.Crowd(map, rules);
    const jobs = crowd.assign(starts, goals.slice(0, 5));
    crowd.send([...starts.keys()], goals[0]);
    let flat = crowd.tick(starts);
    for (let tick = 1; tick < 40; tick++) flat = crowd.tick(flat);
    const after = starts.map((_, unit) => flat.subarray(2 * unit, 2 * unit + 2));
    return {
      jobs,
      after,
      plan: margrave.planTrips(map, starts, goals, { ...rules, work: 20_000 }),
    };
  },
  roads({ map, rules, spots }) {
    const [cities, options] = [spots.slice(0, 6), { ...rules, built: spots.slice(6) }];
    return [
      margrave.roads(map, cities, options),
      margrave.roads(map, cities, { ...options, objective: "time", maxDetour: 130, bendPrice: 20 }),
    ];
  },
};

/** @param {unknown} value */
function asJson(value) {
  /** @type {(key: string, item: unknown) => unknown} */
  const plain = (_, item) => (ArrayBuffer.isView(item) ? Object.values(item) : (item ?? null));
  return /** @type {unknown} */ (JSON.parse(JSON.stringify(value, plain)));
}

/** @type {(Case & { map: { data: number[] } } & Record<string, unknown>)[]} */
const cases = JSON.parse(execFileSync(pathIn("ANSWERS"), { encoding: "utf8", maxBuffer: 2 ** 28 }));

for (const [topic, ask] of Object.entries(ASK)) {
  test(`${topic} are as in Rust, on every topology`, () => {
    assert.equal(new Set(cases.map(({ rules }) => rules.topology)).size, 9);
    for (const { map, rules, spots, [topic]: expected } of cases) {
      const data = (map.data.some((cost) => cost > 255) ? Uint16Array : Uint8Array).from(map.data);
      const found = asJson(ask({ map: { ...map, data }, rules, spots }));
      assert.deepEqual(found, expected, `with ${JSON.stringify(rules)}`);
    }
  });
}
