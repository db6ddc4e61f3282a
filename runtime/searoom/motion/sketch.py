"""Quick paths for comparing many orders: a pause, the chord of the turn, and a straight line.

The shield does not rely on these. It rolls the hull out.
"""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.motion.hull import Hull, steerage
from searoom.motion.path import Path, begin, course_on, end_of, extend, run_on
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.picture.route import Legs, on_last_leg

REJOIN_SLOPE = 1.6  # from far off, close the leg at about 30 degrees
FULL_RUDDER_TURN_RAD = 0.5  # a smaller alteration is over before the rudder has come across


@kernel
def sketch_manoeuvre(path: Path, hull: Hull, own: Own, order: Order) -> tuple[float, float]:
    """The path until the boat has settled on the order. Returns its velocity from then on."""
    setpoint = setpoint_for(hull, own, order)
    drift_north, drift_east, speed_mps = own.current_north_mps, own.current_east_mps, own.water_speed_mps
    from_rad = own.heading_rad + own.yaw_rate_radps * hull.nomoto_t_s
    turn_rad = wrap(setpoint.heading_rad - from_rad)
    pause_s = hull.nomoto_t_s + hull.max_rudder_rad / hull.rudder_rate_radps / 2.0
    pause_s *= clamp(abs(turn_rad) / FULL_RUDDER_TURN_RAD, 0.01, 1.0)
    begin(path, own.north_m, own.east_m)
    run_on(
        path,
        speed_mps * math.cos(from_rad) + drift_north,
        speed_mps * math.sin(from_rad) + drift_east,
        pause_s,
    )

    mean_mps = (speed_mps + setpoint.speed_mps) / 2.0
    turn_s = abs(turn_rad) / (0.8 * hull.full_yaw_radps * clamp(steerage(hull, mean_mps), 0.2, 1.0))
    surge_s = hull.surge_t_s * clamp(abs(setpoint.speed_mps - speed_mps) / (mean_mps + 0.01), 0.0, 2.0)
    chord_mps = mean_mps * (math.sin(turn_rad / 2.0) / (turn_rad / 2.0) if turn_rad != 0.0 else 1.0)
    chord_rad = from_rad + turn_rad / 2.0
    north_mps, east_mps = chord_mps * math.cos(chord_rad), chord_mps * math.sin(chord_rad)
    run_on(path, north_mps + drift_north, east_mps + drift_east, pause_s + clamp(turn_s, surge_s, math.inf))
    return (
        setpoint.speed_mps * math.cos(setpoint.heading_rad) + drift_north,
        setpoint.speed_mps * math.sin(setpoint.heading_rad) + drift_east,
    )


@kernel
def run_to(path: Path, north_m: float, east_m: float, speed_mps: float) -> None:
    time_s, from_north_m, from_east_m = end_of(path)
    extend(path, time_s + norm(north_m - from_north_m, east_m - from_east_m) / speed_mps, north_m, east_m)


@kernel
def sketch_route(path: Path, hull: Hull, own: Own, legs: Legs, until_s: float) -> None:
    """Back to the leg, and on through the marks in sight."""
    north_mps, east_mps = sketch_manoeuvre(path, hull, own, Order(legs.course_rad, legs.speed_mps))
    speed_mps = norm(north_mps, east_mps)
    if legs.speed_mps == 0.0 or speed_mps == 0.0:
        run_on(path, north_mps, east_mps, until_s)
        return
    _, north_m, east_m = end_of(path)
    if (legs.aim_north_m - north_m) * north_mps + (legs.aim_east_m - east_m) * east_mps > 0.0:
        run_to(path, legs.aim_north_m, legs.aim_east_m, speed_mps)
    for index in range(1, legs.count):
        run_to(path, legs.north_m[index], legs.east_m[index], speed_mps)


@kernel
def _leg_rad(legs: Legs, index: int) -> float:
    return math.atan2(legs.east_m[index] - legs.east_m[index - 1], legs.north_m[index] - legs.north_m[index - 1])


@kernel
def _abreast(legs: Legs, north_m: float, east_m: float) -> tuple[int, float, float]:
    """The mark that ends the leg beside a point, the distance left to it, and the distance to starboard of the leg."""
    index, to_go_m, to_port_m = 0, -1.0, 0.0
    while index < legs.count - 1 and to_go_m < 0.0:
        index += 1
        to_go_m, to_port_m = rotate(legs.north_m[index] - north_m, legs.east_m[index] - east_m, -_leg_rad(legs, index))
    return index, to_go_m, -to_port_m


@kernel
def run_in_lane(path: Path, legs: Legs, speed_mps: float, until_s: float) -> bool:
    """From the end of a path, parallel to the route at whatever distance from it that is.

    True if that only leads past the end of the route.
    """
    _, north_m, east_m = end_of(path)
    first, to_go_m, lane_m = _abreast(legs, north_m, east_m)
    leg_rad = _leg_rad(legs, first)
    for index in range(first, legs.count - 1):
        next_rad = _leg_rad(legs, index + 1)
        mitre_m = -lane_m * clamp(math.tan(wrap(next_rad - leg_rad) / 2.0), -1.0, 1.0)
        if index > first or to_go_m + mitre_m > 0.0:
            north_m, east_m = rotate(mitre_m, lane_m, leg_rad)
            run_to(path, legs.north_m[index] + north_m, legs.east_m[index] + east_m, speed_mps)
        leg_rad = next_rad
    run_on(path, speed_mps * math.cos(leg_rad), speed_mps * math.sin(leg_rad), until_s)
    return on_last_leg(legs) and to_go_m < abs(lane_m) / 2.0


@kernel
def run_home(path: Path, legs: Legs, speed_mps: float, turn_radius_m: float) -> int:
    """From the end of a path back to the route, as guidance would go, and along it.

    Returns the first new segment, which is the distance that the boat runs on while it turns.
    """
    segment = path.count - 1
    _, north_m, east_m = end_of(path)
    first, to_go_m, off_m = _abreast(legs, north_m, east_m)
    short_m = clamp(to_go_m - norm(legs.lookahead_m, REJOIN_SLOPE * off_m), 0.0, math.inf)
    aim_north_m, aim_east_m = rotate(-short_m, 0.0, _leg_rad(legs, first))
    aim_north_m, aim_east_m = legs.north_m[first] + aim_north_m, legs.east_m[first] + aim_east_m
    from_rad = course_on(path, segment - 1)
    turn_rad = abs(wrap(math.atan2(aim_east_m - east_m, aim_north_m - north_m) - from_rad))
    on_north_m, on_east_m = rotate(turn_radius_m * clamp(turn_rad / 2.0, 0.01, math.inf), 0.0, from_rad)
    run_to(path, north_m + on_north_m, east_m + on_east_m, speed_mps)
    if short_m > 0.0:
        run_to(path, aim_north_m, aim_east_m, speed_mps)
    for index in range(first, legs.count):
        run_to(path, legs.north_m[index], legs.east_m[index], speed_mps)
    return segment
