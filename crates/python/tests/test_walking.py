"""Fields, routes and joins, against Dijkstra's algorithm."""

import numpy as np
from numpy.testing import assert_array_equal

import margrave
from margrave import UNREACHABLE

from oracle import TILES, World, on_every_shape, parse


@on_every_shape
def test_distances(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    sources = world.open_tiles(2)
    for towards in (False, True):
        expected = world.dijkstra(sources, towards)
        found = margrave.distances(world.costs, sources, towards=towards, **world.shape)
        assert_array_equal(found, expected)
        found = margrave.distances(world.costs, sources, towards=towards, limit=60, **world.shape)
        assert_array_equal(found, np.where(expected <= 60, expected, UNREACHABLE))


@on_every_shape
def test_what_is_kept_follows_edits(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    source, *_ = world.open_tiles(1)
    field = margrave.Field(world.costs, source, **world.shape)
    finder = margrave.Finder(world.costs, **world.shape)
    joins = margrave.Joins(world.costs, **world.shape)
    plain = margrave.Finder(world.costs, landmarks=False, **world.shape)
    for _ in world.edits(field, finder, plain, joins):
        assert_array_equal(field.distances(), world.dijkstra([source]))
        start, *goals = world.open_tiles(12)
        expected = world.dijkstra([start])
        for x, y in goals:
            route = finder.route(start, (x, y))
            assert (route.cost if route else UNREACHABLE) == expected[y, x]
            assert repr(plain.route(start, (x, y))) == repr(route)
            assert joins.reaches(start, (x, y)) == (route is not None)


@on_every_shape
def test_routes_paths_and_reach(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    start, *goals = world.open_tiles(12)
    expected, field = world.dijkstra([start]), margrave.Field(world.costs, start, **world.shape)
    for x, y in goals:
        route = margrave.route(world.costs, start, (x, y), **world.shape)
        assert (route.cost if route else UNREACHABLE) == expected[y, x]
        if route:
            assert (route.tiles[0], route.tiles[-1]) == (start, (x, y))
            assert world.cost_of(route.tiles) == route.cost == field.distance((x, y))
            assert world.cost_of(field.path((x, y))[::-1]) == route.cost
            assert field.nearest((x, y)) == start
            assert field.downhill((x, y)) in dict(world.steps((x, y)))
    near = {(x, y): expected[y, x] for x, y in TILES if expected[y, x] <= 70}
    assert margrave.reach(world.costs, start, 70, **world.shape) == near
    assert margrave.Finder(world.costs, **world.shape).reach(start, 70) == near


def test_sources_come_and_go() -> None:
    field = margrave.Field(np.ones((1, 5), int), [(0, 0), (4, 0)], (1, 1), values=[2, 0])
    assert field.distances().tolist() == [[2, 3, 2, 1, 0]]
    field.remove_source((4, 0))
    field.add_source((3, 0), 1)
    assert field.distances().tolist() == [[2, 3, 2, 1, 2]]
    field.set_sources((1, 0))
    assert field.fleeing(200).path((2, 0)) == [(2, 0), (3, 0), (4, 0)]


def test_rules() -> None:
    room = parse(".#. #.. ...")
    assert margrave.route(room, (0, 0), (1, 1)) is not None
    assert margrave.route(room, (0, 0), (1, 1), corners="one-open") is None
    stairs = margrave.Finder(room, corners="both-open", links=[((0, 0), (2, 2), 3)])
    down = stairs.route((0, 0), (2, 1))
    assert repr(down) == "Route(tiles=[(0, 0), (2, 2), (2, 1)], cost=13, arrives=True)"
    assert stairs.route((2, 2), (0, 0)) is None
    assert margrave.reach(room, (1, 1), 99, unit_size=2) == {(1, 1): 0}


def test_a_trips_options() -> None:
    hall = np.ones((9, 9), bool)
    finder = margrave.Finder(hall, (1, 1), topology="square4")
    assert finder.route((0, 0), (8, 8), budget=15) is None
    bent = finder.route((0, 0), [(8, 8)], bend_cost=5)
    assert bent is not None
    assert bent.cost == 21
    near = finder.route((0, 0), (8, 0), avoid=[(3, y) for y in range(9)], or_nearest=True)
    assert near is not None
    assert (near.tiles[-1], near.arrives) == ((2, 0), False)
    assert finder.smooth(bent.tiles) == margrave.smooth(hall, bent.tiles) == [(0, 0), (8, 8)]


def test_a_flee_map_keeps_its_sources_and_options_when_the_map_is_replaced() -> None:
    world = World()
    threat = margrave.Field(world.costs, world.open_tiles(1), towards=True, limit=90)
    edited, replaced = threat.fleeing(), threat.fleeing()
    world.costs[3:6, 4:9] = 2
    edited.set_cost((4, 3, 5, 3), 2)
    replaced.update(world.costs)
    assert_array_equal(replaced.distances(), edited.distances())
