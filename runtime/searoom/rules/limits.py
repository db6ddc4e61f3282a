"""The distances and times that the rules work to. All scale from the hull and the passing distance."""

import math

from searoom.config.boat import Config
from searoom.motion.hull import Hull
from searoom.records import Record


class Limits(Record):
    passing_m: float
    moored_m: float
    horizon_s: float
    stand_on: bool
    decision_s: float  # between decisions, unless something happens first
    hold_s: float  # the least that an alteration is held, so that it can be seen
    reach_s: float  # how far ahead an order is followed when it is judged
    escape_s: float  # how long an escape must stay clear


def limits_from(config: Config, hull: Hull) -> Limits:
    safety, vessel = config.safety, config.vessel
    passing_m = safety.passing_distance_m or max(50.0, min(100.0 / 7.0 * vessel.length_m, 60.0 + 6.0 * vessel.length_m))
    quarter_turn_s = math.pi / 2.0 / hull.full_yaw_radps + hull.response_s
    sidestep_s = quarter_turn_s + 2.0 * passing_m / hull.cruise_mps
    horizon_s = safety.horizon_s or max(300.0, 2.0 * sidestep_s)
    return Limits.new(
        passing_m=passing_m,
        moored_m=safety.moored_distance_m or min(passing_m, max(5.0, 10.0 / 7.0 * vessel.length_m)),
        horizon_s=horizon_s,
        stand_on=vessel.mmsi is not None if safety.stand_on is None else safety.stand_on,
        decision_s=min(max(hull.response_s / 5.0, 0.5), 5.0),
        hold_s=max(quarter_turn_s, min(horizon_s / 10.0, sidestep_s / 2.0)),
        reach_s=2.0 * max(horizon_s, sidestep_s),
        escape_s=max(horizon_s / 2.0, 1.5 * sidestep_s),
    )
