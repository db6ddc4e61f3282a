"""The other ships, as they really move."""

import math
from collections.abc import Sequence

from searoom.kernel import entry
from searoom.picture.globe import clamp, wrap
from searoom.records import Record, Rows
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Ship

TURN_RADIUS = 3.0  # lengths
MAX_YAW_RATE_RADPS = 0.15
ACCELERATION_M2PS2 = 5.0  # over the length


class Mover(Record):
    north_m: float
    east_m: float
    course_rad: float
    speed_mps: float
    yaw_rate_radps: float
    wanted_course_rad: float
    wanted_speed_mps: float
    length_m: float


@entry
def move(movers: Rows[Mover], dt_s: float) -> None:
    for ship in movers:
        turn_radps = clamp(ship.speed_mps / (TURN_RADIUS * ship.length_m), 0.01, MAX_YAW_RATE_RADPS)
        turn_rad = clamp(wrap(ship.wanted_course_rad - ship.course_rad), -turn_radps * dt_s, turn_radps * dt_s)
        change_mps = ACCELERATION_M2PS2 / ship.length_m * dt_s
        ship.yaw_rate_radps = turn_rad / dt_s if dt_s > 0.0 else 0.0
        ship.course_rad += turn_rad
        ship.speed_mps += clamp(ship.wanted_speed_mps - ship.speed_mps, -change_mps, change_mps)
        ship.north_m += ship.speed_mps * math.cos(ship.course_rad) * dt_s
        ship.east_m += ship.speed_mps * math.sin(ship.course_rad) * dt_s


class Fleet:
    def __init__(self, ships: Sequence[Ship]) -> None:
        self.movers = Mover.rows(len(ships))
        for mover, ship in zip(self.movers, ships, strict=True):
            mover.north_m, mover.east_m, mover.length_m = ship.north_m, ship.east_m, ship.length_m
            mover.course_rad = mover.wanted_course_rad = math.radians(ship.course_deg)
            mover.speed_mps = mover.wanted_speed_mps = ship.speed_kn * KNOT_MPS
        coming = [(row, manoeuvre) for row, ship in enumerate(ships) for manoeuvre in ship.manoeuvres]
        self._coming = sorted(coming, key=lambda item: -item[1].at_s)

    def advance(self, now_s: float, dt_s: float) -> None:
        while self._coming and self._coming[-1][1].at_s <= now_s:
            row, manoeuvre = self._coming.pop()
            self.movers[row].wanted_course_rad = math.radians(manoeuvre.course_deg)
            self.movers[row].wanted_speed_mps = manoeuvre.speed_kn * KNOT_MPS
        move(self.movers, dt_s)
