"""Puts a scenario's flat frame on the globe."""

import math
from itertools import pairwise

from searoom.kernel import kernel
from searoom.picture.chart import chart_from, load_chart
from searoom.picture.globe import displace, offset
from searoom.picture.route import Mark
from searoom.picture.voyage import Voyage
from searoom.records import Record
from searoom.wire.reports import Fix
from searoom_hil.scenario import Outline, Place, Scenario


class Origin(Record):
    lat_rad: float
    lon_rad: float


def origin_of(place: Place) -> Origin:
    return Origin.new(lat_rad=math.radians(place.lat), lon_rad=math.radians(place.lon))


@kernel
def on_globe(origin: Origin, position: complex) -> tuple[float, float, float]:
    """Its latitude and longitude, and what to take from a direction in the frame to make it a true one there."""
    lat_rad, lon_rad = displace(origin.lat_rad, origin.lon_rad, position.real, position.imag)
    return lat_rad, lon_rad, offset(origin.lat_rad, origin.lon_rad, lat_rad, lon_rad)[2]


def fix_at(place: Place, north_m: float, east_m: float) -> Fix:
    return Fix(*displace(math.radians(place.lat), math.radians(place.lon), north_m, east_m))


def waypoints_of(scenario: Scenario) -> list[Fix]:
    return [fix_at(scenario.place, *point) for point in scenario.route]


def outlines_of(scenario: Scenario) -> tuple[list[list[tuple[float, float]]], ...]:
    """The land's rings and the fence's, in degrees of longitude and latitude. None jumps at the date line."""
    lon_deg = scenario.place.lon

    def ring(outline: Outline) -> list[tuple[float, float]]:
        # A long straight side is a curve in longitude and latitude.
        sides = [(complex(*a), complex(*b)) for a, b in pairwise((*outline, outline[0]))]
        points = [
            a + (b - a) * n / parts for a, b in sides for parts in [1 + int(abs(b - a) / 500.0)] for n in range(parts)
        ]
        fixes = [fix_at(scenario.place, point.real, point.imag) for point in (*points, points[0])]
        return [(lon_deg + math.remainder(math.degrees(lon) - lon_deg, 360.0), math.degrees(lat)) for lat, lon in fixes]

    return list(map(ring, scenario.land)), [ring(scenario.fence)] if scenario.fence else []


def voyage_of(scenario: Scenario) -> Voyage:
    waypoints = waypoints_of(scenario)
    marks = [Mark(fix, number, 1.0) for number, fix in enumerate(waypoints, start=1)]
    if not scenario.land and not scenario.fence:
        return Voyage(marks, load_chart(None, None, waypoints))
    import shapely

    land, fence = (list(map(shapely.Polygon, rings)) for rings in outlines_of(scenario))
    return Voyage(marks, chart_from(land, [fence] if fence else [], waypoints))
