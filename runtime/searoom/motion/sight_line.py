"""The line-of-sight law that follows a leg, and the path that it gives along the route."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.motion.hull import Hull, State
from searoom.motion.path import MAX_POINTS, Path, end_of, extend
from searoom.motion.rollout import STEPS_PER_RESPONSE, follow
from searoom.motion.sketch import REJOIN_SLOPE
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.picture.route import Legs

POINTS = MAX_POINTS // 2


@kernel
def closing_rad(legs: Legs, off_m: float) -> float:
    """The alteration from the leg that closes it, from so far to starboard."""
    return -math.atan2(off_m, norm(legs.lookahead_m, REJOIN_SLOPE * off_m))


@kernel
def _leg_to(legs: Legs, mark: int) -> tuple[float, float]:
    north_m, east_m = legs.north_m[mark] - legs.north_m[mark - 1], legs.east_m[mark] - legs.east_m[mark - 1]
    return math.atan2(east_m, north_m), norm(north_m, east_m)


@kernel
def wheel_over_m(legs: Legs, hull: Hull, mark: int, off_m: float) -> float:
    """How far short of a mark the turn onto the next leg begins: sooner for a boat on the inside of it."""
    leg_rad, leg_m = _leg_to(legs, mark)
    turn_rad = clamp(wrap(_leg_to(legs, mark + 1)[0] - leg_rad), -math.pi / 2.0, math.pi / 2.0)
    lag_m = legs.speed_mps * hull.response_s * clamp(abs(turn_rad), 0.0, 0.5)
    lead_m = clamp(hull.turn_radius_m * abs(math.tan(turn_rad / 2.0)) + lag_m, 0.0, leg_m)
    return clamp(lead_m + off_m * math.tan(turn_rad / 2.0), 0.0, math.inf)


@kernel
def roll_along(path: Path, hull: Hull, own: Own, state: State, legs: Legs, run_m: float, rudder_share: float) -> int:
    """Extend `path`, whose end is at `state`, by following the route for about so far.

    Returns the next mark, which is beyond those in sight if they run out first.
    """
    dt_s, time_s, mark = hull.response_s / STEPS_PER_RESPONSE, end_of(path)[0], 1
    stride = math.ceil(run_m / legs.speed_mps / dt_s / POINTS)
    for step in range(1, stride * POINTS + 1):
        leg_rad, _ = _leg_to(legs, mark)
        to_go_m, to_starboard_m = rotate(legs.north_m[mark] - state.north_m, legs.east_m[mark] - state.east_m, -leg_rad)
        if mark < legs.count - 1 and to_go_m <= wheel_over_m(legs, hull, mark, -to_starboard_m):
            mark += 1
        elif to_go_m <= 0.0:
            mark += 1
            break
        order = Order(leg_rad + closing_rad(legs, -to_starboard_m), legs.speed_mps)
        state = follow(hull, own, state, setpoint_for(hull, own, order), rudder_share, dt_s)
        time_s += dt_s
        if step % stride == 0:
            extend(path, time_s, state.north_m, state.east_m)
    extend(path, time_s, state.north_m, state.east_m)
    return mark
