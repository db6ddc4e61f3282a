"""The distances and times that the rules work to. All scale from the hull and the passing distance."""

import math

from searoom.config.boat import Config
from searoom.motion.hull import Hull
from searoom.picture.shore import Margins
from searoom.records import Record
from searoom.units import KNOT_MPS


class Limits(Record):
    passing_m: float
    moored_m: float
    horizon_s: float
    stand_on: bool
    keeps_way: bool  # no order may slow the boat: the link cannot, or it steers by its course over the ground
    restricted: bool  # visibility
    restricted_mps: float
    turn_s: float  # to turn through a right angle
    look_m: float  # how far ahead the route is checked against the shore
    decision_s: float  # between decisions, unless something happens first
    review_s: float  # between looks at the whole menu, while the standing order is as good as it was
    hold_s: float  # the least that an alteration is held, so that it can be seen
    reach_s: float  # how far ahead an order is followed when it is judged
    escape_s: float  # how long an escape must stay clear


def limits_from(config: Config, hull: Hull) -> Limits:
    safety, vessel = config.safety, config.vessel
    passing_m = safety.passing_distance_m or max(50.0, min(100.0 / 7.0 * vessel.length_m, 60.0 + 6.0 * vessel.length_m))
    quarter_turn_s = math.pi / 2.0 / hull.full_yaw_radps + hull.response_s
    sidestep_s = quarter_turn_s + 2.0 * passing_m / hull.cruise_mps
    horizon_s = safety.horizon_s or max(300.0, 2.0 * sidestep_s)
    margins, hold_s = margins_from(config, hull), max(quarter_turn_s, min(horizon_s / 10.0, sidestep_s / 2.0))
    return Limits.new(
        restricted=config.mission.visibility == "restricted",
        restricted_mps=min((config.mission.restricted_speed_kn or math.inf) * KNOT_MPS, hull.cruise_mps),
        turn_s=quarter_turn_s,
        look_m=3.0 * (quarter_turn_s * hull.cruise_mps + margins.land_m),
        passing_m=passing_m,
        moored_m=margins.moored_m,
        horizon_s=horizon_s,
        stand_on=vessel.mmsi is not None if safety.stand_on is None else safety.stand_on,
        decision_s=min(max(hull.response_s / 5.0, 0.5), 5.0),
        review_s=hold_s / 3.0,
        hold_s=hold_s,
        reach_s=2.0 * max(horizon_s, sidestep_s),
        escape_s=max(horizon_s / 2.0, 1.5 * sidestep_s),
    )


def margins_from(config: Config, hull: Hull) -> Margins:
    safety, length_m = config.safety, config.vessel.length_m
    moored_m = safety.moored_distance_m or min(max(5.0, 10.0 / 7.0 * length_m), safety.passing_distance_m or math.inf)
    land_m = safety.land_clearance_m
    land_m = max(10.0, min(30.0 / 7.0 * length_m, 20.0 + 1.5 * length_m)) if land_m is None else max(land_m, 1.0)
    # A fence is a line on a chart, and usually drawn well off the land already.
    fence_m = min(land_m, max(5.0, length_m))
    return Margins.new(
        own_radius_m=hull.radius_m, land_m=land_m, fence_m=fence_m, moored_m=moored_m, doubt=1.0, heeds_fence=True
    )
