"""The 22 Imazu cases: with Sawada's ship at half a mile, and again scaled to a 7 m boat at 100 m."""

import json
from importlib import resources

from searoom.config.boat import Loop, Safety, Vessel
from searoom_hil.scenario import Scenario, Sensors, Ship, Start
from searoom_hil.suites.single import OWN_MMSI

CASES = 22
MILE_M, SHIP_KN, SHIP_LENGTH_M = 1852.0, 12.0, 106.0


def imazu(number: int) -> Scenario:
    small, case = divmod(number % (2 * CASES), CASES)
    targets = json.loads(resources.files("searoom_hil").joinpath("scenarios/imazu.json").read_bytes())["cases"][case]
    vessel = Vessel(preset="launch" if small else "sawada", mmsi=OWN_MMSI)
    mile_m, pace = 200.0 if small else MILE_M, vessel.cruise_speed_kn / SHIP_KN
    meet_s = 1800.0 * mile_m / MILE_M / pace
    return Scenario(
        name=f"{'usv' if small else 'ship'}/{case + 1}",
        seed=number,
        vessel=vessel,
        safety=Safety(passing_distance_m=mile_m / 2.0, horizon_s=300.0 if small else 1200.0, stand_on=True),
        loop=Loop(rate_hz=10.0 if small else 2.0),
        start=Start(north_m=-6.0 * mile_m, speed_kn=vessel.cruise_speed_kn),
        route=((-6.0 * mile_m, 0.0), (6.0 * mile_m, 0.0)),
        time_limit_s=4.0 * meet_s,
        sensors=Sensors(first_static_within_s=0.0),
        traffic=tuple(
            Ship(
                mmsi=999_000_100 + index,
                north_m=north_nm * mile_m,
                east_m=east_nm * mile_m,
                course_deg=course_deg,
                speed_kn=speed_kn * pace,
                length_m=SHIP_LENGTH_M * mile_m / MILE_M,
            )
            for index, (north_nm, east_nm, course_deg, speed_kn) in enumerate(targets)
        ),
    )
