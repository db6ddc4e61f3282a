"""The helms that the bench can put aboard."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from searoom.config.boat import Helm
from searoom.inference import Answer, Models, Request
from searoom.pilot import Pilot
from searoom.rules.menu import FIRST_ALTERATION, OPTIONS
from searoom.watch import Watch
from searoom_hil.geography import waypoints_of
from searoom_hil.scenario import Scenario

_models = cache(Models)


class RammingWatch(Watch):
    """Takes the rules' mask off, and turns one option into a course to hit the nearest ship."""

    def weigh(self, now_s: float) -> None:
        super().weigh(now_s)
        menu = self.bridge.menu
        menu.permitted[:] = menu.lawful[:] = True
        menu.course_rad[FIRST_ALTERATION] = menu.course_rad[0]
        if ships := list(self.near[: self.bridge.near_count]):
            ship = min(ships, key=lambda ship: math.hypot(ship.north_m, ship.east_m))
            bearing_rad = math.atan2(ship.east_m, ship.north_m)
            across_mps = ship.east_mps * math.cos(bearing_rad) - ship.north_mps * math.sin(bearing_rad)
            lead_rad = math.asin(max(-1.0, min(1.0, across_mps / menu.full_speed_mps)))  # for a steady bearing
            menu.course_rad[FIRST_ALTERATION] = bearing_rad + lead_rad


def _ram(request: Request) -> Answer:
    scores = np.eye(OPTIONS, dtype=np.float32)[FIRST_ALTERATION]
    return Answer(request.number, scores, np.zeros(len(request.risk), np.float32))


def _policy(scenario: Scenario, models: str | None) -> Pilot:
    return Pilot(scenario.config(Helm()), _models(models).answer, waypoints=waypoints_of(scenario))


def _classical(scenario: Scenario, models: str | None) -> Pilot:
    return Pilot(scenario.config(Helm(proposer="classical")), waypoints=waypoints_of(scenario))


def _rammer(scenario: Scenario, models: str | None) -> Pilot:
    return Pilot(scenario.config(Helm()), _ram, waypoints=waypoints_of(scenario), watch=RammingWatch)


HELMS: dict[str, Callable[[Scenario, str | None], Pilot]] = {
    "policy": _policy,
    "classical": _classical,
    "rammer": _rammer,
}
