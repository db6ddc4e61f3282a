"""The route, and the next few legs of it in own ship's frame."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from searoom.kernel import kernel
from searoom.picture.globe import offset
from searoom.records import Floats, Record, Rows
from searoom.wire.reports import Fix

WINDOW = 8  # points: the start of the present leg, and the waypoints after it


class Waypoint(Record):
    lat_rad: float
    lon_rad: float


class Legs(Record):
    """Points 0 and 1 are the ends of the present leg."""

    count: int
    north_m: Annotated[Floats, WINDOW]
    east_m: Annotated[Floats, WINDOW]
    ends_route: bool  # the last point is the route's last
    speed_mps: float
    arrived: bool
    # Guidance fills in the rest.
    leg_rad: float
    cross_track_m: float
    integral_m: float
    aim_north_m: float
    aim_east_m: float
    course_rad: float


@kernel
def sight_legs(waypoints: Rows[Waypoint], lat_rad: float, lon_rad: float, legs: Legs) -> None:
    """`waypoints` begins with the start of the present leg."""
    legs.ends_route = len(waypoints) <= WINDOW
    legs.count = len(waypoints) if legs.ends_route else WINDOW
    for index in range(legs.count):
        waypoint = waypoints[index]
        legs.north_m[index], legs.east_m[index], _ = offset(lat_rad, lon_rad, waypoint.lat_rad, waypoint.lon_rad)


class Route:
    """Keeps the boat's place along the waypoints. Row 0 is where the boat joined the route from."""

    def __init__(self, waypoints: Sequence[Fix]) -> None:
        distinct = [fix for fix, _ in groupby(waypoints)]
        self.length = len(distinct)
        self._points = Waypoint.rows(self.length + 1)
        self._points["lat_rad"][1:] = [fix.lat_rad for fix in distinct]
        self._points["lon_rad"][1:] = [fix.lon_rad for fix in distinct]
        self.bound_for = 0  # the number of the next waypoint, or 0 before the route is joined
        self.ahead = self._points[:0]

    def join(self, position: Fix, corridor_m: float) -> None:
        """Make for the first waypoint, or the second if the boat is already on the leg between them."""
        start = self._points[0]
        start.lat_rad, start.lon_rad = position
        self._make_for(2 if self.length > 1 and self._on_first_leg(position, corridor_m) else 1)

    def pass_waypoint(self) -> None:
        self._make_for(self.bound_for + 1)

    def _make_for(self, number: int) -> None:
        self.bound_for, self.ahead = number, self._points[number - 1 :]

    def _on_first_leg(self, position: Fix, corridor_m: float) -> bool:
        first, second = (complex(*offset(*position, *point)[:2]) for point in self._points[1:3].tolist())
        if first == second:
            return False
        share = min(max((-first / (second - first)).real, 0.0), 1.0)
        return share < 1.0 and abs(first + share * (second - first)) <= corridor_m
