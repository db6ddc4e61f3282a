"""A traffic situation in DNV's maritime-schema JSON."""

import math
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from searoom.config.boat import Loop, Safety, Vessel
from searoom.errors import InputError, read_limited
from searoom.picture.globe import offset
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Knots, Place, Scenario, Ship, Start
from searoom_hil.suites.single import OWN_MMSI

PASSING_M = 926.0  # the format has no pass mark; this is Imazu's half mile


class _Leg(Struct):
    sog: Knots


class _Waypoint(Struct):
    position: Place
    leg: _Leg | None = None


class _Dimensions(Struct):
    length: Annotated[float, Meta(ge=1, le=500)]
    width: Annotated[float, Meta(gt=0, le=100)]


class _Static(Struct):
    dimensions: _Dimensions


class _Ship(Struct):
    waypoints: Annotated[list[_Waypoint], Meta(min_length=2)]
    static: _Static

    @property
    def speed_kn(self) -> float:
        return next((waypoint.leg.sog for waypoint in self.waypoints if waypoint.leg), 0.0)


class _Situation(Struct, rename="camel"):
    own_ship: _Ship
    target_ships: list[_Ship] = []
    title: str = ""


def read_situation(path: Path) -> Scenario:
    try:
        found = msgspec.json.decode(read_limited(path, 10).decode("utf-8-sig"), type=_Situation)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: not a maritime-schema traffic situation: {error}") from None
    own, place = found.own_ship, found.own_ship.waypoints[0].position
    if own.speed_kn < 0.1:
        raise InputError(f"{path}: ownShip has no speed. Give its first leg a sog.")

    def track(ship: _Ship) -> tuple[tuple[tuple[float, float], ...], float]:
        degrees = [(place.lat, place.lon, point.position.lat, point.position.lon) for point in ship.waypoints]
        points = tuple(offset(*map(math.radians, angles))[:2] for angles in degrees)
        return points, math.degrees(math.atan2(points[1][1] - points[0][1], points[1][0] - points[0][0]))

    traffic = []
    for index, ship in enumerate(found.target_ships):
        ((north_m, east_m), *onward), course_deg = track(ship)
        turns = tuple(onward) if len(onward) > 1 else ()
        traffic.append(
            Ship(
                999_000_100 + index,
                north_m,
                east_m,
                course_deg,
                ship.speed_kn,
                "",
                ship.static.dimensions.length,
                waypoints=turns,
            )
        )
    route, heading_deg = track(own)
    size, speed_kn = own.static.dimensions, own.speed_kn
    return Scenario(
        name=f"{path.stem} ({found.title})",
        vessel=Vessel("dnv-ferry", OWN_MMSI, size.length, size.width, 1.4 * speed_kn, speed_kn),
        safety=Safety(passing_distance_m=PASSING_M, horizon_s=1200.0, stand_on=True),
        loop=Loop(rate_hz=2.0),
        place=place,
        start=Start(heading_deg=heading_deg, speed_kn=speed_kn),
        route=route,
        time_limit_s=3.0 * sum(map(math.dist, route, route[1:])) / (speed_kn * KNOT_MPS),
        traffic=tuple(traffic),
    )
