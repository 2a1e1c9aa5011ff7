"""Distance fields, routes, sight, regions, influence, placement, crowds and roads for tile games.

A map is a 2D array of integers or booleans, indexed ``[y, x]``. A position is ``(x, y)``. In every
map 0 means no: it bars a tile, hides what is behind it, or cannot be built on.

``**shape`` stands for these keywords:

topology
    "square8" (default), "square4", "hex-odd-r" or "hex", "hex-even-r", "hex-odd-q", "hex-even-q",
    "iso" or "iso-hex".
wrap
    "none" (default), "x", "y" or "both".

``**rules`` stands for those, and for:

step_costs
    What a straight and a diagonal step cost, times the tile that is entered: ``(10, 14)``.
corners
    When a diagonal step may pass a wall: "cut" (default), "one-open" or "both-open".
unit_size
    The side of the unit in tiles. Its position is its top left tile.
links
    Stairs and portals, each a one-way ``(start, end, cost)``.

Bad input raises ``ValueError`` or ``TypeError``.
"""

from ._native import (
    UNREACHABLE,
    Crowd,
    Field,
    Finder,
    Fog,
    Influence,
    Joins,
    Pass,
    Regions,
    Roads,
    Route,
    distances,
    field_of_view,
    origins,
    place,
    plan_trips,
    reach,
    regions,
    roads,
    route,
    sees,
    smooth,
    would_cut,
)
from ._native import VERSION as _VERSION

__version__ = _VERSION

__all__ = [
    "UNREACHABLE",
    "Crowd",
    "Field",
    "Finder",
    "Fog",
    "Influence",
    "Joins",
    "Pass",
    "Regions",
    "Roads",
    "Route",
    "distances",
    "field_of_view",
    "origins",
    "place",
    "plan_trips",
    "reach",
    "regions",
    "roads",
    "route",
    "sees",
    "smooth",
    "would_cut",
]
