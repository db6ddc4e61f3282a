"""The passages that the policy learns from: the bench's generated suites, on seeds that no bench run uses."""

from random import Random

from msgspec.structs import replace

from searoom.config.boat import Loop
from searoom_hil.scenario import Scenario
from searoom_hil.suites.coast import coast
from searoom_hil.suites.crowds import crowd
from searoom_hil.suites.single import single

SEEDS_FROM = 10**9


def passage(number: int) -> Scenario:
    seed, random = SEEDS_FROM + number, Random(f"passage {number}")
    draw = random.random()
    if draw < 0.1:
        return replace(coast(seed, kinds=["lee shore"]), loop=Loop(rate_hz=2.0))
    base = crowd(seed) if draw < 0.7 else single(seed)
    safety = replace(
        base.safety,
        passing_distance_m=(base.safety.passing_distance_m or 0.0) * random.uniform(0.3, 1.3),
        horizon_s=random.choice((300.0, 300.0, random.uniform(60.0, 300.0))),
    )
    return replace(base, safety=safety, loop=Loop(rate_hz=2.0))
