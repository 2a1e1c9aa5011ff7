// An object that has followed edits answers as a new one does.

import assert from "node:assert/strict";
import test from "node:test";
import { Crowd, distances, Field, Finder, Fog, Influence, Joins, Sight } from "margrave";

/** @import { Rules, TileMap } from "margrave" */

const [WIDTH, HEIGHT] = [30, 20];
const HOME = [2, 3];
/** @type {Rules[]} */
const RULES = [{ corners: "both-open" }, { topology: "hex-even-q", wrap: "y" }];

const plain = () => ({
  width: WIDTH,
  height: HEIGHT,
  data: new Uint8Array(WIDTH * HEIGHT).fill(1),
});
const tiles = Array.from({ length: 40 }, (_, at) => [(at * 7) % WIDTH, (at * 11) % HEIGHT]);

/**
 * Edits in turn by area and by `update`, and compares with a new object after each.
 * @template {{ update(map: TileMap): void }} T
 * @param {(map: TileMap, rules: Rules) => T} make
 * @param {(kept: T, area: number[], cost: number) => void} paint
 * @param {(kept: T) => unknown} ask
 */
function follows(make, paint, ask) {
  for (const rules of RULES) {
    const [map, answers] = [plain(), new Set()];
    const kept = make(map, rules);
    for (let edit = 0; edit < 30; edit++) {
      const [x, y, width, height] = [(edit * 13) % 26, (edit * 5) % 8, 1 + (edit % 4), 12];
      const cost = [0, 0, 5, 0, 1][edit % 5];
      for (let row = y; row < y + height; row++) {
        map.data.fill(cost, row * WIDTH + x, row * WIDTH + x + width);
      }
      if (edit % 2) kept.update(map);
      else paint(kept, [x, y, width, height], cost);
      assert.deepEqual(ask(kept), ask(make(map, rules)));
      answers.add(JSON.stringify(ask(kept)));
    }
    assert.ok(answers.size > 2, "the edits change the answer");
  }
}

/** @type {(kept: Field | Finder | Joins | Influence | Crowd, area: number[], cost: number) => void} */
const setCost = (kept, area, cost) => kept.setCost(area, cost);
/** @type {(kept: Sight | Fog, area: number[], cost: number) => void} */
const setTransparent = (kept, area, cost) => kept.setTransparent(area, cost > 0);

test("a field follows edits", () => {
  /** @type {(field: Field) => unknown} */
  const ask = (field) => [field.distances(), field.fleeing().distances()];
  follows((map, rules) => new Field(map, HOME, rules), setCost, ask);
});

test("a finder follows edits", () => {
  /** @type {(finder: Finder) => unknown} */
  const ask = (finder) => {
    finder.placeLandmarks();
    const routes = tiles.map((goal) => finder.route(HOME, goal));
    return [routes, finder.reach(HOME, 60), finder.smooth(routes[3]?.tiles ?? [])];
  };
  follows((map, rules) => new Finder(map, rules), setCost, ask);
});

test("joins and crowds follow edits", () => {
  /** @type {(joins: Joins) => unknown} */
  const reached = (joins) => tiles.map((goal) => joins.reaches([29, 19], goal));
  follows((map, rules) => new Joins(map, rules), setCost, reached);
  /** @type {(crowd: Crowd) => unknown} */
  const jobs = (crowd) =>
    tiles.map((tile) =>
      crowd.assign(
        [tile],
        [
          [29, 0],
          [29, 19],
          [0, 19],
        ],
      ),
    );
  follows((map, rules) => new Crowd(map, rules), setCost, jobs);
});

test("influence follows edits, moves and removals", () => {
  /** @type {(map: TileMap, rules: Rules) => Influence} */
  const make = (map, rules) => {
    const threat = new Influence(map, rules);
    threat.move(threat.add([20, 2], 15, 100), HOME);
    threat.add([16, 9], 8, 100, { spread: "sight" });
    threat.remove(threat.add([25, 15], 8, 100));
    return threat;
  };
  assert.deepEqual(
    [HOME, [28, 18]].map((tile) => make(plain(), {}).value(tile)),
    [100, 0],
  );
  follows(make, setCost, (threat) => threat.values());
});

test("sight and fog follow edits", () => {
  /** @type {(sight: Sight) => unknown} */
  const ask = (sight) => [sight.look(HOME), tiles.map((tile) => sight.sees(HOME, tile))];
  follows((map, rules) => new Sight(map, rules), setTransparent, ask);
  /** @type {(map: TileMap, rules: Rules) => Fog} */
  const watched = (map, rules) => {
    const fog = new Fog(map, rules);
    fog.watch(9, [14, 9], { radius: 12 });
    return fog;
  };
  follows(watched, setTransparent, (fog) => fog.visible());
});

test("a field follows its sources", () => {
  const field = new Field(plain(), HOME);
  field.addSource([20, 9], 15);
  assert.deepEqual(field.distances(), distances(plain(), [HOME, [20, 9]], { values: [0, 15] }));
  field.removeSource(HOME);
  assert.deepEqual([field.distance([20, 10]), field.nearest(HOME)], [25, [20, 9]]);
  field.setSources(tiles);
  assert.deepEqual(field.distances(), distances(plain(), tiles));
});

test("a fog tells each discovery once", () => {
  const fog = new Fog(plain());
  fog.watch(4, [0, 0], { radius: 1 });
  assert.deepEqual(fog.takeRevealed().sort(), [
    [0, 0],
    [0, 1],
    [1, 0],
  ]);
  fog.reveal([
    [0, 0],
    [9, 9],
  ]);
  assert.deepEqual(fog.takeRevealed(), [[9, 9]]);
  assert.deepEqual([fog.remove(4), fog.remove(4), fog.visible().includes(1)], [true, false, false]);
});

test("a crowd knows its units by their ids", () => {
  const corridor = { width: 6, height: 1, data: [1, 1, 1, 1, 1, 0] };
  const [crowd, ids] = [new Crowd(corridor), [70, 8]];
  const units = [
    [0, 0],
    [1, 0],
  ];
  crowd.send(ids, [5, 0], { arrive: "beside" });
  assert.deepEqual([...crowd.tick(units, { ids, holding: 8 })], [0, 0, 1, 0]);
  assert.equal(crowd.status(8), "holding");
  assert.deepEqual([...crowd.tick([[3, 0]], { ids: [8], foreign: [[4, 0]] })], [3, 0]);
  assert.throws(() => crowd.status(70), /no unit with the id 70/);
  crowd.tick([[4, 0]], { ids: [8] });
  assert.equal(crowd.status(8), "arrived");
  crowd.stop(8);
  crowd.tick([[4, 0]], { ids: [8] });
  assert.equal(crowd.status(8), "idle");
});
