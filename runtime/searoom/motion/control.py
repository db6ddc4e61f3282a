"""The control law: from an order over the ground to a rudder angle and a thrust."""

import math
from typing import NamedTuple

from searoom.kernel import kernel
from searoom.motion.hull import Hull, State, slew, steerage
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, rotate, wrap

STEERAGE_WAY = 0.25  # of cruise speed: the least at which the boat steers in a fair current
SPEED_GAIN = 1.0  # halves the hull's speed lag
MAX_CRAB_SINE = 0.95
QUIET_RUDDER = 0.1  # of full rudder


class Order(NamedTuple):
    """Over the ground. A speed of zero is no thrust: the boat drifts."""

    course_rad: float
    speed_mps: float


class Setpoint(NamedTuple):
    """Through the water."""

    heading_rad: float
    speed_mps: float


@kernel
def setpoint_for(hull: Hull, own: Own, order: Order) -> Setpoint:
    """The heading and water speed that make the order good. If both cannot be, the course is kept."""
    if order.speed_mps == 0.0:
        return Setpoint(order.course_rad, 0.0)
    fair_mps, cross_mps = rotate(own.current_north_mps, own.current_east_mps, -order.course_rad)
    least_mps = clamp(STEERAGE_WAY * hull.cruise_mps, 0.0, order.speed_mps)
    along_mps = clamp(order.speed_mps - fair_mps, least_mps, math.inf)
    speed_mps = hull.set_mps or clamp(norm(along_mps, cross_mps), 0.0, hull.top_mps * own.speed_gain)
    crab_rad = math.asin(clamp(cross_mps / speed_mps, -MAX_CRAB_SINE, MAX_CRAB_SINE))
    return Setpoint(order.course_rad - crab_rad, speed_mps)


@kernel
def rudder_for(hull: Hull, own: Own, state: State, setpoint: Setpoint) -> float:
    error_rad = wrap(setpoint.heading_rad - state.heading_rad)
    if abs(error_rad) > 3.0 and error_rad * state.yaw_rate_radps < 0.0:
        error_rad = -error_rad  # dead astern: finish the turn that has begun
    wanted_rad = hull.heading_gain * error_rad - hull.yaw_rate_gain_s * state.yaw_rate_radps
    wanted_rad -= own.yaw_bias_radps / hull.nomoto_k_per_s
    # Half of the correction for speed, since twin screws, unlike a rudder, gain nothing from it.
    wanted_rad /= math.sqrt(clamp(steerage(hull, state.water_speed_mps), 0.5, math.inf))
    return clamp(wanted_rad, -hull.max_rudder_rad, hull.max_rudder_rad)


@kernel
def ease(hull: Hull, rudder_rad: float, wanted_rad: float, dt_s: float) -> float:
    """Follow small changes slowly, since they are mostly noise, and large ones at the rudder's full rate."""
    change_rad = wanted_rad - rudder_rad
    lag_s = hull.response_s / 3.0 / (1.0 + (change_rad / (QUIET_RUDDER * hull.max_rudder_rad)) ** 2)
    return slew(hull, rudder_rad, rudder_rad + change_rad * dt_s / (dt_s + lag_s), dt_s)


@kernel
def thrust_for(hull: Hull, own: Own, state: State, setpoint: Setpoint) -> float:
    """Never astern, which would reverse the rudder's effect on many hulls."""
    if setpoint.speed_mps == 0.0:
        return 0.0
    wanted_mps = setpoint.speed_mps + SPEED_GAIN * (setpoint.speed_mps - state.water_speed_mps)
    return clamp(wanted_mps / (hull.top_mps * own.speed_gain), 0.0, 1.0)
