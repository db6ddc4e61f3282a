"""The passages that a policy learns on. Hulls are drawn afresh for each, so none is one of the bench's."""

import cmath
import math
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from searoom.config.boat import Helm, Loop, Safety, Vessel
from searoom.errors import InputError
from searoom.motion.hull import hull_from
from searoom.rules.limits import limits_from, margins_from
from searoom.units import KNOT_MPS
from searoom_hil.plant.weather import GRAVITY_MPS2
from searoom_hil.scenario import HullError, Manoeuvre, Scenario, Sensors, Ship, Start
from searoom_hil.suites.coast import LAYOUTS, Boat
from searoom_hil.suites.crowds import START_APART, TIME_ALLOWED, weather, with_a_character
from searoom_hil.suites.inshore import inshore
from searoom_hil.suites.single import KINDS, OWN_MMSI, meeting_ship

# For each lesson: the most ships in open water, the share of passages near land, and of those sailed unshielded.
LESSONS = {"open water": (2, 0.0, 0.0), "crowds": (9, 0.0, 0.0), "coasts": (9, 0.12, 0.25), "pilotage": (9, 0.35, 0.6)}
SEEDS_FROM = 10**12  # no bench run uses these
LATE_TURNS = 0.15  # of the ships: far more than at sea, so that the policy learns to keep something in hand
RATE = Loop(rate_hz=2.0)


def _about(random: Random, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def _vessel(random: Random) -> Vessel:
    """From a 1.2 m survey boat to a 130 m ship, and most between 2 and 25 m."""
    length_m = _about(random, 1.2, 130.0) if random.random() < 0.25 else _about(random, 2.0, 25.0)
    froude = _about(random, 0.28, 1.4) * min(1.0, (6.0 / length_m) ** 0.35)
    speed_mps, rudder_deg = min(froude * math.sqrt(GRAVITY_MPS2 * length_m), 11.0), random.uniform(20.0, 35.0)
    return Vessel(
        mmsi=OWN_MMSI,
        length_m=length_m,
        beam_m=0.5 * length_m**0.75,
        max_speed_kn=speed_mps / KNOT_MPS * random.uniform(1.15, 2.2),
        cruise_speed_kn=speed_mps / KNOT_MPS,
        max_rudder_deg=rudder_deg,
        rudder_rate_deg_s=rudder_deg / (_about(random, 0.6, 2.5) * (length_m / 5.0) ** 0.4),
        nomoto_k_per_s=speed_mps / (length_m * _about(random, 2.2, 7.5) * math.radians(rudder_deg)),
        nomoto_t_s=length_m / speed_mps * random.uniform(0.4, 2.8),
        surge_t_s=length_m / speed_mps * random.uniform(1.0, 6.0),
    )


def _sensors(random: Random) -> Sensors:
    """One boat in five has poor ones."""
    poor = random.random() if random.random() < 0.2 else 0.0
    return Sensors(
        fix_hz=random.choice((1.0, 2.0)),
        position_noise_m=random.uniform(0.5, 3.5),
        compass_noise_deg=0.4 + 0.6 * poor,
        ais_position_noise_m=2.0 + 18.0 * poor,
        ais_course_noise_deg=1.0 + 8.0 * poor,
        ais_speed_noise_kn=0.1 + 1.2 * poor,
        first_static_within_s=random.choice((0.0, 360.0, 360.0)),
        class_a_loss=random.uniform(0.0, 0.1 + 0.3 * poor),
        class_b_loss=random.uniform(0.1, 0.6),
        ais_delay_s=random.uniform(0.0, 2.0 + 10.0 * poor),
    )


def _turning_late(random: Random, ship: Ship, meet_s: float) -> Ship:
    course_deg = ship.course_deg + random.choice((-1.0, 1.0)) * random.uniform(15.0, 70.0)
    return replace(ship, manoeuvres=(Manoeuvre(meet_s * random.uniform(0.5, 1.0), course_deg, ship.speed_kn),))


def _ships(random: Random, most: int, own: complex, passage_s: float, passing_m: float) -> list[Ship]:
    """In one passage of eight, a few ships all meet the boat at once."""
    together = random.random() < 0.125
    count, ships = random.randint(1, min(most, 4) if together else most), list[Ship]()
    for _ in range(10 * count):
        meet_s = passage_s * (0.5 if together else random.uniform(0.25, 0.8))
        spread_m = passing_m * (0.3 if together else random.choice((1.0, 1.0, 5.0, 10.0)))
        ship = meeting_ship(random, random.choice(list(KINDS)), len(ships), own, meet_s, spread_m)
        if not together:
            late = random.random() < LATE_TURNS
            ship = _turning_late(random, ship, meet_s) if late else with_a_character(random, ship, passage_s)
        if math.hypot(ship.north_m, ship.east_m) > START_APART * passing_m:
            ships.append(ship)
        if len(ships) == count:
            break
    return ships


def _at_sea(random: Random, base: Scenario, most: int, horizon_s: float) -> Scenario:
    vessel, course_rad = base.vessel, random.uniform(0.0, math.tau)
    own, passage_s = cmath.rect(vessel.cruise_speed_kn * KNOT_MPS, course_rad), horizon_s * _about(random, 1.2, 3.8)
    marks = [0j, own * passage_s]
    if random.random() < 0.1:
        marks.append(marks[1] * (1.0 + cmath.rect(0.3, random.uniform(-1.5, 1.5))))
    return replace(
        base,
        route=tuple((mark.real, mark.imag) for mark in marks),
        start=Start(heading_deg=math.degrees(course_rad), speed_kn=vessel.cruise_speed_kn),
        traffic=tuple(_ships(random, most, own, passage_s, base.safety.passing_distance_m or 0.0)),
        time_limit_s=TIME_ALLOWED * passage_s,
        sea=weather(random),
    )


def passage(number: int, lesson: str) -> tuple[Scenario, str]:
    """A scenario, and the helm that sails it."""
    random, (most, near_land, unshielded) = Random(f"lesson {number}"), LESSONS[lesson]
    ashore = random.random() < near_land
    while True:
        base = Scenario(_vessel(random), ((0.0, 0.0),), f"{lesson} {number}", SEEDS_FROM + number)
        hull = hull_from(base.vessel)
        passing_m = float(limits_from(base.config(Helm()), hull).passing_m) * _about(random, 0.55, 1.8)
        safety = Safety(
            passing_distance_m=passing_m, horizon_s=random.uniform(150.0, 300.0) if random.random() < 0.1 else None
        )
        config = replace(base, safety=safety).config(Helm())
        if not ashore:
            base = _at_sea(random, replace(base, safety=safety), most, float(limits_from(config, hull).horizon_s))
            break
        clearance_m = float(margins_from(config, hull).land_m) * _about(random, 0.6, 1.2)
        unit_m = max(0.8 * passing_m, 3.3 * clearance_m, 3.0 * float(hull.turn_radius_m)) * random.uniform(1.0, 1.4)
        with suppress(InputError):  # this hull has no way through
            base = inshore(random.getrandbits(48), list(LAYOUTS), [Boat(base.vessel, passing_m, clearance_m, unit_m)])
            break
    scenario = replace(
        base,
        loop=RATE,
        sensors=_sensors(random),
        hull_error=HullError(*(_about(random, 0.78, 1.25) for _ in HullError.__struct_fields__)),
        visibility="restricted" if random.random() < 0.1 else "good",
        safety=replace(base.safety, stand_on=random.random() < 0.75),
    )
    return scenario, "unshielded" if ashore and random.random() < unshielded else "policy"
