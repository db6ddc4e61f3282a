"""The shore as own ship meets it: paths are in own ship's frame, and the shore is in the chart's."""

import math

from searoom.kernel import kernel
from searoom.motion.path import Path, end_of, extend
from searoom.picture.globe import clamp
from searoom.picture.shore import Point, Shore, between, distance_m, is_open, open_share, shore_room
from searoom.records import Record


class Waters(Record):
    # Where the origin of own ship's frame lies on the chart, and how that frame is turned.
    north_m: float
    east_m: float
    cos: float
    sin: float
    open: bool  # nothing fixed is within reach
    room_here: float
    route_room: float  # on the way back to the route and along it, for the next stretch
    tightness: float  # the room that the route itself has hereabouts, up to 1


@kernel
def charted(waters: Waters, north_m: float, east_m: float) -> Point:
    return Point(
        waters.north_m + north_m * waters.cos - east_m * waters.sin,
        waters.east_m + north_m * waters.sin + east_m * waters.cos,
    )


@kernel
def charted_point(waters: Waters, path: Path, index: int) -> Point:
    return charted(waters, path.north_m[index], path.east_m[index])


@kernel
def owed_room(waters: Waters, share: float) -> float:
    """A share of the room that the route has. From inside that, a path need only come no closer."""
    return clamp(waters.room_here - 0.005, -math.inf, share * waters.tightness)


@kernel
def room_on_path(
    waters: Waters, shore: Shore, path: Path, first: int, end: int, within_m: float, enough: float
) -> float:
    """The least room on a range of a path's segments, for so many metres along them."""
    least = enough
    for index in range(first, 0 if waters.open else end):
        a, b = charted_point(waters, path, index), charted_point(waters, path, index + 1)
        share = clamp(within_m / (distance_m(a, b) + 1e-9), 0.0, 1.0)
        b = between(a, b, share)
        least = shore_room(shore, a, b, least, -math.inf)
        within_m -= distance_m(a, b)
        if share < 1.0:
            break
    return least


@kernel
def stop_short(waters: Waters, shore: Shore, path: Path, room: float, short_s: float) -> float:
    """Cut the last segment of a path so many seconds before it runs out of room.

    Returns how long it then lasts, which is negative if the cut is before its start, or infinity if it is clear.
    """
    if waters.open:
        return math.inf
    last = path.count - 1
    share = open_share(shore, charted_point(waters, path, last - 1), charted_point(waters, path, last), room)
    if share == 1.0:
        return math.inf
    to_s, to_north_m, to_east_m = end_of(path)
    path.count = last
    from_s, north_m, east_m = end_of(path)
    lasts_s = share * (to_s - from_s) - short_s
    share = lasts_s / (to_s - from_s)
    extend(path, from_s + lasts_s, north_m + share * (to_north_m - north_m), east_m + share * (to_east_m - east_m))
    return lasts_s


@kernel
def can_get_away(waters: Waters, shore: Shore, path: Path, heading_rad: float, radius_m: float, room: float) -> bool:
    """Whether a boat that has stopped, where the last segment of a path begins, could leave again. It cannot back."""
    start = path.count - 2
    for turn_rad in (0.0, 0.6, -0.6):  # on each of three chords
        north_m, east_m, clear = path.north_m[start], path.east_m[start], True
        for chord in range(0 if waters.open else 3):
            before = charted(waters, north_m, east_m)
            north_m += 0.7 * radius_m * math.cos(heading_rad + turn_rad * (chord + 0.5))
            east_m += 0.7 * radius_m * math.sin(heading_rad + turn_rad * (chord + 0.5))
            clear = clear and is_open(shore, before, charted(waters, north_m, east_m), room)
        if clear:
            return True
    return False
