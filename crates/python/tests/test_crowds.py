"""Crowds: every step is lawful, and all arrive."""

from itertools import pairwise

import numpy as np
import pytest

import margrave

from oracle import Pos, World, on_every_shape, parse


def check_steps(world: World, ticks: list[list[Pos]]) -> None:
    for before, after in pairwise(ticks):
        steps = {(a, b) for a, b in zip(before, after, strict=True) if a != b}
        assert len(set(after)) == len(after)
        assert all(b in dict(world.steps(a)) and (b, a) not in steps for a, b in steps)


@on_every_shape
def test_all_arrive(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    crowd = margrave.Crowd(world.costs, **world.shape)
    world.costs[:] = 1
    crowd.update(world.costs)
    world.costs[2:7, 5] = 0
    crowd.set_cost((5, 2, 1, 5), 0)
    starts, goals, ids = world.open_tiles(8), world.open_tiles(8), range(80, 0, -10)
    for unit, goal in zip(ids, goals, strict=True):
        crowd.send(unit, goal, arrive="on")
    ticks = [starts]
    for _ in range(50):
        ticks.append([(x, y) for x, y in crowd.tick(np.array(ticks[-1]), ids).tolist()])
    check_steps(world, ticks)
    assert ticks[-1] == goals
    assert {crowd.status(unit) for unit in ids} == {"arrived"}

    paths = margrave.plan_trips(world.costs, starts, goals, work=2000, **world.shape)
    assert paths is not None
    ticks = [
        [path[min(tick, len(path) - 1)] for path in paths] for tick in range(max(map(len, paths)))
    ]
    check_steps(world, ticks)
    assert (ticks[0], ticks[-1]) == (starts, goals)


def test_orders() -> None:
    crowd = margrave.Crowd(parse("...#."))
    crowd.send(0, (3, 0), arrive="beside")
    assert crowd.tick([(0, 0)], holding=[0]).tolist() == [[0, 0]]
    assert crowd.tick([(0, 0)], foreign=[(1, 0)]).tolist() == [[0, 0]]
    assert (crowd.tick([(1, 0)]).tolist(), crowd.status(0)) == ([[2, 0]], "moving")
    crowd.send(0, (4, 0), arrive="on")
    assert (crowd.tick([(2, 0)]).tolist(), crowd.status(0)) == ([[2, 0]], "unreachable")
    crowd.stop([0])
    assert (crowd.tick([(2, 0)]).tolist(), crowd.status(0)) == ([[2, 0]], "idle")


def test_a_unit_that_is_left_out_loses_its_orders() -> None:
    crowd = margrave.Crowd(parse("...."))
    crowd.send(0, (3, 0))
    assert crowd.tick([]).shape == (0, 2)
    assert crowd.tick([(0, 0)]).tolist() == [[0, 0]]


def test_who_goes_where() -> None:
    crowd = margrave.Crowd(np.ones((1, 12), int))
    assert crowd.assign([(4, 0), (7, 0), (11, 0)], [(5, 0), (0, 0)]) == [1, 0, None]


def test_no_plan() -> None:
    assert margrave.plan_trips(parse("..."), [(0, 0), (2, 0)], [(2, 0), (0, 0)]) is None


def test_a_refusal_names_the_callers_position() -> None:
    with pytest.raises(ValueError, match=r"two units stand on \(3, 1\)"):
        margrave.Crowd(np.ones((4, 6), int), topology="hex-even-q").tick([(3, 1), (3, 1)])
