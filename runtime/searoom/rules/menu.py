"""The discrete helm orders that a proposer chooses among, and the path that each leads to."""

import math
from typing import Annotated

import numpy as np

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.motion.path import Path, copy_until, run_on
from searoom.motion.sketch import run_in_lane, sketch_manoeuvre, sketch_route
from searoom.motion.waters import can_get_away, owed_room, room_on_path, stop_short
from searoom.picture.globe import clamp, norm, wrap
from searoom.picture.route import on_last_leg
from searoom.records import Flags, Floats, Grades, Record
from searoom.rules.situation import Situation, Standing

# Follow the route; keep the standing order; run parallel to the route, at its speed or half; take all way off.
ROUTE, KEEP, LANE, SLOW_LANE, STOP, FIRST_ALTERATION = range(6)

# The rest are alterations from the bearing of the next mark, at the leg's speed and at half of it.
_TURNS_DEG = (0, 10, 20, 35, 50, 70, 90, 135, 179, -10, -20, -35, -50, -70, -90, -135)
TURNS_RAD = np.radians(_TURNS_DEG * 2)
SPEED_SHARES = np.repeat((1.0, 0.5), len(_TURNS_DEG))
OPTIONS = FIRST_ALTERATION + len(TURNS_RAD)

SAME_COURSE_RAD = math.radians(4.0)
# Shares of the room that the route has: for a straight run, and for a turn or a lane already taken.
RUN_SHARE, TURN_SHARE = 1.0, 0.7
IMPASSABLE_ROOM = 0.1


class Menu(Record):
    waypoint_rad: float
    full_speed_mps: float
    course_rad: Annotated[Floats, OPTIONS]
    speed_mps: Annotated[Floats, OPTIONS]
    hold_s: Annotated[Floats, OPTIONS]  # until it is exchanged for a lane; infinite if it is not
    ending_mps: Annotated[Floats, OPTIONS]  # the speed in that lane
    room: Annotated[Floats, OPTIONS]
    least_room_s: Annotated[Floats, OPTIONS]  # when the room is least
    afloat: Annotated[Flags, OPTIONS]  # the shore leaves room for it
    conduct: Annotated[Grades, OPTIONS]
    bold: Annotated[Flags, OPTIONS]
    rank: Annotated[Grades, OPTIONS]
    permitted: Annotated[Flags, OPTIONS]
    choices: int  # how many are permitted
    best_rank: int  # when all were last judged
    judged_at_s: float
    # Of those permitted, if there is a choice: the time to the last mark in sight by way of each, when it turns for
    # home, and how far the way home is then still blocked.
    detour_s: Annotated[Floats, OPTIONS]
    homeward_s: Annotated[Floats, OPTIONS]
    blocked: Annotated[Floats, OPTIONS]
    # The same for a boat that turns for home sooner, and steps aside for whoever is then in the way.
    shortcut_s: Annotated[Floats, OPTIONS]
    aside_s: Annotated[Floats, OPTIONS]
    # Once the policy has been asked: how far the turn goes inside the land's margin, and how near land then lies ahead.
    inside_margin: Annotated[Floats, OPTIONS]
    land_ahead: Annotated[Floats, OPTIONS]
    cost_s: Annotated[Floats, OPTIONS]  # by the classical planner, once it has been asked


@kernel
def order_at(menu: Menu, option: int) -> Order:
    return Order(menu.course_rad[option], menu.speed_mps[option])


@kernel
def standing_option(standing: Standing) -> int:
    return ROUTE if standing.on_route else KEEP


@kernel
def is_lane(option: int, standing: Standing) -> bool:
    return option == LANE or option == SLOW_LANE or (option == KEEP and standing.in_lane)


@kernel
def repeats_standing(menu: Menu, option: int, standing: Standing) -> bool:
    """True of an option that is the standing order under another name."""
    if option <= KEEP:
        return option == KEEP and standing.on_route
    same_speed = abs(menu.speed_mps[option] - standing.speed_mps) < 0.1 * menu.full_speed_mps
    same_course = abs(wrap(menu.course_rad[option] - standing.course_rad)) < SAME_COURSE_RAD
    same_way = standing.in_lane if is_lane(option, standing) else same_course and not standing.in_lane
    return same_speed and same_way and not standing.on_route


@kernel
def lay_out(menu: Menu, now: Situation) -> None:
    legs, own, standing = now.legs, now.own, now.standing
    usual_mps = now.limits.restricted_mps if now.limits.restricted else now.hull.cruise_mps
    speed_mps = menu.full_speed_mps = legs.speed_mps if legs.speed_mps > 0.0 else usual_mps
    # A mark close at hand swings about, so then the leg's own direction serves.
    far = legs.to_go_m > now.limits.look_m or on_last_leg(legs)
    menu.waypoint_rad = math.atan2(legs.east_m[1] - own.east_m, legs.north_m[1] - own.north_m) if far else legs.leg_rad
    course, speed = menu.course_rad, menu.speed_mps
    course[ROUTE], speed[ROUTE] = legs.course_rad, legs.speed_mps
    course[KEEP], speed[KEEP] = standing.course_rad, clamp(standing.speed_mps, 0.0, speed_mps)
    course[LANE], speed[LANE] = legs.leg_rad, speed_mps
    course[SLOW_LANE], speed[SLOW_LANE] = legs.leg_rad, speed_mps / 2.0
    course[STOP], speed[STOP] = own.heading_rad, 0.0
    for index in range(len(TURNS_RAD)):
        course[FIRST_ALTERATION + index] = menu.waypoint_rad + TURNS_RAD[index]
        speed[FIRST_ALTERATION + index] = speed_mps * SPEED_SHARES[index]
    for option in range(OPTIONS if now.limits.keeps_way else 0):
        speed[option] = speed_mps


@kernel
def _take_lane(path: Path, first: int, speed_mps: float, now: Situation) -> bool:
    """Go on parallel to the route. False if the shore, from segment `first` on, or the route's end is in the way."""
    owed = owed_room(now.waters, TURN_SHARE)
    leads_past_the_end = run_in_lane(path, now.legs, speed_mps, now.limits.reach_s)
    room = room_on_path(now.waters, now.shore, path, first, path.count - 1, now.limits.look_m / 2.0, owed)
    return room >= owed and not leads_past_the_end


@kernel
def sketch_ending(path: Path, held: Path, hold_s: float, speed_mps: float, now: Situation) -> bool:
    """Keep to `held` for so long, and then take a lane at this speed, or stop."""
    copy_until(path, held, hold_s)
    if speed_mps > 0.0:
        return _take_lane(path, path.count - 1, speed_mps, now)
    run_on(path, now.own.current_north_mps, now.own.current_east_mps, now.limits.reach_s)
    return stop_short(now.waters, now.shore, path, owed_room(now.waters, RUN_SHARE), 0.0) == math.inf


@kernel
def sketch_course(path: Path, order: Order, in_lane: bool, now: Situation) -> bool:
    """Where an order leads. False if the shore leaves no room for it.

    A course that meets the shore is held for as long as it can be, and then runs parallel to the route. That is
    how a boat keeps to the starboard side of a channel.
    """
    waters, shore, hull, legs, limits = now.waters, now.shore, now.hull, now.legs, now.limits
    north_mps, east_mps = sketch_manoeuvre(path, hull, now.own, order)
    speed_mps, owed = norm(north_mps, east_mps) + 1e-3, owed_room(waters, TURN_SHARE)
    if in_lane:
        return _take_lane(path, 0, speed_mps, now)
    run_on(path, north_mps, east_mps, limits.reach_s)
    if room_on_path(waters, shore, path, 0, path.count - 2, math.inf, owed) < owed:
        return False
    if order.speed_mps == 0.0 and not can_get_away(
        waters, shore, path, setpoint_for(hull, now.own, order), now.own, hull, 2.0 * limits.turn_s, owed
    ):
        return False
    turn_rad = abs(wrap(order.course_rad - legs.leg_rad))
    slowness = clamp(hull.cruise_mps / speed_mps, 1.0, 2.0)  # a turn takes the same room at any speed
    turning_s = limits.turn_s * (
        2.0 if order.speed_mps == 0.0 else slowness * clamp(turn_rad / (math.pi / 2.0), 0.5, 1.0)
    )
    lasts_s = stop_short(waters, shore, path, owed_room(waters, RUN_SHARE), turning_s)
    if lasts_s < math.inf:
        if turn_rad <= math.pi / 2.0 and order.speed_mps > 0.0:
            run_in_lane(path, legs, speed_mps, limits.reach_s)
        run_on(path, 0.0, 0.0, limits.reach_s)
    return lasts_s > 0.0


@kernel
def sketch_option(path: Path, menu: Menu, option: int, now: Situation) -> bool:
    if option != ROUTE:
        return sketch_course(path, order_at(menu, option), is_lane(option, now.standing), now)
    sketch_route(path, now.hull, now.own, now.legs, now.limits.reach_s)
    owed = owed_room(now.waters, TURN_SHARE)
    return now.waters.route_room >= (clamp(owed, -math.inf, IMPASSABLE_ROOM) if now.standing.on_route else owed)
