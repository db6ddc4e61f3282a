"""Passages near land. Each is drawn heading north from the origin, and then turned any way round."""

import cmath
import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from searoom.config.boat import Loop, Safety, Vessel
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Outline, Place, Scenario, Sensors, Ship, Start
from searoom_hil.suites.crowds import weather
from searoom_hil.suites.real_coast import coast_folder, land_about
from searoom_hil.suites.single import OWN_MMSI, anywhere, wrong_hull

# Skerries and sounds: off Bergen, Stockholm and Gothenburg, and in Maine.
REAL_COASTS = ((60.35, 5.05), (59.35, 18.75), (57.70, 11.68), (44.12, -68.65))
PIER_M = 8.0


class Boat(NamedTuple):
    vessel: Vessel
    passing_m: float
    clearance_m: float
    unit_m: float  # what a layout's sizes are drawn in


BOATS = (
    Boat(Vessel(preset="launch", mmsi=OWN_MMSI), 100.0, 30.0, 100.0),
    Boat(Vessel(preset="launch", mmsi=OWN_MMSI, cruise_speed_kn=5.0), 50.0, 15.0, 60.0),
    Boat(Vessel(preset="otter", mmsi=OWN_MMSI), 40.0, 10.0, 35.0),
    Boat(Vessel(preset="rib", mmsi=OWN_MMSI, cruise_speed_kn=14.0), 100.0, 30.0, 130.0),
)


class Layout(NamedTuple):
    land: Sequence[Sequence[complex]]
    goal: complex
    way_m: float  # generously, the length of the way round
    ships: Sequence[tuple[complex, complex]] = ()  # position, and velocity over own cruise speed
    wind_from_deg: float | None = None


def _box(south: float, west: float, north: float, east: float) -> list[complex]:
    return [complex(south, west), complex(south, east), complex(north, east), complex(north, west)]


def _piers(random: Random, boat: Boat) -> Layout:
    unit_m, side = boat.unit_m, random.choice((-1.0, 1.0))
    land = [_box(-5 * unit_m, side * 2 * unit_m, 20 * unit_m, side * 9 * unit_m)]
    for place in (3.0, 6.5, 10.0):
        north_m = (place + random.uniform(-1.0, 1.0)) * unit_m
        land.append(_box(north_m, -side * random.uniform(-0.3, 2.0) * unit_m, north_m + PIER_M, side * 2.1 * unit_m))
    return Layout(land, complex(13 * unit_m), 25 * unit_m)


def _bay(random: Random, boat: Boat) -> Layout:
    """A horseshoe across the leg, with its mouth towards the boat, which may start inside it."""
    unit_m = boat.unit_m
    radius_m, mouth_deg = random.uniform(2.0, 4.0) * unit_m, random.uniform(30.0, 80.0)
    centre = complex(random.choice((0.0, 5.0 * unit_m)), random.uniform(-0.5, 0.5) * unit_m)
    angles = [math.radians((180.0 - mouth_deg) * step / 12.0) for step in range(-12, 13)]
    inner = [centre + cmath.rect(radius_m * random.uniform(0.92, 1.08), angle) for angle in angles]
    outer = [centre + cmath.rect(radius_m + unit_m * random.uniform(0.6, 1.2), angle) for angle in reversed(angles)]
    return Layout([inner + outer], centre.real + radius_m + 4 * unit_m, 35 * unit_m)


def _channel(random: Random, boat: Boat) -> Layout:
    """Winding, and from narrower than two clearances to four times as wide as one."""
    unit_m, half_m = boat.unit_m, random.uniform(0.8, 2.0) * boat.clearance_m
    wave, phase, swing_m = random.uniform(0.5, 0.9), random.uniform(0.0, math.tau), random.uniform(0.3, 1.0) * unit_m
    middle = [complex((3.0 + step / 3.0) * unit_m, swing_m * math.sin(phase + wave * step / 3.0)) for step in range(25)]
    banks = [
        [
            *(point + side * half_m * 1j for point in middle),
            complex(11 * unit_m, side * 30 * unit_m),
            complex(3 * unit_m, side * 30 * unit_m),
        ]
        for side in (-1.0, 1.0)
    ]
    return Layout(banks, complex(14 * unit_m), 25 * unit_m)


def _lee_shore(random: Random, boat: Boat) -> Layout:
    """A head-on meeting, with the wind blowing onto a shore close to starboard."""
    unit_m, off_m = boat.unit_m, boat.clearance_m + random.uniform(1.5, 2.5) * boat.passing_m
    shore = [complex(step * unit_m, off_m + random.uniform(0.0, 0.3) * unit_m) for step in range(-6, 26)]
    land = [*shore, complex(25 * unit_m, 12 * unit_m), complex(-6 * unit_m, 12 * unit_m)]
    speed = random.uniform(0.6, 1.6)
    ship = (complex(8 * unit_m * (1.0 + speed), random.uniform(-0.3, 0.1) * boat.passing_m), complex(-speed))
    return Layout([land], complex(16 * unit_m), 25 * unit_m, [ship], wind_from_deg=-90.0)


def _islands(random: Random, boat: Boat) -> Layout:
    """Ragged ones, scattered on and about the leg. Two that overlap make one."""
    import shapely

    unit_m, blobs = boat.unit_m, []
    for _ in range(random.randint(3, 9)):
        centre, size_m = complex(random.uniform(4.5, 15.5), random.uniform(-6.0, 6.0)), random.uniform(0.3, 2.0)
        corners = [centre + cmath.rect(size_m * random.uniform(0.5, 1.3), step * math.tau / 9.0) for step in range(9)]
        blobs.append(shapely.Polygon([(corner.real * unit_m, corner.imag * unit_m) for corner in corners]))
    islands = shapely.get_parts(shapely.union_all(blobs))
    land = [[complex(*point) for point in island.exterior.coords[:-1]] for island in islands]
    return Layout(land, complex(20 * unit_m), 35 * unit_m)


def _real(random: Random, base: Scenario, boat: Boat) -> Scenario:
    """Two points in the same water, with land between them."""
    import shapely

    leg_m = 18.0 * boat.unit_m
    while True:
        lat, lon = random.choice(REAL_COASTS)
        place = Place(lat + random.uniform(-0.12, 0.12), lon + random.uniform(-0.15, 0.15))
        goal, land = cmath.rect(leg_m, random.uniform(0.0, math.tau)), land_about(place, 3.0 * leg_m)
        ground = shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in land])
        leg = shapely.LineString([(0.0, 0.0), (goal.real, goal.imag)])
        waters = shapely.get_parts(leg.buffer(0.7 * leg_m) - ground.buffer(2.0 * boat.clearance_m))
        if leg.intersects(ground) and any(water.contains(leg.boundary) for water in waters):
            start = Start(heading_deg=random.uniform(0.0, 360.0))
            route = ((0.0, 0.0), (goal.real, goal.imag))
            limit_s = 5.0 * leg_m / (boat.vessel.cruise_speed_kn * KNOT_MPS)
            return replace(base, place=place, land=land, route=route, start=start, time_limit_s=limit_s)


LAYOUTS: dict[str, Callable[[Random, Boat], Layout]] = {
    "piers": _piers,
    "bay": _bay,
    "channel": _channel,
    "lee shore": _lee_shore,
    "islands": _islands,
}


def with_real(*kinds: str) -> list[str]:
    return [*kinds, "real"] if coast_folder() else [*kinds]


def coast(seed: int, kinds: Sequence[str] = (), boats: Sequence[Boat] = BOATS) -> Scenario:
    """Every fifth is on real coastline, if that is installed."""
    random = Random(f"coast {seed}")
    kinds = kinds or with_real("piers", "bay", "channel", "lee shore")
    kind, boat = kinds[seed % len(kinds)], random.choice(boats)
    base = Scenario(
        name=f"{kind}/{seed}",
        seed=seed,
        vessel=boat.vessel,
        route=((0.0, 0.0),),
        safety=Safety(passing_distance_m=boat.passing_m, land_clearance_m=boat.clearance_m),
        loop=Loop(rate_hz=5.0),
        hull_error=wrong_hull(random),
        sea=weather(random),
        sensors=Sensors(position_noise_m=1.5),
    )
    if kind == "real":
        return _real(random, base, boat)
    layout, heading_deg = LAYOUTS[kind](random, boat), random.uniform(0.0, 360.0)
    turn, cruise_kn = cmath.rect(1.0, math.radians(heading_deg)), boat.vessel.cruise_speed_kn

    def turned(points: Sequence[complex]) -> Outline:
        return tuple(((point * turn).real, (point * turn).imag) for point in points)

    sea = base.sea
    if layout.wind_from_deg is not None:
        sea = replace(sea, wind_kn=20.0, gust_kn=4.0, wind_from_deg=(heading_deg + layout.wind_from_deg) % 360.0)
    return replace(
        base,
        place=anywhere(random),
        start=Start(heading_deg=heading_deg, speed_kn=random.choice((0.0, cruise_kn))),
        route=turned([0j, layout.goal]),
        land=tuple(map(turned, layout.land)),
        sea=sea,
        time_limit_s=2.0 * layout.way_m / (cruise_kn * KNOT_MPS),
        traffic=tuple(
            Ship(999_000_100, *turned([at])[0], math.degrees(cmath.phase(way * turn)), abs(way) * cruise_kn)
            for at, way in layout.ships
        ),
    )
