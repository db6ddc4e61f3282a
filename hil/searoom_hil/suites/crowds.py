"""Open water with up to eight ships, which keep the rules, ignore them, or turn without warning."""

import cmath
import math
from random import Random

from msgspec.structs import replace

from searoom.config.boat import Loop
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Manoeuvre, Scenario, Sea, Ship
from searoom_hil.suites.single import KINDS, meeting_ship, single

MOST_SHIPS = 8
START_APART = 4.0  # passing distances
TIME_ALLOWED = 3.0  # of the passage with no traffic


def weather(random: Random, most_wind_kn: float = 18.0) -> Sea:
    wind_kn = random.uniform(0.0, most_wind_kn)
    return Sea(
        set_deg=random.uniform(0.0, 360.0),
        drift_kn=random.uniform(0.0, 0.5) / KNOT_MPS,
        wind_from_deg=random.uniform(0.0, 360.0),
        wind_kn=wind_kn,
        gust_kn=0.2 * wind_kn,
        wave_height_m=wind_kn / 25.0,
        wave_period_s=random.uniform(3.5, 6.0),
    )


def with_a_character(random: Random, ship: Ship, passage_s: float) -> Ship:
    draw = random.random()
    if draw < 0.35:
        return replace(ship, behaviour="keeps_rules", acts_at_s=random.uniform(120.0, 300.0))
    if draw < 0.55:
        course_deg = ship.course_deg + random.choice((-1.0, 1.0)) * random.uniform(15.0, 60.0)
        return replace(ship, manoeuvres=(Manoeuvre(random.uniform(0.0, passage_s), course_deg, ship.speed_kn),))
    return replace(ship, status=random.choice(("fishing", "sailing", "restricted"))) if draw < 0.65 else ship


def _cruising(scenario: Scenario) -> tuple[complex, float]:
    """Own velocity on the route, and the time that the passage takes."""
    own = cmath.rect(scenario.vessel.cruise_speed_kn * KNOT_MPS, math.radians(scenario.start.heading_deg))
    return own, abs(complex(*scenario.route[-1])) / abs(own)


def crowd(seed: int) -> Scenario:
    base, random = single(seed), Random(f"crowd {seed}")
    passing_m, (own, passage_s) = base.safety.passing_distance_m or 0.0, _cruising(base)
    ships: list[Ship] = []
    count = random.randint(1, MOST_SHIPS)
    while len(ships) < count:
        spread_m = passing_m * random.choice((1.0, 1.0, 5.0, 10.0))  # half would pass within 0.4 of the distance
        ship = meeting_ship(
            random, random.choice(list(KINDS)), len(ships), own, random.uniform(0.25, 0.8) * passage_s, spread_m
        )
        if math.hypot(ship.north_m, ship.east_m) > START_APART * passing_m:
            ships.append(with_a_character(random, ship, passage_s))
    return replace(
        base,
        name=f"random {seed}",
        traffic=tuple(ships),
        loop=Loop(rate_hz=5.0),
        time_limit_s=TIME_ALLOWED * passage_s,
        sea=weather(random),
        sensors=replace(base.sensors, class_a_loss=0.05, class_b_loss=0.4, ais_delay_s=random.uniform(0.0, 2.0)),
        visibility="restricted" if random.random() < 0.1 else "good",
        safety=replace(base.safety, stand_on=random.random() < 0.75),
    )


def stand_on(seed: int) -> Scenario:
    """One ship, crossing from port or overtaking, that gives way in good time."""
    base, random = single(seed), Random(f"stand on {seed}")
    passing_m, (own, _) = base.safety.passing_distance_m or 0.0, _cruising(base)
    kind, meet_s = random.choice(("stand-on", "stand-on", "overtaken")), random.uniform(300.0, 480.0)
    ship = meeting_ship(random, kind, 0, own, meet_s, passing_m)
    goal = own * (meet_s + 240.0)
    return replace(
        base,
        name=f"{kind} {seed}",
        traffic=(replace(ship, behaviour="keeps_rules", acts_at_s=random.uniform(200.0, 300.0)),),
        route=((0.0, 0.0), (goal.real, goal.imag)),
        time_limit_s=2.0 * (meet_s + 240.0),
        loop=Loop(rate_hz=5.0),
    )
