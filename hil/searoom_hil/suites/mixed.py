"""Training passages: any boat, several ships, some of which alter course."""

import cmath
import math
from random import Random

from msgspec.structs import replace

from searoom.config.boat import Loop, Safety
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Manoeuvre, Scenario, Ship
from searoom_hil.suites.single import KINDS, meeting_ship, single

TRAINING_SEEDS_FROM = 10**9  # far from any that a bench is run on


def _wandering(random: Random, ship: Ship, until_s: float) -> Ship:
    times_s = sorted(random.uniform(0.0, until_s) for _ in range(random.choice((0, 0, 1, 2))))
    manoeuvres = tuple(
        Manoeuvre(
            at_s=at_s,
            course_deg=ship.course_deg + random.gauss(0.0, 25.0),
            speed_kn=ship.speed_kn * random.choice((1.0, 1.0, random.uniform(0.5, 1.3))),
        )
        for at_s in times_s
    )
    return replace(ship, manoeuvres=manoeuvres)


def mixed(number: int) -> Scenario:
    base = single(TRAINING_SEEDS_FROM + number)
    random = Random(f"mixed {number}")
    passing_m = (base.safety.passing_distance_m or 0.0) * random.uniform(0.3, 1.5)
    horizon_s = random.choice((300.0, 300.0, random.uniform(60.0, 300.0)))
    own = cmath.rect(base.vessel.cruise_speed_kn * KNOT_MPS, math.radians(base.start.heading_deg))
    passage_s = abs(complex(*base.route[-1])) / abs(own)
    ships = []
    for index in range(random.choice((1, 1, 2, 3, 5))):
        spread_m = passing_m * random.choice((1.0, 1.0, 6.0, 20.0))  # many are no threat
        meet_s = random.uniform(0.25, 0.8) * passage_s
        ship = meeting_ship(random, random.choice(list(KINDS)), index, own, meet_s, spread_m)
        ships.append(_wandering(random, ship, passage_s) if random.random() < 0.93 else replace(ship, speed_kn=0.0))
    safety = Safety(passing_distance_m=passing_m, horizon_s=horizon_s, stand_on=random.random() < 0.6)
    return replace(base, safety=safety, traffic=tuple(ships), loop=Loop(rate_hz=2.0))
