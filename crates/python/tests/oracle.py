"""Small random maps, and the plainest way to walk them."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from margrave import UNREACHABLE

Pos = tuple[int, int]

HEXES = ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
TOPOLOGIES = ["square4", "square8", *HEXES, "iso", "iso-hex"]
WIDTH, HEIGHT = 14, 10
TILES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]

on_every_shape = pytest.mark.parametrize(
    ("topology", "wrap"), list(product(TOPOLOGIES, ["none", "x", "y", "both"]))
)


def offsets(topology: str, x: int, y: int) -> tuple[list[Pos], list[Pos]]:
    """The straight and the diagonal steps out of a tile."""
    if topology.startswith("square"):
        corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        return [(1, 0), (-1, 0), (0, 1), (0, -1)], corners if topology == "square8" else []
    by_columns = topology.endswith("-q")
    shifted = ((x if by_columns else y) + ("even" in topology)) % 2
    slanted = [(shifted - back, down) for back in (0, 1) for down in (-1, 1)]
    level, upright = [(1, 0), (-1, 0)], [(0, 2), (0, -2)]
    if topology == "iso":
        return slanted, level + upright
    steps = slanted + (upright if topology == "iso-hex" else level)
    return [(b, a) for a, b in steps] if by_columns else steps, []


@dataclass
class World:
    """A map that is a fifth walls, with costs up to 4."""

    topology: str = "square8"
    wrap: str = "none"

    def __post_init__(self) -> None:
        self.random = np.random.default_rng(list((self.topology + self.wrap).encode()))
        self.costs = self.random.integers(0, 5, (HEIGHT, WIDTH))
        self.shape: dict[str, Any] = {"topology": self.topology, "wrap": self.wrap}

    def open_tiles(self, count: int) -> list[Pos]:
        tiles = [(x, y) for x, y in TILES if self.costs[y, x]]
        return [tiles[at] for at in self.random.permutation(len(tiles))[:count]]

    def wrapped(self, x: int, y: int) -> Pos | None:
        x = x % WIDTH if self.wrap in ("x", "both") else x
        y = y % HEIGHT if self.wrap in ("y", "both") else y
        return (x, y) if 0 <= x < WIDTH and 0 <= y < HEIGHT else None

    def steps(self, pos: Pos) -> Iterator[tuple[Pos, int]]:
        """Each open neighbour, and the length of the step."""
        for steps, length in zip(offsets(self.topology, *pos), (10, 14), strict=True):
            for dx, dy in steps:
                to = self.wrapped(pos[0] + dx, pos[1] + dy)
                if to and self.costs[to[1], to[0]]:
                    yield to, length

    def cost_of(self, tiles: list[Pos]) -> int:
        return sum(dict(self.steps(a))[b] * int(self.costs[b[1], b[0]]) for a, b in pairwise(tiles))

    def dijkstra(self, sources: Iterable[Pos], towards: bool = False) -> NDArray[np.int64]:
        found = np.full((HEIGHT, WIDTH), UNREACHABLE, np.int64)
        queue = sorted((0, source) for source in sources)
        while queue:
            distance, (x, y) = heapq.heappop(queue)
            if found[y, x] == UNREACHABLE:
                found[y, x] = distance
                for (u, v), length in self.steps((x, y)):
                    entered = self.costs[y, x] if towards else self.costs[v, u]
                    heapq.heappush(queue, (distance + length * int(entered), (u, v)))
        return found

    def edits(self, *kept: Any) -> Iterator[None]:
        """Changes the map in both ways by turns, and tells each of `kept`."""
        for turn in range(4):
            x, y, cost = (int(self.random.integers(most)) for most in (WIDTH - 3, HEIGHT - 2, 3))
            self.costs[y : y + 2, x : x + 3] = cost
            if turn % 2:
                self.costs[-1, 0] = cost
            for one in kept:
                if turn % 2:
                    one.update(self.costs)
                else:
                    one.set_cost((x, y, 3, 2), cost)
            yield


def parse(picture: str) -> NDArray[np.bool_]:
    """True but for each `#`."""
    return np.array([[tile != "#" for tile in row] for row in picture.split()])


def true_at(mask: NDArray[np.bool_]) -> set[Pos]:
    return {(x, y) for y, x in np.argwhere(mask).tolist()}
