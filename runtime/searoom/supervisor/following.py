"""Whether the heading follows the order. It may not: a jammed or reversed rudder, or an autopilot awaiting a button."""

import math

from searoom.kernel import kernel
from searoom.motion.hull import Hull, steady_yaw_radps
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, wrap
from searoom.records import Record

ASKING_RAD = math.radians(20.0)
OWED_RAD = math.radians(60.0)  # the turn that the hull's model makes before the boat is judged
LEAST_SHARE = 0.15  # of that turn, or of its rate


class Following(Record):
    side: float  # to which a turn is being asked for, or 0
    heading_rad: float
    model_radps: float
    owed_rad: float
    made_rad: float


@kernel
def is_ignored(following: Following, hull: Hull, own: Own, wanted_rad: float, dt_s: float) -> bool:
    error_rad = wrap(wanted_rad - own.heading_rad)
    side = math.copysign(1.0, error_rad) if abs(error_rad) > ASKING_RAD else 0.0
    if side != following.side:
        following.side, following.model_radps = side, own.yaw_rate_radps
        following.owed_rad = following.made_rad = 0.0
    else:
        rudder_rad = clamp(hull.heading_gain * error_rad, -hull.max_rudder_rad, hull.max_rudder_rad)
        steady_radps = steady_yaw_radps(hull, rudder_rad, clamp(own.water_speed_mps, 0.0, hull.cruise_mps))
        lag_s = hull.nomoto_t_s + hull.max_rudder_rad / hull.rudder_rate_radps
        following.model_radps += (steady_radps - following.model_radps) * dt_s / (dt_s + lag_s)
        following.owed_rad += side * following.model_radps * dt_s
        following.made_rad += side * wrap(own.heading_rad - following.heading_rad)
    following.heading_rad = own.heading_rad
    if following.owed_rad < OWED_RAD:
        return False
    is_coming_round = side * own.yaw_rate_radps > LEAST_SHARE * abs(following.model_radps)
    ignored = following.made_rad < LEAST_SHARE * OWED_RAD and not is_coming_round
    following.owed_rad = following.made_rad = 0.0
    return ignored
