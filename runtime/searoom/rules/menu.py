"""The discrete helm orders that a proposer chooses among."""

import math
from typing import Annotated

import numpy as np

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, wrap
from searoom.picture.route import Legs
from searoom.records import Flags, Floats, Record

# Follow the route; keep the standing order; steer parallel to the leg; take all way off.
ROUTE, KEEP, RESUME, STOP, FIRST_ALTERATION = range(5)

# The rest are alterations from the bearing of the next waypoint, at the leg's speed and at half of it.
_TURNS_DEG = (0, 10, 20, 35, 50, 70, 90, 135, 179, -10, -20, -35, -50, -70, -90, -135)
TURNS_RAD = np.radians(_TURNS_DEG * 2)
SPEED_SHARES = np.repeat((1.0, 0.5), len(_TURNS_DEG))
OPTIONS = FIRST_ALTERATION + len(TURNS_RAD)

SAME_COURSE_RAD = math.radians(4.0)

BY_ROUTE, BY_POLICY, BY_CLASSICAL, BY_SHIELD = range(4)
AUTHORS = ("route", "policy", "classical", "shield")


class Standing(Record):
    """The order in force."""

    course_rad: float
    speed_mps: float
    on_route: bool
    since_s: float
    by: int
    lawful: bool
    safe: bool
    cause_mmsi: int


class Menu(Record):
    waypoint_rad: float
    full_speed_mps: float
    course_rad: Annotated[Floats, OPTIONS]
    speed_mps: Annotated[Floats, OPTIONS]
    room: Annotated[Floats, OPTIONS]
    lawful: Annotated[Flags, OPTIONS]
    permitted: Annotated[Flags, OPTIONS]


@kernel
def order_at(menu: Menu, option: int) -> Order:
    return Order(menu.course_rad[option], menu.speed_mps[option])


@kernel
def order_of(standing: Standing) -> Order:
    return Order(standing.course_rad, standing.speed_mps)


@kernel
def standing_option(standing: Standing) -> int:
    return ROUTE if standing.on_route else KEEP


@kernel
def repeats_standing(menu: Menu, option: int, standing: Standing) -> bool:
    """True of an option that is the standing order under another name."""
    if option in (ROUTE, KEEP):
        return option == KEEP and standing.on_route
    same_course = abs(wrap(menu.course_rad[option] - standing.course_rad)) < SAME_COURSE_RAD
    return same_course and menu.speed_mps[option] == standing.speed_mps and not standing.on_route


@kernel
def lay_out(menu: Menu, own: Own, hull: Hull, legs: Legs, standing: Standing) -> None:
    speed_mps = menu.full_speed_mps = legs.speed_mps if legs.speed_mps > 0.0 else hull.cruise_mps
    menu.waypoint_rad = math.atan2(legs.east_m[1] - own.east_m, legs.north_m[1] - own.north_m)
    leg_leads_there = abs(wrap(menu.waypoint_rad - legs.leg_rad)) < math.pi / 3.0
    course, speed = menu.course_rad, menu.speed_mps
    course[ROUTE], speed[ROUTE] = legs.course_rad, legs.speed_mps
    course[KEEP], speed[KEEP] = standing.course_rad, clamp(standing.speed_mps, 0.0, speed_mps)
    course[RESUME], speed[RESUME] = legs.leg_rad if leg_leads_there else menu.waypoint_rad, speed_mps
    course[STOP], speed[STOP] = standing.course_rad, 0.0
    for index in range(len(TURNS_RAD)):
        course[FIRST_ALTERATION + index] = menu.waypoint_rad + TURNS_RAD[index]
        speed[FIRST_ALTERATION + index] = speed_mps * SPEED_SHARES[index]
