"""Views and fog, against single lines of sight."""

from typing import Any

import numpy as np
import pytest

import margrave

from oracle import HEXES, TILES, World, on_every_shape, parse, true_at


@on_every_shape
def test_a_view_holds_what_sees_its_origin(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    for origin in world.open_tiles(3):
        seen = true_at(margrave.field_of_view(world.costs, origin, 4, **world.shape))
        assert seen == {
            it for it in TILES if margrave.sees(world.costs, it, origin, 4, **world.shape)
        }


@on_every_shape
def test_one_step_shows_the_neighbours(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    world.costs[:] = 1
    for origin in [(0, 0), (5, 4), (6, 5)]:
        seen = margrave.field_of_view(world.costs, origin, 1, in_steps=True, **world.shape)
        assert true_at(seen) == {origin, *dict(world.steps(origin))}


@pytest.mark.parametrize("topology", ["square8", *HEXES])
def test_a_cone_faces_as_the_array_lies(topology: Any) -> None:
    ahead = {0: (6, 4), 90: (4, 6), 180: (2, 4), -90: (4, 2)}
    for facing, tile in ahead.items():
        seen = margrave.field_of_view(
            np.ones((9, 9), int), (4, 4), cone=(facing, 40), topology=topology
        )
        assert true_at(seen) & set(ahead.values()) == {tile}


def test_walls_hide() -> None:
    room = parse(".#.. #... ....")
    assert true_at(margrave.field_of_view(room, (0, 0), gaps="shut")) <= {
        (0, 0),
        (1, 0),
        (0, 1),
        (1, 1),
    }
    assert margrave.sees(room, (0, 0), (2, 2))
    assert not margrave.sees(room, (0, 0), (3, 0))


@on_every_shape
def test_fog_is_the_union_of_views(topology: str, wrap: str) -> None:
    world = World(topology, wrap)
    fog, (a, b, c) = margrave.Fog(world.costs, **world.shape), world.open_tiles(3)

    def view(origin: tuple[int, int]) -> set[tuple[int, int]]:
        return true_at(margrave.field_of_view(world.costs, origin, 3, **world.shape))

    fog.watch(1, a, 3)
    fog.watch(-2, b, 3)
    known = view(a) | view(b)
    assert set(fog.take_revealed()) == known
    fog.watch(1, c, 3)
    assert set(fog.take_revealed()) == view(c) - known
    assert true_at(fog.explored()) == known | view(c)

    world.costs[2:7, 5:7] = 0
    fog.set_transparent((5, 2, 2, 5), False)
    assert true_at(fog.visible()) == view(b) | view(c)
    world.costs[::2] = 1
    fog.update(world.costs)
    assert (fog.remove(-2), fog.remove(-2)) == (True, False)
    assert true_at(fog.visible()) == view(c)
    fog.reveal(world.costs >= 0)
    assert fog.explored().all()
