"""Times the installed Python package beside python-tcod, conversions included.

Arguments are Moving AI maps, plain or xz-compressed, to add to the generated ones. Each time is the
least of several runs, by the thread's CPU clock. Fields and routes are first checked to be equal.
"""

import importlib
import lzma
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import margrave

# It is optional, so the type checker must pass without it.
tcod = importlib.import_module("tcod")

Pos = tuple[int, int]
Row = tuple[str, float, float]

STEPS = (10, 14)
TRIPS = 12


def microseconds(work: Callable[[], object]) -> float:
    """The least time of at least three runs, and of 50 ms in all."""
    times: list[int] = []
    while len(times) < 3 or sum(times) < 50_000_000:
        start = time.thread_time_ns()
        work()
        times.append(time.thread_time_ns() - start)
    return min(times) / 1000


def each(work: Callable[[Any], object], cases: list[Any]) -> float:
    """The mean time for one of `cases`."""
    return microseconds(lambda: [work(case) for case in cases]) / len(cases)


def patches(shape: tuple[int, int], side: int, most: int) -> Any:
    """Squares of random values from 1 to `most`."""
    squares = np.random.default_rng(side).integers(1, most + 1, shape, np.uint8)
    return squares.repeat(side, 0).repeat(side, 1)[: shape[0], : shape[1]].copy()


def maps() -> Iterator[tuple[str, Any]]:
    """Names, and where each map is open."""
    for width, height in [(80, 50), (256, 256), (1024, 1024)]:
        yield f"{width}x{height}", patches((height, width), 2, 7) > 1
    for path in map(Path, sys.argv[1:]):
        text = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        yield path.name, np.array([list(row) for row in text.split()[7:]]) == ord(".")


def joined_tiles(is_open: Any) -> list[Pos]:
    """Random tiles of the largest part that a few tries find."""
    random = np.random.default_rng(1)
    seeds = random.choice(np.argwhere(is_open)[:, ::-1], 5)
    part = max(
        (margrave.distances(is_open, it) != margrave.UNREACHABLE for it in seeds),
        key=np.sum,
    )
    return [(x, y) for y, x in random.choice(np.argwhere(part), 2 * TRIPS).tolist()]


def tcod_field(costs: Any, source: Pos) -> Any:
    distances = tcod.path.maxarray(costs.shape, np.int32)
    distances[source[::-1]] = 0
    return tcod.path.dijkstra2d(distances, costs, *STEPS, out=distances)


def field(name: str, costs: Any, source: Pos) -> Row:
    ours = partial(margrave.distances, costs, source, STEPS)
    theirs = partial(tcod_field, costs, source)
    assert (ours().clip(max=2**31 - 1) == theirs()).all()
    return name, microseconds(ours), microseconds(theirs)


def routes(name: str, costs: Any, trips: list[tuple[Pos, Pos]]) -> Iterator[Row]:
    finders = [margrave.Finder(costs, STEPS), margrave.Finder(costs, STEPS, landmarks=False)]
    peer = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=10, diagonal=14))

    def theirs(trip: tuple[Pos, Pos]) -> tuple[int, object]:
        peer.clear()
        peer.add_root(trip[0][::-1])
        tiles = peer.path_to(trip[1][::-1])
        return peer.distance[trip[1][::-1]], tiles

    def ours(finder: margrave.Finder, trip: tuple[Pos, Pos]) -> tuple[int, object]:
        route = finder.route(*trip)
        assert route is not None
        return route.cost, route.tiles

    assert all(ours(finders[0], trip)[0] == theirs(trip)[0] for trip in trips)
    peer_time = each(theirs, trips)
    yield name, each(partial(ours, finders[0]), trips), peer_time
    yield f"{name}, no landmarks", each(partial(ours, finders[1]), trips), peer_time


def sight(is_open: Any, radius: int, origins: list[Pos]) -> Row:
    """Beside the quicker of tcod's two kinds of shadowcasting."""
    kinds = [tcod.constants.FOV_SHADOW, tcod.constants.FOV_SYMMETRIC_SHADOWCAST]
    looks = [partial(tcod.map.compute_fov, is_open, radius=radius, algorithm=it) for it in kinds]
    theirs = min(each(look, [origin[::-1] for origin in origins]) for look in looks)
    ours = each(partial(margrave.field_of_view, is_open, radius=radius), origins)
    return f"sight, radius {radius}", ours, theirs


def rows(is_open: Any) -> Iterator[Row]:
    terrain, tiles = is_open * patches(is_open.shape, 8, 5), joined_tiles(is_open)
    trips = list(zip(tiles[:TRIPS], tiles[TRIPS:], strict=True))
    yield field("field, terrain", terrain, tiles[0])
    yield field("field, terrain in int64", terrain.astype(np.int64), tiles[0])
    yield field("field, even costs", is_open, tiles[0])
    yield from routes("route, terrain", terrain, trips)
    yield from routes("route, even costs", is_open.astype(np.uint8), trips)
    yield sight(is_open, 10, tiles)
    yield sight(is_open, 30, tiles)


def main() -> None:
    print(f"{'map':24}{'job':34}{'ours, µs':>12}{'tcod, µs':>12}{'ratio':>8}")
    for name, is_open in maps():
        for job, ours, theirs in rows(is_open):
            print(
                f"{name:24}{job:34}{ours:12.1f}{theirs:12.1f}{theirs / ours:8.1f}",
                flush=True,
            )


main()
