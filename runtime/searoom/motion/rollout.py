"""Paths made by sailing the hull model under the boat's own control law."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order, Setpoint, rudder_for, setpoint_for, thrust_for
from searoom.motion.hull import Hull, State, advance
from searoom.motion.path import MAX_POINTS, Path, end_of, extend, run_on
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, wrap

STEPS_PER_RESPONSE = 6.0
SETTLED_RAD = 0.02
SETTLED_SPEED = 0.03  # of cruise speed
MAX_STEPS = 2000
STEPS_PER_POINT = 3


@kernel
def follow(hull: Hull, own: Own, state: State, setpoint: Setpoint, rudder_share: float, dt_s: float) -> State:
    most_rad = rudder_share * hull.max_rudder_rad
    rudder_rad, thrust = rudder_for(hull, own, state, setpoint), thrust_for(hull, own, state, setpoint)
    return advance(hull, own, state, clamp(rudder_rad, -most_rad, most_rad), thrust, dt_s)


@kernel
def roll_out(
    path: Path, hull: Hull, own: Own, state: State, order: Order, until_s: float, rudder_share: float
) -> State:
    """Extend `path`, whose end is at `state`, by following an order with a share of the rudder's travel.

    Returns the last state sailed.
    """
    setpoint = setpoint_for(hull, own, order)
    time_s, stride = end_of(path)[0], STEPS_PER_POINT
    for step in range(1, MAX_STEPS):
        dt_s = hull.response_s / STEPS_PER_RESPONSE
        dt_s = dt_s if time_s + dt_s < until_s else until_s - time_s
        state = follow(hull, own, state, setpoint, rudder_share, dt_s)
        time_s += dt_s
        if time_s >= until_s - 1e-9:
            break
        coming_rad = wrap(setpoint.heading_rad - state.heading_rad)
        on_heading = abs(coming_rad) + abs(state.yaw_rate_radps) * hull.response_s < SETTLED_RAD
        at_speed = abs(setpoint.speed_mps - state.water_speed_mps) < SETTLED_SPEED * hull.cruise_mps
        if at_speed and (on_heading or setpoint.speed_mps == 0.0):
            break
        if step % stride == 0 and path.count < MAX_POINTS - 3:
            extend(path, time_s, state.north_m, state.east_m)
            if path.count % (MAX_POINTS // 4) == 0:
                stride *= 2  # a slow manoeuvre bends slowly
    extend(path, time_s, state.north_m, state.east_m)
    north_mps = setpoint.speed_mps * math.cos(setpoint.heading_rad) + own.current_north_mps
    east_mps = setpoint.speed_mps * math.sin(setpoint.heading_rad) + own.current_east_mps
    run_on(path, north_mps, east_mps, until_s)
    left_s = until_s - time_s
    return State(
        state.north_m + north_mps * left_s,
        state.east_m + east_mps * left_s,
        state.heading_rad,
        state.yaw_rate_radps,
        state.water_speed_mps,
        state.rudder_rad,
    )
