"""A small boat's working day: a marina, a fast ferry, a strong tide, and survey lines."""

import cmath
import math
from random import Random

from msgspec.structs import replace

from searoom.config.boat import Safety, Vessel
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario, Sea, Sensors, Ship, Start
from searoom_hil.suites.single import OWN_MMSI, anywhere, meeting_ship, wrong_hull

FAIRWAY_M, MOORED, ESCORT_M = 30.0, 40, 20.0
ESCORT_MMSI = 999_000_002
LINES, SPACING_M, LINE_M = 20, 5.0, 100.0


def _marina(random: Random, base: Scenario) -> Scenario:
    """Boats lie bows-on to both sides of the fairway, with a quay behind them."""
    moored = []
    for index in range(MOORED):
        side, length_m = (-1.0, 1.0)[index % 2], random.uniform(7.0, 13.0)
        north_m, east_m = 30.0 + 10.0 * (index // 2), side * (FAIRWAY_M + length_m) / 2.0
        ais_class = random.choice(("A", "B", "B", "B"))
        berthed = Ship(999_000_100 + index, north_m, east_m, side * 90.0, 0.0, "", length_m)
        moored.append(replace(berthed, ais_class=ais_class))
    vessel = Vessel(preset=random.choice(("launch", "otter", "blueboat")))
    speed_kn = min(vessel.cruise_speed_kn, 5.0)
    escort = Ship(ESCORT_MMSI, -ESCORT_M, 0.0, 0.0, 0.0, "", 5.0, "B", behaviour="escorts", turn_rate_deg_s=20.0)
    quays = [
        ((-60.0, side * 30.0), (240.0, side * 30.0), (240.0, side * 400.0), (-60.0, side * 400.0)) for side in (-1, 1)
    ]
    return replace(
        base,
        vessel=replace(vessel, cruise_speed_kn=speed_kn),
        safety=Safety(escorts=(ESCORT_MMSI,), land_clearance_m=10.0),
        route=((0.0, 0.0), (300.0, 0.0), (450.0, random.uniform(-150.0, 150.0))),
        land=tuple(quays),
        sea=Sea(wind_from_deg=random.uniform(0.0, 360.0), wind_kn=10.0, gust_kn=2.0),
        sensors=Sensors(position_noise_m=1.0, ais_position_noise_m=1.5),
        traffic=(*moored, escort),
        time_limit_s=2000.0 / (speed_kn * KNOT_MPS),
    )


def _ferry(random: Random, base: Scenario) -> Scenario:
    """From any side, at a boat that makes two knots and sends no AIS."""
    own, meet_s = 2.0 * KNOT_MPS, random.uniform(150.0, 400.0)
    course_deg = random.uniform(0.0, 360.0)
    at = own * meet_s - cmath.rect(25.0 * KNOT_MPS * meet_s, math.radians(course_deg)) + random.uniform(-30.0, 30.0)
    return replace(
        base,
        vessel=Vessel(preset="blueboat"),
        route=((0.0, 0.0), (700.0, 0.0)),
        start=Start(speed_kn=2.0),
        traffic=(Ship(999_000_100, at.real, at.imag, course_deg, 25.0, "FERRY", 80.0),),
        time_limit_s=2000.0,
    )


def _tide(random: Random, base: Scenario, share: float) -> Scenario:
    """From any side, on a leg along a shore, with a ship to avoid."""
    vessel = Vessel(preset=random.choice(("launch", "otter")), mmsi=OWN_MMSI)
    top_mps, unit_m = vessel.max_speed_kn * KNOT_MPS, 100.0 if vessel.length_m > 5.0 else 45.0
    cruise_mps = vessel.cruise_speed_kn * KNOT_MPS
    ship = meeting_ship(
        random, random.choice(("head-on", "crossing")), 0, complex(cruise_mps), 8 * unit_m / cruise_mps, unit_m
    )
    shore = ((-40, -4), (60, -4), (60, -30), (-40, -30))
    return replace(
        base,
        vessel=vessel,
        hull_error=replace(base.hull_error, speed=1.0),  # so that the tide is that share of the true top speed
        route=((0.0, 0.0), (14 * unit_m, 0.0)),
        start=Start(speed_kn=vessel.cruise_speed_kn),
        land=(tuple((north * unit_m, east * unit_m) for north, east in shore),),
        sea=Sea(set_deg=random.uniform(0.0, 360.0), drift_kn=share * vessel.max_speed_kn),
        traffic=(ship,),
        time_limit_s=3.0 * 14 * unit_m / ((1.0 - share) * top_mps),
    )


def harbour(seed: int) -> Scenario:
    random = Random(f"harbour {seed}")
    kind = ("marina", "ferry", "tide 50%", "tide 80%")[seed % 4]
    base = Scenario(Vessel(preset="launch"), ((0.0, 0.0),), f"{kind}/{seed}", seed, place=anywhere(random))
    base = replace(base, hull_error=wrong_hull(random))
    if kind in ("marina", "ferry"):
        return _marina(random, base) if kind == "marina" else _ferry(random, base)
    return _tide(random, base, 0.5 if kind == "tide 50%" else 0.8)


def survey(seed: int) -> Scenario:
    """An Otter with RTK fixes, in half a metre a second of cross-current."""
    random = Random(f"survey {seed}")
    ends = [(0.0, LINE_M)[:: 1 if line % 2 == 0 else -1] for line in range(LINES)]
    lines = [(north_m, line * SPACING_M) for line in range(LINES) for north_m in ends[line]]
    return Scenario(
        name=f"survey {seed}",
        seed=seed,
        vessel=Vessel(preset="otter"),
        route=(*lines, (-60.0, lines[-1][1])),  # on past the last line, since a route ends 25 m short
        place=anywhere(random),
        start=Start(north_m=-40.0),
        hull_error=wrong_hull(random),
        sea=Sea(set_deg=random.choice((90.0, 270.0)), drift_kn=0.5 / KNOT_MPS),
        sensors=Sensors(fix_hz=5.0, position_noise_m=0.02, velocity_noise_kn=0.04),
        time_limit_s=5000.0,
    )
