"""Arrays as people have them, bad input, and threads."""

import contextlib
import re
import sys
import threading
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import margrave

from oracle import TOPOLOGIES, World

OPEN = np.ones((4, 6), np.uint8)


def as_a_field_of_records(array: Any) -> Any:
    records = np.zeros(array.shape, [("glyph", "u1"), ("cost", array.dtype)])
    records["cost"] = array
    return records["cost"]


STORAGES: list[Callable[[Any], Any]] = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    lambda array: array.repeat(2, axis=1)[:, ::2],
    lambda array: np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
    as_a_field_of_records,
    np.ndarray.tolist,
]


@pytest.mark.parametrize("store", STORAGES)
@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQ", ">i2", ">u4", ">i8"])
def test_any_type_and_order_gives_the_same(dtype: str, store: Callable[[Any], Any]) -> None:
    world = World()
    world.costs = world.costs.astype(dtype)
    sources, stored = world.open_tiles(3), store(world.costs)
    listed = sources if dtype == "?" else store(np.array(sources, dtype))
    assert_array_equal(margrave.distances(stored, listed), world.dijkstra(sources))
    seen = margrave.field_of_view(world.costs != 0, sources[0])
    assert_array_equal(margrave.field_of_view(stored, sources[0]), seen)


@pytest.mark.parametrize("topology", ["square8", "hex-even-q"])
def test_any_true_byte_counts_as_one(topology: Any) -> None:
    odd = np.full((4, 6), 255, np.uint8).view(bool)
    expected = margrave.distances(OPEN, (0, 0), topology=topology)
    assert_array_equal(margrave.distances(odd, (0, 0), topology=topology), expected)
    found = margrave.Finder(odd, topology=topology).route((0, 0), (5, 3))
    assert found is not None
    assert found.cost == expected[3, 5]
    layers: Any = [(np.array([[255, 0]], np.uint8).view(bool), 1), (np.array([[0, 2]]), 1)]
    assert margrave.place(OPEN[:1, :2], (1, 1), layers) == (0, 0)


def test_a_route_with_barred_ends_and_a_link_is_smoothed() -> None:
    costs, links = np.array([[0, 1, 0, 1, 0]]), [((1, 0), (3, 0), 5)]
    tiles = [(0, 0), (1, 0), (3, 0), (4, 0)]
    assert margrave.smooth(costs, tiles, links=links) == tiles


def test_positions_come_in_any_form() -> None:
    mask = np.zeros((4, 6), bool)
    mask[1, 5] = True
    forms: list[Any] = [(5, 1), [5, 1], np.array([5, 1]), {(5, 1)}, iter([(np.int8(5), 1)]), mask]
    for form in forms:
        assert margrave.distances(OPEN, form)[1, 5] == 0
    assert (margrave.distances(OPEN, []) == margrave.UNREACHABLE).all()
    assert margrave.distances(OPEN, (-1, 1), wrap="x")[1, 5] == 0


@pytest.mark.parametrize("dtype", "?BHi")
def test_numpy_is_asked_for_no_copy(dtype: str) -> None:
    costs = np.ones((500, 500), dtype)
    tracemalloc.start()
    assert margrave.route(costs, (0, 0), (3, 3)) is not None
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < costs.size


REFUSALS = [
    ("distances(np.ones((2, 2)), (0, 0))", TypeError, "integers or booleans, not float64"),
    ("distances(None, (0, 0))", TypeError, "costs must be an array of 2 dimensions, not None"),
    ("distances(OPEN[0], (0, 0))", ValueError, "2 dimensions, not 1"),
    ("distances(OPEN[:0], [])", ValueError, "a 6x0 map"),
    ("distances(np.broadcast_to(1, (10**6, 10**6)), [])", ValueError, "between 1 and 268435456"),
    (
        "distances(np.int8([[1, -3]]), [])",
        ValueError,
        "costs[0, 1] must be from 0 to 65535, not -3",
    ),
    ("distances([[1], [65536]], [])", ValueError, "costs[1, 0] must be from 0 to 65535, not 65536"),
    ("distances(OPEN, (6, 1), topology='hex-even-q')", ValueError, "(6, 1) is off the map"),
    ("distances(OPEN, (-1, 0))", ValueError, "(-1, 0) is off the map"),
    ("distances(OPEN, (2**70, 0))", ValueError, "64 bits"),
    ("distances(OPEN, (0.5, 0))", TypeError, "sources must be two integers (x, y), not (0.5, 0)"),
    ("distances(OPEN, OPEN)", TypeError, "a map of uint8, but a mask is a boolean array"),
    ("distances(OPEN, [(0, 0, 0)])", TypeError, "each of sources must be two integers"),
    ("distances(OPEN, np.where(np.eye(2)))", TypeError, "`np.where`"),
    ("route(OPEN, (0, 0), np.where(np.eye(3)))", TypeError, "pass the mask"),
    ("distances(np.ma.array(OPEN), (0, 0))", TypeError, "costs is a masked array"),
    ("distances(OPEN, np.ma.array([[0, 1]]))", TypeError, "sources is a masked array"),
    ("smooth(OPEN, [(0, 1), (5, 1)])", ValueError, "no route: that at index 1"),
    ("Finder([[1, 1, 0, 1]]).smooth([(x, 0) for x in range(4)])", ValueError, "at index 2"),
    ("Finder(OPEN).set_cost((0, 0, 0, 1), 1)", ValueError, "width must be from 1"),
    ("field_of_view([[1, -1]], (0, 0))", ValueError, "transparent[0, 1] must be from 0"),
    ("sees([[1, -1]], (0, 0), (1, 0))", ValueError, "not -1"),
    ("Fog([[1, -1]])", ValueError, "not -1"),
    ("Fog([[1, 1]]).update([[1, -1]])", ValueError, "not -1"),
    ("origins([[1, -1]], (1, 1))", ValueError, "not -1"),
    ("place([[1, -1]], (1, 1))", ValueError, "not -1"),
    ("distances(OPEN, OPEN.T > 0)", ValueError, "the shape (4, 6), not (6, 4)"),
    ("distances(OPEN, [], values=[1])", ValueError, "0 sources, but 1 values"),
    ("distances(OPEN, [], (0, 1))", ValueError, "a step's cost must be from 1"),
    ("distances(OPEN, [], topology='tri')", ValueError, "topology must be one of square4, square8"),
    ("distances(OPEN, [], wrap=True)", TypeError, "wrap must be a string, not True"),
    ("distances(OPEN, [], diagonal=3)", TypeError, "unexpected keyword argument 'diagonal'"),
    ("distances(OPEN[:3], [], topology='hex', wrap='y')", ValueError, "an even height"),
    ("distances(OPEN, [], topology='hex-even-r', unit_size=2)", ValueError, "several tiles"),
    ("distances(np.full((1, 9), 65535), (0, 0), (65535, 1))", ValueError, "32 bits"),
    ("route(OPEN, (0, 0), (1, 1), links=[(0, 0)])", TypeError, "(start, end, cost)"),
    ("field_of_view(OPEN, (0, 0), -1)", ValueError, "radius must be from 0"),
    ("field_of_view(OPEN, (0, 0), corners='cut')", TypeError, "'corners'"),
    ("Finder(OPEN).update(OPEN.T)", ValueError, "the shape (4, 6)"),
    ("Finder(OPEN).set_cost((0, 0, 1), 1)", TypeError, "(x, y, width, height)"),
    ("Influence(OPEN).remove(3)", ValueError, "no stamp has the id 3"),
    ("Crowd(OPEN).tick([(0, 0)], [1, 2])", ValueError, "1 positions, but 2 ids"),
    ("Crowd(OPEN).status(0)", ValueError, "no unit 0"),
]


@pytest.mark.parametrize(("call", "error", "cause"), REFUSALS)
def test_a_refusal_names_its_cause(call: str, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=re.escape(cause)):
        eval(call, {**vars(margrave), "np": np, "OPEN": OPEN})


def test_a_refused_edit_changes_nothing() -> None:
    field = margrave.Field(OPEN, (0, 0), (65535, 65535))
    before = field.distances()
    with pytest.raises(ValueError, match="32 bits"):
        field.update(np.full(OPEN.shape, 65535))
    assert_array_equal(field.distances(), before)
    field.update(OPEN * 2)
    assert_array_equal(field.distances(), before * 2)


# `n` is any number, `p` a position that is mostly on the map, and `a` an area.
WILD_CALLS = [
    "distances(m, [p()], (n(), n()), values=[n()], limit=n(), **rules)",
    "Field(m, p(), **rules).fleeing(n()).set_cost(a(), n())",
    "Field(m, p(), towards=True, **rules).add_source(p(), n())",
    "route(m, p(), [p(), p()], budget=n(), bend_cost=n(), or_nearest=True, avoid=p(), **rules)",
    "reach(m, p(), n(), links=[(p(), p(), n())], **rules)",
    "smooth(m, [p(), p()], **rules)",
    "Finder(m, **rules).set_cost(a(), n())",
    "Finder(m, (n(), n()), **rules).place_landmarks()",
    "field_of_view(m, p(), n(), cone=(n(), n()), **shape)",
    "(fog := Fog(m, **shape)).watch(n(), p(), n()), fog.set_transparent(a(), False)",
    "regions(m, narrowing=n(), fewest_tiles=n(), **rules)",
    "would_cut(m, a(), **rules), Joins(m, **rules).set_cost(a(), n())",
    "(it := Influence(m, **rules)).add(p(), n(), n()), it.safest_near(p(), n())",
    "[Influence(m, **rules).add(p(), n(), n(), spread=it) for it in ('steps', 'disc', 'sight')]",
    "origins(m, (n(), n()), **shape), place(m, (n(), n()), [(m, n())], keep_open=m, **rules)",
    "(it := Crowd(m, **rules)).send(0, p()), it.set_cost(a(), n()), it.tick([p()], foreign=p())",
    "(it := Crowd(m, **rules)).send(0, [], arrive='beside'), it.tick(p()), it.assign(p(), p())",
    "plan_trips(m, [p(), p()], [p(), p()], work=500, **rules)",
    "roads(m, [p(), p(), p()], max_detour=n(), bend_price=n(), **shape)",
]
NUMBERS = [0, 1, 1, 2, 2, 3, 100, 360, 65535, 2**31 - 1, 2**32 - 1, -1, -(2**31)]


@pytest.mark.parametrize("call", WILD_CALLS)
def test_wild_numbers_are_answered_or_refused(call: str) -> None:
    random, answered = np.random.default_rng(1), 0

    def pick(choices: list[Any]) -> Any:
        return choices[random.integers(len(choices))]

    names: dict[str, Any] = {
        **vars(margrave),
        "n": lambda: pick(NUMBERS),
        "p": lambda: (pick([0, 1] * 20 + NUMBERS), pick([0, 1, 2, 3] * 10 + NUMBERS)),
        "a": lambda: tuple(pick(NUMBERS) for _ in range(4)),
    }
    for _ in range(1000):
        names["m"] = random.choice([0, 1, 1, 1, 65535], (pick([1, 4, 6]), pick([1, 2, 6])))
        names["shape"] = {"topology": pick(TOPOLOGIES), "wrap": pick(["none", "x", "y", "both"])}
        names["rules"] = {**names["shape"], "unit_size": pick([1] * 20 + NUMBERS)}
        with contextlib.suppress(ValueError):
            eval(call, names)
            answered += 1
    assert answered > 10


def test_other_threads_run_during_a_long_call() -> None:
    costs = np.random.default_rng(1).integers(1, 9, (600, 600))
    go, ran, usual = threading.Event(), threading.Event(), sys.getswitchinterval()
    other = threading.Thread(target=lambda: ran.set() if go.wait() else None)
    # The other thread now gets the lock only if this one gives it up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(margrave.Field(costs, (0, 0)) and ran.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(usual)
        other.join()
