"""A list of MAVLink mission items, as a route and fences. The numbers are MAV_CMD's and MAV_FRAME's."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from searoom.picture.globe import displace
from searoom.picture.routes.draft import Draft, Leg, Ring, Unusable, fix_at, number_in
from searoom.wire.reports import Fix

_PASSES = {16, 18, 19, 22, 31, 82, 84}  # waypoints, timed loiters and take-offs
_ENDS = {17, 21, 85}  # loitering for ever, and landing
_RETURN_HOME, _CHANGE_SPEED = 20, 178
_JUMPS = {177, 601}
KEEP_IN_CORNER, KEEP_OUT_CORNER, KEEP_IN_CIRCLE, KEEP_OUT_CIRCLE = range(5001, 5005)
_GLOBAL_FRAMES = {0, 3, 5, 6, 10, 11}
_LEVEL_SPEEDS = (0, 1)  # through the air and over the ground, not of climb
_DEFAULT_SPEED = -2
_CIRCLE_CORNERS = 72


class Item(NamedTuple):
    place: str  # for a message
    command: int
    frame: int
    first: object  # parameters, as the file has them
    second: object
    lat: object
    lon: object


def draft_from(items: Sequence[Item], home: Item | None) -> Draft:
    keep_in: list[Ring] = []
    keep_out: list[Ring] = []
    for command, ring in _fences(items):
        (keep_in if command in (KEEP_IN_CORNER, KEEP_IN_CIRCLE) else keep_out).append(ring)
    return Draft(list(_legs(items, home)), keep_in, keep_out)


def _position(item: Item) -> Fix | None:
    """None stands for wherever the boat is."""
    if item.lat in (None, 0) and item.lon in (None, 0):
        return None
    if item.frame not in _GLOBAL_FRAMES:
        raise Unusable(f"{item.place} is in frame {item.frame}. Give it as a latitude and longitude.")
    fix = fix_at(item.place, item.lat, item.lon)
    return None if fix == (0.0, 0.0) else fix


def _legs(items: Sequence[Item], home: Item | None) -> Iterator[Leg]:
    """Anything that does not move the boat, such as a camera's trigger, is passed over."""
    speed_mps = None
    for item in items:
        if item.command in _JUMPS:
            raise Unusable(f"{item.place} is a jump, which Searoom does not follow. Repeat the waypoints instead.")
        if item.command == _CHANGE_SPEED and number_in(item.first) in _LEVEL_SPEEDS:
            if math.isnan(asked_mps := number_in(item.second)):
                raise Unusable(f"{item.place} has the speed {item.second!r}. Give metres a second, with a point.")
            speed_mps = asked_mps if asked_mps > 0.0 else None if asked_mps == _DEFAULT_SPEED else speed_mps
        elif item.command == _RETURN_HOME:
            if home is None or (fix := _position(home)) is None:
                raise Unusable(f"{item.place} returns home, but the file has no home position. Set one.")
            yield Leg(fix, speed_mps)
        elif (item.command in _PASSES or item.command in _ENDS) and (fix := _position(item)):
            yield Leg(fix, speed_mps)
        if item.command == _RETURN_HOME or item.command in _ENDS:
            return


def _fences(items: Sequence[Item]) -> Iterator[tuple[int, Ring]]:
    """Each of a polygon's corners says how many there are."""
    remaining = iter(items)
    for item in remaining:
        size = number_in(item.first)
        if item.command in (KEEP_IN_CIRCLE, KEEP_OUT_CIRCLE):
            if not 0.0 < size < 1e6:
                raise Unusable(f"{item.place} has the radius {item.first!r}. Give metres, with a point.")
            yield item.command, _circle(fix_at(item.place, item.lat, item.lon), size, item.command)
        elif item.command in (KEEP_IN_CORNER, KEEP_OUT_CORNER):
            corners = [item, *islice(remaining, int(size) - 1)] if 3 <= size <= len(items) else []
            if not corners or len(corners) != size or any(corner.command != item.command for corner in corners):
                raise Unusable(f"{item.place} begins a fence that lacks some of its corners. Draw it again.")
            yield item.command, [fix_at(corner.place, corner.lat, corner.lon) for corner in corners]


def _circle(centre: Fix, radius_m: float, command: int) -> Ring:
    """Its straight sides lie on the safe side of the curve."""
    step_rad = math.tau / _CIRCLE_CORNERS
    radius_m /= math.cos(step_rad / 2.0) if command == KEEP_OUT_CIRCLE else 1.0
    angles_rad = (corner * step_rad for corner in range(_CIRCLE_CORNERS))
    return [Fix(*displace(*centre, radius_m * math.cos(angle), radius_m * math.sin(angle))) for angle in angles_rad]
