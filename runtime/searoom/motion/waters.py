"""The shore as own ship meets it: paths are in own ship's frame, and the shore is in the chart's."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Setpoint
from searoom.motion.hull import SURE_RUDDER, Hull
from searoom.motion.path import Path, end_of, extend
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, rotate
from searoom.picture.shore import Point, Shore, between, distance_m, is_open, open_share, shore_room
from searoom.records import Record

CHORDS, HARD_TURN_RAD = 5, 0.6  # far enough round to get out of a corner


class Waters(Record):
    # Where the origin of own ship's frame lies on the chart, and how that frame is turned.
    north_m: float
    east_m: float
    cos: float
    sin: float
    open: bool  # nothing fixed is within reach
    confined: bool  # the shore is near enough to limit an alteration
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
def can_get_away(
    waters: Waters, shore: Shore, path: Path, setpoint: Setpoint, own: Own, hull: Hull, wait_s: float, room: float
) -> bool:
    """Whether the boat could turn away or sail on, where a path's last segment begins. It cannot back.

    It drifts while it waits, and while it turns, which it can do at cruise speed.
    """
    if waters.open:
        return True
    start, chord_m = charted_point(waters, path, path.count - 2), HARD_TURN_RAD * hull.turn_radius_m / SURE_RUDDER
    twist_rad = math.atan2(waters.sin, waters.cos)
    drift_north_mps, drift_east_mps = rotate(own.current_north_mps, own.current_east_mps, twist_rad)
    drifted, heading_rad = (
        Point(start.north_m + drift_north_mps, start.east_m + drift_east_mps),
        setpoint.heading_rad + twist_rad,
    )
    lag_m = hull.cruise_mps * (hull.nomoto_t_s + hull.max_rudder_rad / hull.rudder_rate_radps / 2.0)
    for rudder in (0.0, 1.0, -1.0, 0.25, -0.25, 0.55, -0.55):
        before, chord = between(start, drifted, wait_s), 0
        chord_s = chord_m / (setpoint.speed_mps if rudder == 0.0 and setpoint.speed_mps else hull.cruise_mps)
        north_m, east_m = rotate(lag_m / 2.0, 0.0, heading_rad)
        while chord < CHORDS:
            step_north_m, step_east_m = rotate(chord_m, 0.0, heading_rad + rudder * HARD_TURN_RAD * (chord + 0.5))
            north_m, east_m, chord = north_m + step_north_m, east_m + step_east_m, chord + 1
            set_to = between(start, drifted, wait_s + chord * chord_s)
            after = Point(set_to.north_m + north_m, set_to.east_m + east_m)
            if not is_open(shore, before, after, room):
                break
            before = after
        else:
            return True
    return False
