from collections.abc import Iterable, Sequence
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, Unpack

__all__ = [
    "UNREACHABLE", "VERSION", "Crowd", "Field", "Finder", "Fog", "Influence", "Joins", "Pass",
    "Regions", "Roads", "Route", "distances", "field_of_view", "origins", "place",
    "plan_trips", "reach", "regions", "roads", "route", "sees", "smooth", "would_cut",
]  # fmt: skip

_Int: TypeAlias = SupportsIndex
_Map: TypeAlias = NDArray[np.integer[Any] | np.bool_] | Sequence[Sequence[int]]
_Pair: TypeAlias = tuple[_Int, _Int] | list[int] | NDArray[np.integer[Any]]
_Positions: TypeAlias = _Pair | Iterable[_Pair] | NDArray[np.bool_]
_Area: TypeAlias = _Pair | tuple[_Int, _Int, _Int, _Int]
_Ids: TypeAlias = _Int | Iterable[_Int]
_Gaps: TypeAlias = Literal["open", "shut"] | None
_Tile: TypeAlias = tuple[int, int]

class _Shape(TypedDict, total=False):
    topology: Literal[
        "square8", "square4", "hex", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q", "iso",
        "iso-hex",
    ]  # fmt: skip
    wrap: Literal["none", "x", "y", "both"]

class _Rules(_Shape, total=False):
    corners: Literal["cut", "one-open", "both-open"]
    unit_size: _Int
    links: Iterable[tuple[_Pair, _Pair, _Int]]

class _AllRules(_Rules, total=False):
    step_costs: _Pair

UNREACHABLE: Final[int]
VERSION: Final[str]

def distances(
    costs: _Map,
    sources: _Positions,
    step_costs: _Pair = (10, 14),
    *,
    values: Iterable[_Int] | None = None,
    limit: _Int | None = None,
    towards: bool = False,
    **rules: Unpack[_Rules],
) -> NDArray[np.uint32]: ...

@final
class Field:
    def __new__(
        cls,
        costs: _Map,
        sources: _Positions,
        step_costs: _Pair = (10, 14),
        *,
        values: Iterable[_Int] | None = None,
        limit: _Int | None = None,
        towards: bool = False,
        **rules: Unpack[_Rules],
    ) -> Self: ...
    def distances(self) -> NDArray[np.uint32]: ...
    def distance(self, pos: _Pair) -> int | None: ...
    def downhill(self, pos: _Pair) -> _Tile | None: ...
    def path(self, pos: _Pair) -> list[_Tile]: ...
    def nearest(self, pos: _Pair) -> _Tile | None: ...
    def fleeing(self, percent: _Int = 120) -> Field: ...
    def add_source(self, pos: _Pair, value: _Int = 0) -> None: ...
    def remove_source(self, pos: _Pair) -> None: ...
    def set_sources(self, sources: _Positions, values: Iterable[_Int] | None = None) -> None: ...
    def set_cost(self, area: _Area, cost: _Int) -> None: ...
    def update(self, costs: _Map) -> None: ...

@final
class Route:
    @property
    def tiles(self) -> list[_Tile]: ...
    @property
    def cost(self) -> int: ...
    @property
    def arrives(self) -> bool: ...

def route(
    costs: _Map,
    start: _Pair,
    goal: _Positions,
    step_costs: _Pair = (10, 14),
    *,
    budget: _Int | None = None,
    or_nearest: bool = False,
    avoid: _Positions | None = None,
    bend_cost: _Int = 0,
    **rules: Unpack[_Rules],
) -> Route | None: ...
def reach(
    costs: _Map, start: _Pair, budget: _Int, step_costs: _Pair = (10, 14), **rules: Unpack[_Rules]
) -> dict[_Tile, int]: ...
def smooth(costs: _Map, tiles: _Positions, **rules: Unpack[_AllRules]) -> list[_Tile]: ...

@final
class Finder:
    def __new__(
        cls,
        costs: _Map,
        step_costs: _Pair = (10, 14),
        *,
        landmarks: bool | None = None,
        **rules: Unpack[_Rules],
    ) -> Self: ...
    def route(
        self,
        start: _Pair,
        goal: _Positions,
        *,
        budget: _Int | None = None,
        or_nearest: bool = False,
        avoid: _Positions | None = None,
        bend_cost: _Int = 0,
    ) -> Route | None: ...
    def reach(self, start: _Pair, budget: _Int) -> dict[_Tile, int]: ...
    def smooth(self, tiles: _Positions) -> list[_Tile]: ...
    def place_landmarks(self) -> None: ...
    def set_cost(self, area: _Area, cost: _Int) -> None: ...
    def update(self, costs: _Map) -> None: ...

def field_of_view(
    transparent: _Map,
    origin: _Pair,
    radius: _Int | None = None,
    *,
    in_steps: bool = False,
    cone: _Pair | None = None,
    gaps: _Gaps = None,
    **shape: Unpack[_Shape],
) -> NDArray[np.bool_]: ...
def sees(
    transparent: _Map,
    origin: _Pair,
    target: _Pair,
    radius: _Int | None = None,
    *,
    in_steps: bool = False,
    cone: _Pair | None = None,
    gaps: _Gaps = None,
    **shape: Unpack[_Shape],
) -> bool: ...

@final
class Fog:
    def __new__(cls, transparent: _Map, *, gaps: _Gaps = None, **shape: Unpack[_Shape]) -> Self: ...
    def watch(
        self,
        id: _Int,
        origin: _Pair,
        radius: _Int | None = None,
        *,
        in_steps: bool = False,
        cone: _Pair | None = None,
    ) -> None: ...
    def remove(self, id: _Int) -> bool: ...
    def visible(self) -> NDArray[np.bool_]: ...
    def explored(self) -> NDArray[np.bool_]: ...
    def reveal(self, tiles: _Positions) -> None: ...
    def take_revealed(self) -> list[_Tile]: ...
    def set_transparent(self, area: _Area, transparent: bool) -> None: ...
    def update(self, transparent: _Map) -> None: ...

@final
class Pass:
    @property
    def at(self) -> _Tile: ...
    @property
    def width(self) -> int: ...
    @property
    def between(self) -> tuple[int, int]: ...
    @property
    def one_way(self) -> bool: ...

@final
class Regions:
    @property
    def labels(self) -> NDArray[np.int32]: ...
    @property
    def centres(self) -> list[_Tile]: ...
    @property
    def sizes(self) -> list[int]: ...
    @property
    def passes(self) -> list[Pass]: ...

def regions(
    costs: _Map, *, narrowing: _Int = 70, fewest_tiles: _Int = 0, **rules: Unpack[_AllRules]
) -> Regions: ...
def would_cut(costs: _Map, area: _Area, **rules: Unpack[_AllRules]) -> bool: ...

@final
class Joins:
    def __new__(cls, costs: _Map, **rules: Unpack[_AllRules]) -> Self: ...
    def reaches(self, start: _Pair, goal: _Pair) -> bool: ...
    def set_cost(self, area: _Area, cost: _Int) -> None: ...
    def update(self, costs: _Map) -> None: ...

@final
class Influence:
    def __new__(cls, costs: _Map, step_costs: _Pair = (1, 1), **rules: Unpack[_Rules]) -> Self: ...
    def add(
        self,
        pos: _Pair,
        radius: _Int,
        strength: _Int,
        *,
        falloff: Literal["constant", "linear", "quadratic"] = "linear",
        spread: Literal["walking", "steps", "disc", "sight"] = "walking",
    ) -> int: ...
    def move(self, id: _Int, pos: _Pair) -> None: ...
    def remove(self, id: _Int) -> None: ...
    def values(self) -> NDArray[np.uint32]: ...
    def value(self, pos: _Pair) -> int: ...
    def safest_near(self, pos: _Pair, budget: _Int) -> _Tile: ...
    def set_cost(self, area: _Area, cost: _Int) -> None: ...
    def update(self, costs: _Map) -> None: ...

def origins(buildable: _Map, size: _Pair, **shape: Unpack[_Shape]) -> NDArray[np.bool_]: ...
def place(
    buildable: _Map,
    size: _Pair,
    layers: Iterable[tuple[_Map, _Int]] | None = None,
    *,
    keep_open: _Map | None = None,
    **rules: Unpack[_AllRules],
) -> _Tile | None: ...

@final
class Crowd:
    def __new__(
        cls,
        costs: _Map,
        step_costs: _Pair = (10, 14),
        *,
        following: bool = True,
        **rules: Unpack[_Rules],
    ) -> Self: ...
    def send(
        self, ids: _Ids, goal: _Positions, *, arrive: Literal["around", "on", "beside"] = "around"
    ) -> None: ...
    def stop(self, ids: _Ids) -> None: ...
    def tick(
        self,
        positions: _Positions,
        ids: _Ids | None = None,
        *,
        holding: _Ids | None = None,
        foreign: _Positions | None = None,
    ) -> NDArray[np.int32]: ...
    def status(
        self, id: _Int
    ) -> Literal[
        "idle", "moving", "arrived", "blocked", "unreachable", "goal-barred", "holding"
    ]: ...
    def assign(self, positions: _Positions, jobs: _Positions) -> list[int | None]: ...
    def set_cost(self, area: _Area, cost: _Int) -> None: ...
    def update(self, costs: _Map) -> None: ...

def plan_trips(
    costs: _Map,
    starts: _Positions,
    goals: _Positions,
    *,
    work: _Int = 1000000,
    **rules: Unpack[_AllRules],
) -> list[list[_Tile]] | None: ...

@final
class Roads:
    @property
    def tiles(self) -> list[_Tile]: ...
    @property
    def build_time(self) -> int: ...
    @property
    def networks(self) -> int: ...

def roads(
    build_times: _Map,
    cities: _Positions,
    *,
    built: _Positions | None = None,
    objective: Literal["tiles", "length", "time"] = "tiles",
    max_detour: _Int | None = None,
    bend_price: _Int = 0,
    **shape: Unpack[_Shape],
) -> Roads: ...
