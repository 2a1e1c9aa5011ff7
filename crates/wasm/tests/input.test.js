// Every way to write an input gives the same, and a bad one gets an error that names its cause.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { runInNewContext } from "node:vm";
import * as margrave from "margrave";

const { Crowd, distances, Field, Finder, Fog, Influence, Joins, route, Sight } = margrave;
const DATA = [1, 1, 0, 1, 1, 1, 1, 1];
const map = { width: 4, height: 2, data: DATA };

/** Lets a test pass what TypeScript would refuse. @type {(value: unknown) => never} */
const untyped = (value) => /** @type {never} */ (value);

test("any list of numbers is a map", () => {
  const expected = [0, 10, margrave.UNREACHABLE, 38, 10, 14, 24, 34];
  const kinds = [Uint8Array, Uint8ClampedArray, Uint16Array, Int32Array, Float64Array];
  const lists = [
    ...kinds.map((Kind) => new Kind(DATA)),
    DATA.map(Boolean),
    Buffer.from([9, ...DATA]).subarray(1),
    untyped(runInNewContext(`new Uint8Array([${DATA.join()}])`)),
  ];
  for (const data of lists) assert.deepEqual([...distances({ ...map, data }, [0, 0])], expected);
});

test("positions may be pairs, objects, flat or a mask", () => {
  const expected = distances(map, [
    [0, 0],
    [3, 1],
  ]);
  const mask = Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 1);
  for (const sources of [[{ x: 0, y: 0 }, [3, 1]], Int32Array.of(0, 0, 3, 1), mask]) {
    assert.deepEqual(distances(map, sources), expected);
  }
  assert.equal(route(map, { x: 0, y: 0 }, [-1, 0], { wrap: "x" })?.cost, 10);
  const unit = { x: 0, y: 0, name: "scout", h: 7 };
  assert.equal(route(map, unit, [1, 0])?.cost, 10);
  assert.equal(route(map, [0, 0], [3, 0], { unitSize: 2 }), undefined);
  for (const area of [
    [2, 1],
    { x: 2, y: 1 },
    [2, -5, 1, 99],
    { x: 2, y: 0, width: 1, height: 2 },
  ]) {
    assert.ok(margrave.wouldCut(map, area));
  }
});

test("bad input names its cause", () => {
  const crowd = new Crowd(map, { topology: "hex-odd-q" });
  /** @type {[() => unknown, ErrorConstructor, RegExp][]} */
  const faults = [
    [() => distances(untyped([[1]]), [0, 0]), TypeError, /costs must be { width, height, data }/],
    [() => distances({ ...map, width: 3 }, [0, 0]), RangeError, /data must have 6 items, not 8/],
    [() => distances({ ...map, width: 2 ** 24 }, [0, 0]), RangeError, /the limit is 16777216/],
    [() => distances({ ...map, data: DATA.with(5, -1) }, [0, 0]), RangeError, /data\[5\].* not -1/],
    [() => distances({ ...map, data: DATA.with(1, 1.5) }, [0, 0]), RangeError, /whole.* not 1.5/],
    [() => distances(map, [4, 0]), RangeError, /\(4, 0\) is off the map/],
    [() => distances(map, [0, 0], { values: [1, 2] }), RangeError, /values must have 1 items/],
    [
      () => distances(map, [0, 0], untyped({ step_costs: 1 })),
      TypeError,
      /step_costs is no option/,
    ],
    [() => route(map, [NaN, 0], [0, 0]), RangeError, /x of start .* not NaN/],
    [() => route(map, [0, 0], untyped("3,0")), TypeError, /goal must be \[x, y\]/],
    [
      () => route(map, [0, 0], [1, 0], { topology: untyped("hexes") }),
      RangeError,
      /one of square4/,
    ],
    [() => route(map, [0, 0], [1, 0], { stepCosts: [0, 1] }), RangeError, /from 1 to 65535/],
    [() => new Finder(map).update({ ...map, width: 2, height: 4 }), RangeError, /4x2, not 2x4/],
    [() => new Finder(map).route([0, 0], [1, 0], untyped({ wrap: "x" })), TypeError, /constructor/],
    [() => new Joins(map).setCost([9, 9, 2, 2], 0), RangeError, /area at \(9, 9\) is off the map/],
    [() => new Joins(map).setCost(untyped({ x: 1, y: 0, w: 2, h: 2 }), 0), TypeError, /it has w$/],
    [() => new Joins(map).setCost(untyped({ x: 1, y: 0, width: 2 }), 0), TypeError, /both width/],
    [() => route(map, [0, 0], untyped({ x: 3, y: 0, width: 1, height: 2 })), TypeError, /a size/],
    [() => distances(map, untyped([{ x: 0, y: 0, w: 2, h: 2 }])), TypeError, /a size/],
    [() => margrave.smooth(map, Int32Array.of(0, 0, 3, 0)), RangeError, /no route.* index 1/],
    [() => new Finder(map).smooth(Int32Array.of(1, 0, 2, 0, 3, 0)), RangeError, /no route/],
    [() => new Finder(map, untyped({ landmarks: 1 })), TypeError, /landmarks must be true/],
    [
      () => new Sight(map).look([0, 0], untyped({ gaps: "shut" })),
      TypeError,
      /gaps .* constructor/,
    ],
    [() => margrave.place(map, [1, 1], untyped({ layers: [[map, 1]] })), TypeError, /\.data/],
    [() => new Influence(map).remove(1), RangeError, /no such stamp/],
    [
      () =>
        crowd.tick([
          [3, 0],
          [3, 0],
        ]),
      RangeError,
      /two units stand on \(3, 0\)/,
    ],
    [() => margrave.planTrips(map, [[0, 0]], []), RangeError, /1 starts, but 0 goals/],
  ];
  for (const [call, Kind, message] of faults) assert.throws(call, { name: Kind.name, message });
});

test("a refused edit leaves a field as it was, and a freed one says so", () => {
  const field = new Field(map, [0, 0], { stepCosts: [65535, 65535] });
  const before = field.distances();
  assert.throws(() => field.setCost([0, 0, 4, 2], 65535), /does not fit in 32 bits/);
  field.update(map);
  assert.deepEqual(field.distances(), before);
  field.free();
  field.free();
  assert.throws(() => field.distances(), /has been freed/);
});

test("running out of memory says so", () => {
  const script = `import { Field } from "margrave";
    const map = { width: 512, height: 512, data: new Uint8Array(512 * 512).fill(1) };
    try { for (const kept = []; ; ) kept.push(new Field(map, [0, 0])); }
    catch (error) { console.log(error.message); }`;
  const args = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", script];
  assert.match(
    execFileSync(process.execPath, args, { encoding: "utf8" }),
    /out of memory: call free/,
  );
});

const MOST = 2 ** 31 - 1;
const ODD = [
  undefined,
  null,
  "1",
  true,
  NaN,
  -1,
  0,
  1,
  3,
  0.5,
  255,
  65535,
  MOST,
  -MOST,
  2 ** 32 - 1,
];

/**
 * Copies of `value` with one part of it, at any depth, replaced by something odd.
 * @param {unknown} value
 * @returns {Generator<unknown>}
 */
function* spoilt(value) {
  yield* [...ODD, [], {}];
  if (typeof value !== "object" || value === null || value === DATA) return;
  for (const [key, part] of Object.entries(value)) {
    for (const other of spoilt(part)) {
      yield Array.isArray(value) ? value.with(Number(key), other) : { ...value, [key]: other };
    }
  }
}

/** @param {margrave.Rules} shape */
function callsOn(shape) {
  const [at, to, area] = [
    [0, 0],
    [3, 1],
    [1, 0, 2, 1],
  ];
  const rules = { ...shape, stepCosts: [2, 3], corners: "cut", unitSize: 1, links: [[at, to, 5]] };
  const eye = { radius: 3, inSteps: false, cone: [0, 90] };
  const trip = { budget: 99, orNearest: true, avoid: [[1, 1]], bendCost: 1 };
  const edits = { setCost: [area, 2], update: [map] };
  const roads = { built: [at], objective: "time", maxDetour: 120, bendPrice: 9 };
  /** @type {[() => object, Record<string, unknown[]>][]} */
  const calls = [
    [
      () => margrave,
      {
        distances: [map, [at], { ...rules, values: [1], limit: 99, towards: true }],
        route: [map, at, [to], { ...rules, ...trip }],
        reach: [map, at, 9, rules],
        smooth: [map, [[1, 0], at, to], rules],
        fieldOfView: [map, at, { ...shape, ...eye, gaps: "shut" }],
        sees: [map, at, to, { ...shape, ...eye }],
        regions: [map, { ...rules, narrowing: 50, fewestTiles: 1 }],
        wouldCut: [map, area, rules],
        origins: [map, [2, 1], shape],
        place: [map, [2, 1], { ...rules, layers: [[DATA, 2]], keepOpen: map }],
        planTrips: [map, [at], [to], { ...rules, work: 99 }],
        roads: [map, [at, to], { ...shape, ...roads }],
      },
    ],
    [
      () => new Field(map, at, shape),
      { ...edits, path: [to], fleeing: [120], addSource: [to, 4], setSources: [[to], [1]] },
    ],
    [() => new Finder(map, shape), { ...edits, route: [at, to, trip], reach: [at, 9] }],
    [() => new Joins(map, shape), { ...edits, reaches: [at, to] }],
    [() => new Sight(map, shape), { look: [at, eye], setTransparent: [area, true] }],
    [
      () => new Fog(map, shape),
      { watch: [1, at, eye], reveal: [[at]], setTransparent: [area, true] },
    ],
    [() => new Influence(map, shape), { ...edits, add: [at, 2, 9], safestNear: [at, 3] }],
    ...["steps", "disc", "sight"].map((spread) => {
      return untyped([() => new Influence(map, shape), { add: [at, 2, 9, { spread }] }]);
    }),
    [
      () => new Crowd(map, shape),
      {
        ...edits,
        send: [[1], [to], { arrive: "on" }],
        tick: [[at], { ids: [1], holding: [1], foreign: [to] }],
        assign: [[at], [to]],
      },
    ],
  ];
  return calls;
}

test("no odd argument gets past the checks to a panic", () => {
  /** @type {margrave.Rules[]} */
  const shapes = [
    { topology: "square8", wrap: "none" },
    { topology: "hex-even-q", wrap: "both" },
  ];
  for (const [make, methods] of shapes.flatMap(callsOn)) {
    for (const [name, args] of Object.entries(methods)) {
      /** @type {(given: unknown[]) => unknown} */
      const call = (given) => {
        const target = make();
        return Reflect.apply(untyped(Reflect.get(target, name)), target, given);
      };
      call(args);
      for (const given of [...spoilt(args)].filter(Array.isArray)) {
        try {
          call(given);
        } catch (error) {
          const isOurs = error instanceof RangeError || / must be /.test(String(error));
          assert.ok(isOurs, `${name}(${JSON.stringify(given)}) threw ${String(error)}`);
        }
      }
    }
  }
});
