"""How each other ship is conned. An officer gives the velocity wanted, as north + 1j * east."""

import cmath
import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.scoring.geometry import degrees_from, encounter_of
from searoom_hil.scoring.standard import standard_for

WAYPOINT_REACHED_M = 20.0
BERTH = 1.4  # of the passing distance: what a careful officer aims to keep


class Seen(NamedTuple):
    position: complex
    velocity: complex


Officer = Callable[[float, complex, Seen], complex]


class Unheeding:
    """Follows its waypoints and its timetable of manoeuvres, whoever is in the way."""

    def __init__(self, ship: Ship) -> None:
        self._velocity = cmath.rect(ship.speed_kn * KNOT_MPS, math.radians(ship.course_deg))
        self._manoeuvres = deque(sorted(ship.manoeuvres, key=lambda manoeuvre: manoeuvre.at_s))
        self._waypoints = deque(complex(*point) for point in ship.waypoints)

    def __call__(self, now_s: float, here: complex, own: Seen) -> complex:
        while self._manoeuvres and self._manoeuvres[0].at_s <= now_s:
            manoeuvre = self._manoeuvres.popleft()
            self._velocity = cmath.rect(manoeuvre.speed_kn * KNOT_MPS, math.radians(manoeuvre.course_deg))
        while self._waypoints and abs(self._waypoints[0] - here) < WAYPOINT_REACHED_M:
            self._waypoints.popleft()
        if self._waypoints:
            self._velocity = cmath.rect(abs(self._velocity), cmath.phase(self._waypoints[0] - here))
        return self._velocity


class RuleKeeper(Unheeding):
    """Gives way to own ship with one turn to starboard, or by slowing, and resumes once that is clear."""

    def __init__(self, ship: Ship, within_m: float) -> None:
        super().__init__(ship)
        self._within_m, self._acts_at_s = within_m, ship.acts_at_s
        self._avoiding: complex | None = None

    def __call__(self, now_s: float, here: complex, own: Seen) -> complex:
        planned, relative = super().__call__(now_s, here, own), own.position - here
        miss_m, time_s = self._passing(relative, own.velocity - planned)
        if self._avoiding is not None and (time_s <= 0.0 or miss_m > 1.2 * BERTH * self._within_m):
            self._avoiding = None
        elif self._avoiding is None and miss_m < self._within_m and 0.0 < time_s < self._acts_at_s and planned:
            kind = encounter_of(relative, planned, own.velocity)
            if kind in ("head_on", "overtaking") or (kind == "crossing" and degrees_from(planned, relative) > 0.0):
                self._avoiding = self._alteration(planned, relative, own.velocity, either_side=kind == "overtaking")
        return planned if self._avoiding is None else self._avoiding

    def _alteration(self, planned: complex, relative: complex, its: complex, *, either_side: bool) -> complex:
        def berth_m(velocity: complex) -> float:
            draws_left = ((its - velocity) * relative.conjugate()).imag < 0.0
            return self._passing(relative, its - velocity)[0] if draws_left or either_side else 0.0

        choices = [planned * cmath.rect(speed, math.radians(turn)) for speed in (1.0, 0.4) for turn in (35, 50, 70, 90)]
        return max(choices, key=lambda velocity: min(berth_m(velocity), 1.3 * BERTH * self._within_m))

    @staticmethod
    def _passing(relative: complex, closing: complex) -> tuple[float, float]:
        time_s = -(relative * closing.conjugate()).real / max(abs(closing) ** 2, 1e-9)
        return abs(relative + closing * max(time_s, 0.0)), time_s


class Escort:
    """Keeps the distance from own ship that it began with, in its wake."""

    def __init__(self, ship: Ship, scenario: Scenario) -> None:
        self._station_m = math.dist((ship.north_m, ship.east_m), (scenario.start.north_m, scenario.start.east_m))

    def __call__(self, now_s: float, here: complex, own: Seen) -> complex:
        towards = (own.position - here) / max(abs(own.position - here), 1e-9)
        closing_mps = (own.velocity * towards.conjugate()).real + 0.2 * (abs(own.position - here) - self._station_m)
        return towards * max(closing_mps, 0.0)


def officer_for(ship: Ship, scenario: Scenario) -> Officer | None:
    if ship.behaviour == "escorts":
        return Escort(ship, scenario)
    if ship.behaviour == "keeps_rules":
        return RuleKeeper(ship, standard_for(scenario).passing_m + (ship.length_m + scenario.vessel.length_m) / 2.0)
    return Unheeding(ship) if ship.manoeuvres or ship.waypoints else None
