"""The boat's place along its route, and the next few legs in own ship's frame."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from searoom.kernel import kernel
from searoom.picture.globe import norm, offset
from searoom.records import Floats, Record, Rows
from searoom.wire.reports import Fix

WINDOW = 12  # points: the start of the present leg, and the marks after it


class Mark(NamedTuple):
    fix: Fix
    number: int  # the skipper's waypoint, from 1; or 0 for a corner that planning added
    room: float  # from the shore, on the leg that ends here, when it was planned
    speed_mps: float = math.nan  # on that leg; NaN for cruise speed


class Waypoint(Record):
    lat_rad: float
    lon_rad: float
    room: float
    speed_mps: float
    skippers: bool


class Legs(Record):
    """Points 0 and 1 are the ends of the present leg."""

    count: int
    north_m: Annotated[Floats, WINDOW]
    east_m: Annotated[Floats, WINDOW]
    planned_room: Annotated[Floats, WINDOW]
    ends_route: bool  # the last point is the route's last
    planned_mps: float  # for the present leg; NaN for cruise speed
    skippers: bool  # its mark is a waypoint of the skipper's, not a corner that planning added
    speed_mps: float
    arrived: bool
    waiting: bool  # for a way to be found
    # Guidance fills in the rest.
    leg_rad: float
    heading_rad: float  # that follows the leg, in the current
    replanned: bool  # since the last tick
    to_go_m: float
    cross_track_m: float
    lookahead_m: float
    integral_m: float
    aim_north_m: float
    aim_east_m: float
    course_rad: float


@kernel
def on_last_leg(legs: Legs) -> bool:
    return legs.ends_route and legs.count == 2


@kernel
def left_to_sail_m(legs: Legs, north_m: float, east_m: float) -> float:
    """From a point, through the marks in sight."""
    left_m = 0.0
    for index in range(1, legs.count):
        left_m += norm(legs.north_m[index] - north_m, legs.east_m[index] - east_m)
        north_m, east_m = legs.north_m[index], legs.east_m[index]
    return left_m


@kernel
def sight_legs(waypoints: Rows[Waypoint], lat_rad: float, lon_rad: float, legs: Legs) -> None:
    """`waypoints` begins with the start of the present leg."""
    legs.ends_route = len(waypoints) <= WINDOW
    legs.count = len(waypoints) if legs.ends_route else WINDOW
    for index in range(legs.count):
        mark = waypoints[index]
        legs.north_m[index], legs.east_m[index], _ = offset(lat_rad, lon_rad, mark.lat_rad, mark.lon_rad)
        legs.planned_room[index] = mark.room
        if index == 1:
            legs.planned_mps, legs.skippers = mark.speed_mps, mark.skippers


class Route:
    def __init__(self, plan: Sequence[Mark]) -> None:
        self.plan = plan
        self.joined = False
        self.ahead = Waypoint.rows(0)
        self._to_sail: list[Mark] = []  # last first; its end is the start of the present leg

    def mark(self, index: int) -> Mark:
        """0 is the start of the present leg."""
        return self._to_sail[-1 - index]

    @property
    def marks_left(self) -> int:
        return len(self._to_sail) - 1

    def join(self, position: Fix, corridor_m: float) -> bool:
        """Make for the first mark, or the second if the boat is already on the leg between. True in that case."""
        on_leg = self.is_near(position, corridor_m)
        self._to_sail = [*reversed(self.plan)] if on_leg else [*reversed(self.plan), Mark(position, 0, 1.0)]
        self.joined = True
        self.divert(0, ())
        return on_leg

    def pass_mark(self) -> None:
        self.divert(1, ())

    def divert(self, dropped: int, marks: Sequence[Mark]) -> None:
        """Put `marks` in place of the first few."""
        self._to_sail[len(self._to_sail) - dropped :] = reversed(marks)
        window = self._to_sail[: -WINDOW - 2 : -1]
        self.ahead = Waypoint.of([(*mark.fix, mark.room, mark.speed_mps, mark.number > 0) for mark in window])

    def is_near(self, position: Fix, corridor_m: float) -> bool:
        """Beside the first leg."""
        if len(self.plan) < 2:
            return False
        first, second = (complex(*offset(*position, *mark.fix)[:2]) for mark in self.plan[:2])
        if first == second:
            return False
        share = min(max((-first / (second - first)).real, 0.0), 1.0)
        return share < 1.0 and abs(first + share * (second - first)) <= corridor_m
