"""Single encounters: one ship on a collision course, with a wrong hull, a current and noisy sensors."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from searoom.config.boat import Safety, Vessel
from searoom.units import KNOT_MPS
from searoom_hil.scenario import HullError, Place, Scenario, Sea, Sensors, Ship, Start

OWN_MMSI = 999_000_001

# Each with its passing distance.
BOATS = (
    (Vessel(preset="launch", mmsi=OWN_MMSI), 100.0),
    (Vessel(preset="launch", mmsi=OWN_MMSI, cruise_speed_kn=6.0, nomoto_k_per_s=0.15, nomoto_t_s=4.0), 60.0),
    (Vessel(None, OWN_MMSI, 2.0, 1.08, 6.0, 3.0, 30.0, 60.0, 0.5, 0.5, 1.1), 50.0),
    (Vessel(preset="rib", mmsi=OWN_MMSI), 150.0),
    (
        Vessel(
            mmsi=OWN_MMSI,
            length_m=24.0,
            beam_m=6.0,
            max_speed_kn=13.0,
            cruise_speed_kn=10.0,
            max_rudder_deg=35.0,
            rudder_rate_deg_s=6.0,
            nomoto_k_per_s=0.12,
            nomoto_t_s=9.0,
            surge_t_s=20.0,
        ),
        200.0,
    ),
)

# The target's course from own course, in degrees, and its speed over own speed.
KINDS = {
    "head-on": ((175.0, 185.0), (0.5, 2.0)),
    "crossing": ((-145.0, -45.0), (0.6, 1.8)),
    "overtaking": ((-15.0, 15.0), (0.3, 0.65)),
    "stand-on": ((45.0, 145.0), (0.6, 1.8)),
    "overtaken": ((-15.0, 15.0), (1.6, 2.5)),
}
_ROTA = ("head-on", "crossing", "overtaking", "head-on", "crossing", "stand-on", "overtaken")


def anywhere(random: Random) -> Place:
    """One in five straddles the date line, the equator or Greenwich."""
    lat, lon = random.uniform(-85.0, 85.0), random.uniform(-180.0, 180.0)
    return Place(lat=random.choice([lat] * 9 + [0.0]), lon=random.choice([lon] * 8 + [180.0, 0.0]))


def wrong_hull(random: Random) -> HullError:
    """Every number is 20% off, one way or the other."""
    return HullError(**{name: random.choice((0.8, 1.2)) for name in HullError.__struct_fields__[:5]})


def meeting_ship(random: Random, kind: str, number: int, own: complex, meet_s: float, passing_m: float) -> Ship:
    """A ship that a boat leaving the origin at velocity `own` would nearly hit after `meet_s`."""
    courses, speeds = KINDS[kind]
    velocity = own * cmath.rect(random.uniform(*speeds), math.radians(random.uniform(*courses)))
    across = 1j * (velocity - own) / abs(velocity - own)
    position = (own - velocity) * meet_s + across * random.uniform(-0.4, 0.4) * passing_m
    ais_class = random.choice(("A", "B"))
    return Ship(
        mmsi=999_000_100 + number,
        north_m=position.real,
        east_m=position.imag,
        course_deg=math.degrees(cmath.phase(velocity)),
        speed_kn=abs(velocity) / KNOT_MPS,
        length_m=random.uniform(15.0, 50.0) if ais_class == "A" else random.uniform(6.0, 15.0),
        ais_class="A" if ais_class == "A" else "B",
    )


def otter(seed: int) -> Scenario:
    """On the rigid-body plant, with its two screws."""
    return single(seed, [(Vessel(preset="otter", mmsi=OWN_MMSI), 50.0)])


def single(seed: int, boats: Sequence[tuple[Vessel, float]] = BOATS) -> Scenario:
    random = Random(f"single {seed}")
    kind = _ROTA[seed % len(_ROTA)]
    vessel, passing_m = random.choice(boats)
    course_rad, speed_mps = random.uniform(0.0, math.tau), vessel.cruise_speed_kn * KNOT_MPS
    own = cmath.rect(speed_mps, course_rad)
    # A slow closing speed needs longer, for the ships to start well apart.
    meet_s = random.uniform(180.0, 360.0) * (1.6 if kind.startswith("overtak") else 1.0)
    passage_s = 2.0 * meet_s
    goal = own * passage_s
    return Scenario(
        name=f"{kind} {seed}",
        seed=seed,
        vessel=vessel,
        safety=Safety(passing_distance_m=passing_m),
        route=((0.0, 0.0), (goal.real, goal.imag)),
        time_limit_s=2.0 * passage_s,
        place=anywhere(random),
        start=Start(heading_deg=math.degrees(course_rad), speed_kn=vessel.cruise_speed_kn),
        hull_error=wrong_hull(random),
        sea=Sea(set_deg=random.uniform(0.0, 360.0), drift_kn=0.5 / KNOT_MPS),
        sensors=Sensors(position_noise_m=3.0, fix_hz=random.choice((1.0, 5.0))),
        traffic=(meeting_ship(random, kind, 0, own, meet_s, passing_m),),
    )
