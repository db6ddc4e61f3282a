"""What every decision is made from."""

import math
from typing import NamedTuple

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull
from searoom.motion.waters import Waters
from searoom.picture.estimator import Own
from searoom.picture.globe import wrap
from searoom.picture.route import Legs
from searoom.picture.shore import Shore
from searoom.records import Record, Rows
from searoom.rules.contact import Contact
from searoom.rules.limits import Limits

BY_ROUTE, BY_POLICY, BY_CLASSICAL, BY_SHIELD = range(4)
AUTHORS = ("route", "policy", "classical", "shield")


class Standing(Record):
    """The order in force: the route, a lane beside it, or a fixed course."""

    course_rad: float
    speed_mps: float
    on_route: bool
    in_lane: bool
    lane_m: float  # to starboard of the route
    swing: float  # the side that the boat is still swinging back from, onto the lane; then 0
    since_s: float
    fresh: bool  # given since the contacts were last mustered
    by: int
    slowed: bool  # the route's own speed is down, for tight water or poor visibility
    lawful: bool
    safe: bool
    cause: int  # a track's serial; 0 for none, or the shore


class Situation(NamedTuple):
    own: Own
    hull: Hull
    limits: Limits
    legs: Legs
    standing: Standing
    contacts: Rows[Contact]  # the ships under way within reach
    waters: Waters
    shore: Shore


@kernel
def order_of(standing: Standing) -> Order:
    return Order(standing.course_rad, standing.speed_mps)


@kernel
def course_made_good(now: Situation, heading_rad: float, water_speed_mps: float) -> float:
    """With steerage way at least, since the bow is where a stopped boat will go."""
    speed_mps = water_speed_mps + now.hull.cruise_mps / 4.0
    north_mps = speed_mps * math.cos(heading_rad) + now.own.current_north_mps
    return math.atan2(speed_mps * math.sin(heading_rad) + now.own.current_east_mps, north_mps)


@kernel
def off_leg_rad(now: Situation) -> float:
    return wrap(course_made_good(now, now.own.heading_rad, now.own.water_speed_mps) - now.legs.leg_rad)
