"""Puts a scenario's flat frame on the globe."""

import math

from searoom.picture.globe import displace, offset
from searoom.wire.reports import Fix
from searoom_hil.scenario import Place, Scenario


class Geography:
    def __init__(self, place: Place) -> None:
        self._origin = (math.radians(place.lat), math.radians(place.lon))

    def fix(self, north_m: float, east_m: float) -> Fix:
        return Fix(*displace(*self._origin, north_m, east_m))

    def twist_rad(self, fix: Fix) -> float:
        """A direction in the frame, less this, is a true direction at `fix`."""
        return offset(*self._origin, *fix)[2]


def waypoints_of(scenario: Scenario) -> list[Fix]:
    geography = Geography(scenario.place)
    return [geography.fix(*point) for point in scenario.route]
