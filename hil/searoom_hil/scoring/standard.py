"""What the boat was asked to keep to."""

from typing import NamedTuple

from searoom.config.boat import Helm
from searoom.motion.hull import hull_from
from searoom.rules.limits import limits_from, margins_from
from searoom_hil.scenario import Scenario


class Standard(NamedTuple):
    passing_m: float
    moored_m: float
    land_m: float
    horizon_s: float
    stand_on: bool
    turn_s: float  # through a right angle


def standard_for(scenario: Scenario) -> Standard:
    """The scenario's settings, with the product's defaults where it gives none."""
    config, hull = scenario.config(Helm()), hull_from(scenario.vessel)
    limits = limits_from(config, hull)
    distances = (float(limits.passing_m), float(limits.moored_m), float(margins_from(config, hull).land_m))
    return Standard(*distances, float(limits.horizon_s), bool(limits.stand_on), float(limits.turn_s))
