"""Times OpenCV or python-tcod on one map, for `cargo xtask compare`.

The argument names the library. Standard input has {"map": picture, "sources": [[x, y]]},
and standard output gets {"microseconds": best time, "distances": row by row}.
"""

import importlib
import json
import sys
import time
from collections.abc import Callable
from typing import Any

# The libraries are optional, so the type checker must pass without them.
np = importlib.import_module("numpy")

UNREACHED = 2**31 - 1


def opencv(is_open: Any, is_source: Any) -> Callable[[], Any]:
    """The chessboard distance transform, which knows no obstacles."""
    cv2 = importlib.import_module("cv2")
    cv2.setNumThreads(1)
    image = (~is_source).astype(np.uint8)
    distances = np.empty(is_open.shape, np.float32)
    return lambda: cv2.distanceTransform(image, cv2.DIST_C, 3, dst=distances)


def tcod(is_open: Any, is_source: Any) -> Callable[[], Any]:
    """A Dijkstra map in which straight and diagonal steps cost 1."""
    path = importlib.import_module("tcod.path")
    start = np.where(is_source, 0, UNREACHED).astype(np.int32)
    cost = is_open.astype(np.int8)
    distances = np.empty_like(start)
    return lambda: path.dijkstra2d(start, cost, 1, 1, out=distances)


def main() -> None:
    """Answers the question on standard input."""
    question = json.load(sys.stdin)
    is_open = np.array([list(row) for row in question["map"].split()]) == "."
    is_source = np.zeros_like(is_open)
    for x, y in question["sources"]:
        is_source[y, x] = True
    run = {"opencv": opencv, "tcod": tcod}[sys.argv[1]](is_open, is_source)

    times: list[int] = []
    while len(times) < 3 or sum(times) < 20_000_000:
        start = time.thread_time_ns()
        run()
        times.append(time.thread_time_ns() - start)
    distances = [None if d == UNREACHED else int(d) for d in run().ravel().tolist()]
    print(json.dumps({"microseconds": min(times) / 1000, "distances": distances}))


main()
