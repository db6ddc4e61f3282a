"""Leading lines: narrow water is entered along its axis, since there is no room to turn at its mouth."""

import cmath
import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from searoom.picture.shore import Point

OBLIQUE_RAD = math.radians(45.0)
AXIS_RADII = 3.0  # of the boat's turn: how much of the way beyond the mouth gives its direction
LEAD_RADII = (6.0, 4.5, 3.0)
KEPT_ROOM = 0.8  # of the room at the mouth

Room = Callable[[Point, Point], float]  # of a straight line, up to 1


class Step(NamedTuple):
    to: Point
    room: float


def _direction(points: list[complex], run_m: float) -> complex:
    """From the first point to the one so far along them."""
    for a, b in pairwise(points):
        if run_m < abs(b - a):
            return a + (b - a) * run_m / abs(b - a) - points[0]
        run_m -= abs(b - a)
    return points[-1] - points[0]


def _lead_in(way: list[Step], mouth: int, radius_m: float, room: Room) -> tuple[int, list[Step]] | None:
    """The corner to leave the way at, and the steps from there to the mouth. None if it needs none, or has no room."""
    points = [complex(*step.to) for step in way]
    axis, least = _direction(points[mouth:], AXIS_RADII * radius_m), KEPT_ROOM * way[mouth].room
    for radii in LEAD_RADII if axis else ():
        far = (index for index in reversed(range(mouth)) if abs(points[mouth] - points[index]) > radii * radius_m)
        leave = next(far, 0)
        approach, lead = points[mouth] - points[leave], points[mouth] - axis / abs(axis) * radii * radius_m
        if abs(approach) < radius_m or abs(cmath.phase(axis / approach)) < OBLIQUE_RAD:
            return None
        start, turn, end = way[leave].to, Point(lead.real, lead.imag), way[mouth].to
        steps = [Step(turn, room(start, turn)), Step(end, room(turn, end))]
        if room(turn, turn) >= 1.0 and min(step.room for step in steps) >= least:
            return leave, steps
    return None


def with_leading_lines(start: Point, steps: list[Step], radius_m: float, room: Room) -> list[Step]:
    way, index, entered = [Step(start, 1.0), *steps], 1, False
    while index < len(way) - 1:
        narrow = room(way[index].to, way[index].to) < 1.0
        entered = entered and narrow
        if narrow and not entered and (found := _lead_in(way, index, radius_m, room)):
            leave, way[leave + 1 : index + 1] = found
            index, entered = leave + 2, True
        index += 1
    return way[1:]
