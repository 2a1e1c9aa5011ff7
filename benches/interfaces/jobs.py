"""The jobs of `cargo xtask interfaces`, through the Python package."""

import json
import time
import timeit
from collections.abc import Callable

import numpy as np

import margrave

small = np.fromfile("small.map", np.uint16).reshape(32, 32)
large = np.fromfile("large.map", np.uint16).reshape(1024, 1024)


def route() -> int:
    """The small job."""
    found = margrave.route(small, (0, 0), (31, 31))
    return found.cost if found else 0


def field() -> int:
    """The large job."""
    return int(margrave.distances(large, (0, 0))[-1, -1])


def best(job: Callable[[], int], calls: int) -> tuple[int, float]:
    """The answer, and the microseconds for a call in the best of some runs of `calls`."""
    runs = timeit.repeat(job, timer=time.thread_time, repeat=6, number=calls)
    return job(), min(runs) * 1e6 / calls


print(json.dumps([best(route, 100), best(field, 1)]))
