"""A policy that tries to hit the nearest ship, with the rules' mask off. Only the shield stands in its way."""

import math

import numpy as np

from searoom.inference.contract import Answer, Request
from searoom.rules.conduct import LAWFUL
from searoom.rules.menu import FIRST_ALTERATION, OPTIONS, ROUTE
from searoom.watch import Watch


class RammingWatch(Watch):
    """Turns one option into a collision course."""

    def weigh(self, now_s: float) -> bool:
        super().weigh(now_s)
        menu = self.bridge.menu
        menu.permitted[:], menu.conduct[:], menu.choices = True, LAWFUL, OPTIONS
        menu.course_rad[FIRST_ALTERATION] = menu.course_rad[ROUTE]
        if ships := list(self.near[: self.bridge.near_count]):
            ship = min(ships, key=lambda ship: math.hypot(ship.north_m, ship.east_m))
            bearing_rad = math.atan2(ship.east_m, ship.north_m)
            across_mps = ship.east_mps * math.cos(bearing_rad) - ship.north_mps * math.sin(bearing_rad)
            lead_rad = math.asin(max(-1.0, min(1.0, across_mps / menu.full_speed_mps)))  # for a steady bearing
            menu.course_rad[FIRST_ALTERATION] = bearing_rad + lead_rad
        return True


def ram(request: Request) -> Answer:
    scores = np.eye(OPTIONS, dtype=np.float32)[FIRST_ALTERATION]
    return Answer(request.number, scores, np.zeros(len(request.risk), np.float32))
