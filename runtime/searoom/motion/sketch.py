"""Quick paths for comparing many orders: a pause, the chord of the turn, and a straight line.

The shield does not rely on these. It rolls the hull out.
"""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.motion.hull import Hull, steerage
from searoom.motion.path import Path, begin, end_of, extend, run_on
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, wrap
from searoom.picture.route import Legs, on_last_leg
from searoom.records import Floats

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
def _direction(north_m: Floats, east_m: Floats, to: int) -> complex:
    """Of the line that ends at a point, as north + 1j * east. Products of these are much quicker than sines."""
    north, east = north_m[to] - north_m[to - 1], east_m[to] - east_m[to - 1]
    length_m = norm(north, east)
    return complex(north / length_m, east / length_m) if length_m > 0.0 else complex(1.0, 0.0)


@kernel
def _abreast(legs: Legs, north_m: float, east_m: float) -> tuple[int, complex, float, float]:
    """The mark that ends the leg beside a point, its direction, the distance left, and the distance to starboard."""
    index, along, to_mark = 0, complex(1.0, 0.0), complex(-1.0, 0.0)
    while index < legs.count - 1 and to_mark.real < 0.0:
        index += 1
        along = _direction(legs.north_m, legs.east_m, index)
        to_mark = complex(legs.north_m[index] - north_m, legs.east_m[index] - east_m) * along.conjugate()
    return index, along, to_mark.real, -to_mark.imag


@kernel
def run_in_lane(path: Path, legs: Legs, speed_mps: float, until_s: float) -> bool:
    """From the end of a path, parallel to the route at whatever distance from it that is.

    True if that only leads past the end of the route.
    """
    _, north_m, east_m = end_of(path)
    first, along, to_go_m, lane_m = _abreast(legs, north_m, east_m)
    for index in range(first, legs.count - 1):
        onward = _direction(legs.north_m, legs.east_m, index + 1)
        turn = onward * along.conjugate()
        mitre_m = -lane_m * (turn.imag / (1.0 + turn.real) if turn.real > 0.0 else math.copysign(1.0, turn.imag))
        if index > first or to_go_m + mitre_m > 0.0:
            corner = complex(mitre_m, lane_m) * along
            run_to(path, legs.north_m[index] + corner.real, legs.east_m[index] + corner.imag, speed_mps)
        along = onward
    run_on(path, speed_mps * along.real, speed_mps * along.imag, until_s)
    return on_last_leg(legs) and to_go_m < abs(lane_m) / 2.0


@kernel
def run_home(path: Path, legs: Legs, speed_mps: float, turn_radius_m: float) -> int:
    """From the end of a path back to the route, as guidance would go, and along it.

    Returns the first new segment, which is the distance that the boat runs on while it turns.
    """
    segment = path.count - 1
    _, north_m, east_m = end_of(path)
    first, along, to_go_m, off_m = _abreast(legs, north_m, east_m)
    short_m = clamp(to_go_m - norm(legs.lookahead_m, REJOIN_SLOPE * off_m), 0.0, math.inf)
    aim = complex(legs.north_m[first], legs.east_m[first]) - short_m * along
    sailing = _direction(path.north_m, path.east_m, segment)
    turn = (aim - complex(north_m, east_m)) * sailing.conjugate()
    on_m = turn_radius_m * clamp(abs(math.atan2(turn.imag, turn.real)) / 2.0, 0.01, math.inf)
    run_to(path, north_m + on_m * sailing.real, east_m + on_m * sailing.imag, speed_mps)
    if short_m > 0.0:
        run_to(path, aim.real, aim.imag, speed_mps)
    for index in range(first, legs.count):
        run_to(path, legs.north_m[index], legs.east_m[index], speed_mps)
    return segment
