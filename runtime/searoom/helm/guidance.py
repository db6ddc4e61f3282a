"""Integral line-of-sight guidance (Børhaug, Pavlov and Pettersen, 2008)."""

import math

from searoom.kernel import kernel
from searoom.motion.hull import Hull
from searoom.motion.sight_line import closing_rad, wheel_over_m
from searoom.motion.sketch import REJOIN_SLOPE
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, rotate
from searoom.picture.route import Legs, on_last_leg
from searoom.rules.limits import Limits

ARRIVAL_M = 25.0  # or two lengths, if that is more
ARRIVAL_SHARE = 0.75  # stop well inside that circle, since the position has an error
LOOKAHEAD_RESPONSES = 2.5
LOOKAHEAD_PER_NOISE = 12.0  # so that a fix's noise moves the course by a few degrees at most
INTEGRAL_GAIN = 0.1


@kernel
def arrival_m(hull: Hull) -> float:
    return clamp(2.0 * hull.length_m, ARRIVAL_M, math.inf)


@kernel
def _is_inside_the_turn(legs: Legs, own: Own, hull: Hull) -> bool:
    ahead_m, abeam_m = rotate(legs.north_m[1] - own.north_m, legs.east_m[1] - own.east_m, -own.heading_rad)
    return norm(ahead_m, abs(abeam_m) - hull.turn_radius_m) < hull.turn_radius_m - ARRIVAL_SHARE * arrival_m(hull)


@kernel
def guide(legs: Legs, own: Own, hull: Hull, limits: Limits, following: bool, dt_s: float) -> bool:
    """Set the course that follows the present leg. True once its mark is passed, unless it is the last."""
    leg_north_m, leg_east_m = legs.north_m[1] - legs.north_m[0], legs.east_m[1] - legs.east_m[0]
    legs.leg_rad = math.atan2(leg_east_m, leg_north_m)
    to_go_m, to_starboard_m = rotate(legs.north_m[1] - own.north_m, legs.east_m[1] - own.east_m, -legs.leg_rad)
    legs.to_go_m, off_m = to_go_m, -to_starboard_m
    legs.cross_track_m = off_m

    ground_mps = clamp(norm(own.mean_north_mps, own.mean_east_mps), legs.speed_mps, math.inf)
    lookahead_m = norm(LOOKAHEAD_RESPONSES * hull.response_s * ground_mps, LOOKAHEAD_PER_NOISE * own.fix_noise_m)
    legs.lookahead_m = lookahead_m
    if following and abs(off_m) < lookahead_m / 10.0:
        # Only near the line, so that a detour or a corner winds nothing up.
        legs.integral_m += INTEGRAL_GAIN * off_m * legs.speed_mps / lookahead_m * dt_s
        legs.integral_m = clamp(legs.integral_m, -lookahead_m / 10.0, lookahead_m / 10.0)

    last = on_last_leg(legs)
    missed = abs(off_m) > (arrival_m(hull) / 2.0 if last else 3.0 * limits.passing_m + hull.turn_radius_m)
    missed = missed and (last or legs.skippers or to_go_m > 0.0)  # there is no going back for a mere corner
    short_m = to_go_m - norm(lookahead_m, REJOIN_SLOPE * off_m)
    short_m = clamp(short_m, 0.0 if last or missed else -math.inf, math.inf)
    aim_north_m, aim_east_m = rotate(-short_m, -legs.integral_m if short_m != 0.0 else 0.0, legs.leg_rad)
    legs.aim_north_m, legs.aim_east_m = legs.north_m[1] + aim_north_m, legs.east_m[1] + aim_east_m
    legs.course_rad = math.atan2(legs.aim_east_m - own.east_m, legs.aim_north_m - own.north_m)
    if short_m == 0.0 and _is_inside_the_turn(legs, own, hull):
        legs.course_rad = own.heading_rad  # or it would circle the mark for ever
    if short_m < 0.0:  # steer for a point beyond the mark, but expect to turn at the mark
        legs.aim_north_m, legs.aim_east_m = legs.north_m[1], legs.east_m[1]

    if last and not legs.waiting and norm(to_go_m, off_m) < ARRIVAL_SHARE * arrival_m(hull):
        legs.arrived = True
    if legs.arrived or legs.waiting:
        legs.course_rad, legs.speed_mps = own.heading_rad, legs.speed_mps if limits.keeps_way else 0.0
    passing = not (last or missed or legs.waiting)
    return passing and to_go_m <= wheel_over_m(legs, hull, 1, off_m)


@kernel
def lane_course_rad(legs: Legs, lane_m: float) -> float:
    """The course that follows a line parallel to the leg, so far to starboard of it."""
    return legs.leg_rad + closing_rad(legs, legs.cross_track_m - lane_m)


@kernel
def carry_on(legs: Legs, own: Own, hull: Hull, limits: Limits) -> None:
    """With no route, the leg is whatever the boat is doing now."""
    speed_mps = norm(own.mean_north_mps, own.mean_east_mps)
    making_way = speed_mps > 0.1 * hull.cruise_mps
    legs.speed_mps = speed_mps if making_way else 0.0
    course_rad = math.atan2(own.mean_east_mps, own.mean_north_mps) if making_way else own.heading_rad
    legs.leg_rad = legs.course_rad = course_rad
    legs.to_go_m = legs.lookahead_m = (speed_mps + hull.cruise_mps) * limits.reach_s
    north_m, east_m = rotate(legs.to_go_m, 0.0, course_rad)
    legs.count, legs.north_m[0], legs.east_m[0], legs.planned_room[1] = 2, own.north_m, own.east_m, 1.0
    legs.north_m[1] = legs.aim_north_m = own.north_m + north_m
    legs.east_m[1] = legs.aim_east_m = own.east_m + east_m
