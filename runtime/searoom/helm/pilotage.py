"""How the route lies against the shore just ahead, and the safe speed for that (Rule 6)."""

import math

from searoom.helm.search import PASSABLE_ROOM
from searoom.kernel import kernel
from searoom.motion.waters import charted
from searoom.picture.globe import clamp, rotate
from searoom.picture.shore import between, distance_m, shore_room
from searoom.rules.situation import Situation

OBSTRUCTED_SHARE = 0.75  # of the room that a leg was planned with
CONFINED_WITHIN = 3.0  # passing distances
SLOWEST = 0.5  # of cruise speed, in the tightest water


@kernel
def survey_waters(now: Situation) -> bool:
    """Fill in `waters`. True if the way ahead has lost the room that it was planned with."""
    waters, shore, legs, look_m = now.waters, now.shore, now.legs, now.limits.look_m
    waters.open = len(shore.tree) == 0 and len(shore.berths) == 0
    a = charted(waters, now.own.north_m, now.own.east_m)
    sea_room = 2.0 + CONFINED_WITHIN * now.limits.passing_m / shore.margins.land_m
    room = shore_room(shore, a, a, sea_room, -math.inf)
    waters.room_here, waters.confined = clamp(room, -math.inf, 2.0), room < sea_room
    waters.route_room = waters.tightness = 1.0
    if waters.open or legs.speed_mps == 0.0:
        return False
    obstructed, gone_m = False, 0.0
    for index in range(legs.count):
        planned = clamp(legs.planned_room[index if index else 1], 0.0, 1.0)
        b = charted(waters, legs.north_m[index], legs.east_m[index])
        b = b if index else charted(waters, legs.aim_north_m, legs.aim_east_m)
        length_m = distance_m(a, b) + 1e-9
        room = shore_room(shore, a, between(a, b, clamp((look_m - gone_m) / length_m, 0.0, 1.0)), 1.0, -math.inf)
        leads_out = room >= waters.room_here - 0.005
        obstructed = obstructed or (room < OBSTRUCTED_SHARE * planned and not leads_out)
        if gone_m < look_m / 2.0:
            if gone_m + length_m > look_m / 2.0:
                room = shore_room(shore, a, between(a, b, (look_m / 2.0 - gone_m) / length_m), 1.0, -math.inf)
            waters.route_room = clamp(room, -math.inf, waters.route_room)
            waters.tightness = clamp(planned, PASSABLE_ROOM, waters.tightness)
        a, gone_m = b, gone_m + length_m
        if gone_m >= look_m:
            break
    if now.standing.on_route and waters.route_room >= PASSABLE_ROOM:
        waters.tightness = clamp(waters.route_room, 0.0, waters.tightness)
    return obstructed


@kernel
def planned_speed_mps(now: Situation) -> float:
    hull = now.hull
    if hull.set_mps:
        fair_mps, _ = rotate(now.own.current_north_mps, now.own.current_east_mps, -now.legs.leg_rad)
        return clamp(hull.set_mps + fair_mps, hull.set_mps / 4.0, math.inf)
    return clamp(now.legs.planned_mps, 0.0, hull.top_mps) if now.legs.planned_mps > 0.0 else hull.cruise_mps


@kernel
def safe_speed_mps(now: Situation) -> float:
    speed_mps = planned_speed_mps(now)
    if now.hull.set_mps:
        return speed_mps
    if now.waters.tightness < OBSTRUCTED_SHARE:
        speed_mps = clamp(
            speed_mps, 0.0, now.hull.cruise_mps * clamp(now.waters.tightness / OBSTRUCTED_SHARE, SLOWEST, 1.0)
        )
    return clamp(speed_mps, 0.0, now.limits.restricted_mps) if now.limits.restricted else speed_mps
