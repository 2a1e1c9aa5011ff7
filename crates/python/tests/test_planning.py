"""Regions, influence, placement and roads."""

from itertools import product
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import margrave

from oracle import HEXES, TILES, Pos, World, on_every_shape, parse, true_at

HALLS = parse("....#.... ....#.... ......... ....#.... ....#....")


@pytest.mark.parametrize("topology", ["square4", *HEXES])
def test_two_halls_and_a_door(topology: Any) -> None:
    found = margrave.regions(HALLS, topology=topology)
    (door,) = found.passes
    assert (door.at[1], door.width, door.between, door.one_way) == (2, 1, (0, 1), False)
    assert_array_equal(found.labels >= 0, HALLS)
    assert [found.labels[y, x] for x, y in found.centres] == [0, 1]
    assert np.bincount(found.labels[HALLS]).tolist() == found.sizes
    assert margrave.would_cut(HALLS, door.at, topology=topology)
    assert not margrave.would_cut(HALLS, (0, 0, 2, 2), topology=topology)
    assert not margrave.regions(HALLS, fewest_tiles=30, topology=topology).passes


@on_every_shape
def test_influence_is_the_sum_of_its_stamps(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    threat, (a, b, c) = (
        margrave.Influence(world.costs, (10, 14), **world.shape),
        world.open_tiles(3),
    )
    gone, moved = threat.add(a, 50, 1), threat.add(a, 60, 5, falloff="constant")
    threat.add(b, 3, 7, falloff="constant", spread="sight")
    threat.move(moved, c)
    threat.remove(gone)
    for _ in world.edits(threat):
        seen = margrave.field_of_view(world.costs, b, 3, **world.shape)
        expected = 5 * (world.dijkstra([c]) <= 60) + 7 * seen
        assert_array_equal(threat.values(), expected)
        start, *_ = world.open_tiles(1)
        assert (
            threat.value(threat.safest_near(start, 80))
            == expected[world.dijkstra([start]) <= 80].min()
        )


def test_falloffs_and_spreads() -> None:
    threat = margrave.Influence(parse("..#.."))
    threat.add((0, 0), 3, 8, spread="steps")
    assert threat.values().tolist() == [[8, 6, 4, 2, 0]]
    threat.add((4, 0), 1, 40, falloff="quadratic", spread="disc")
    assert threat.values().tolist() == [[8, 6, 4, 12, 40]]


@on_every_shape
def test_the_best_place_is_the_lowest_that_fits(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    scores = world.random.integers(0, 10**6, world.costs.shape)

    def covered(origin: Pos, columns: tuple[int, ...]) -> list[Any]:
        return [
            world.wrapped(origin[0] + dx, origin[1] + dy) for dx, dy in product(columns, (0, 1))
        ]

    fits = [it for it in TILES if all(t and world.costs[t[::-1]] for t in covered(it, (0, 1, 2)))]
    assert true_at(margrave.origins(world.costs, (3, 2), **world.shape)) == set(fits)
    best = max(fits, key=lambda origin: sum(scores[t[::-1]] for t in covered(origin, (0, 2))))
    assert margrave.place(world.costs, (3, 2), [(scores, -2)], **world.shape) == best


def test_a_door_is_kept_open() -> None:
    near = [(margrave.distances(HALLS, (4, 2)), 1)]
    assert margrave.place(HALLS, (1, 1), near) == (4, 2)
    assert margrave.place(HALLS, (1, 1), near, keep_open=HALLS) == (3, 2)
    assert margrave.place(HALLS, (5, 2)) is None


@on_every_shape
def test_roads_join_the_cities(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    world.costs[world.costs == 0] = 9
    *cities, old = world.open_tiles(5)
    roads = margrave.roads(world.costs, cities, built=old, objective="time", **world.shape)
    assert (roads.networks, roads.build_time) == (1, sum(world.costs[y, x] for x, y in roads.tiles))
    world.costs[:] = 0
    for x, y in [*cities, old, *roads.tiles]:
        world.costs[y, x] = 1
    walks = world.dijkstra(cities[:1])
    assert all(walks[y, x] != margrave.UNREACHABLE for x, y in cities)


def test_old_roads_are_used_and_shortcuts_added() -> None:
    land, cities = np.ones((5, 5), int), [(0, 0), (4, 0)]
    old = ~parse("#...# #...# #...# #...# ##.##")
    assert margrave.roads(land, cities, built=old, topology="square4").tiles == [(2, 4)]
    short = margrave.roads(land, cities, built=old, max_detour=100, topology="square4")
    assert {(1, 0), (2, 0), (3, 0)} <= set(short.tiles)
