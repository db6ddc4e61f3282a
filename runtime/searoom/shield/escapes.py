"""Whether an order leaves a way out."""

import math

import numpy as np

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.motion.hull import SURE_RUDDER, state_of
from searoom.motion.path import Path, approach, begin, run_on
from searoom.motion.rollout import roll_out
from searoom.motion.sight_line import roll_along
from searoom.motion.sketch import run_to
from searoom.motion.waters import can_get_away, owed_room, room_on_path, stop_short
from searoom.picture.globe import rotate
from searoom.picture.route import on_last_leg
from searoom.records import Rows
from searoom.rules.contact import AMPLE_ROOM, LEAST_ROOM, Contact, room_on
from searoom.rules.situation import Situation, course_made_good

# Turns from the present course, starboard first: at top speed, then at the boat's own; and last, stopping.
_TURNS_DEG = (45.0, 90.0, -45.0, -90.0, 135.0, -135.0, 0.0, 179.0)
ESCAPE_TURNS_RAD = np.radians((*_TURNS_DEG, 20.0, -20.0, *_TURNS_DEG[:6]))
FAST_ESCAPES = len(_TURNS_DEG)
ESCAPES = len(ESCAPE_TURNS_RAD) + 1

COMMITMENT = 2.0  # decisions: one to follow the order, and one for the next to come late
HOMING_SLOPE = 0.6
SHORE_SHARE = 0.5  # of the room that the route has
# Shares of that. A place with no room to leave is worse than a tight turn, and anything is better than touching.
DEAD_END, DRIFTING_ASHORE, TOUCHING = 0.7, 1.5, 3.0


@kernel
def escape_at(index: int, now: Situation, course_rad: float) -> Order:
    slow_mps = now.legs.speed_mps if now.legs.speed_mps > 0.0 else now.hull.cruise_mps / 2.0
    if index == len(ESCAPE_TURNS_RAD):
        return Order(course_rad, slow_mps if now.limits.keeps_way else 0.0)
    is_fast = index < FAST_ESCAPES and now.hull.set_mps == 0.0
    return Order(course_rad + ESCAPE_TURNS_RAD[index], now.hull.top_mps if is_fast else slow_mps)


@kernel
def least_room(path: Path, contacts: Rows[Contact], give_up_below: float, until_s: float) -> tuple[float, int]:
    """The least room from ships along a path, and the track that sets it."""
    least, serial = AMPLE_ROOM, 0
    for contact in contacts:
        room = room_on(contact, approach(path, contact, until_s))
        if room < least:
            least, serial = room, contact.serial
            if least < give_up_below:
                break
    return least, serial


@kernel
def shore_shortfall(path: Path, order: Order, now: Situation, homing: bool) -> float:
    """How much room a rolled-out path lacks. One that has time to turn off the shore is cut there, and waits."""
    waters, limits, owed = now.waters, now.limits, owed_room(now.waters, SHORE_SHARE)
    least = room_on_path(waters, now.shore, path, 0, path.count - 2, math.inf, owed)
    # A stopped boat drifts, and must gather way before it can turn.
    wait_s = limits.turn_s + now.hull.surge_t_s if order.speed_mps == 0.0 else 0.0
    setpoint = setpoint_for(now.hull, now.own, order)
    free = homing or can_get_away(waters, now.shore, path, setpoint, now.own, now.hull, wait_s, least)
    turning_s = limits.turn_s + wait_s
    # With no room to turn off it, the boat runs on. Otherwise sailing straight at a wall would beat a turn that grazes.
    run_m = 0.0 if free else order.speed_mps * turning_s
    onward = room_on_path(waters, now.shore, path, path.count - 2, path.count - 1, run_m, least) if run_m else least
    lasts_s = stop_short(waters, now.shore, path, least, turning_s)
    run_on(path, 0.0, 0.0, limits.escape_s)
    adrift = order.speed_mps == 0.0 and lasts_s < math.inf
    price = 0.0 if free else DRIFTING_ASHORE if adrift else DEAD_END
    price += -lasts_s / turning_s if lasts_s < 0.0 else 0.0
    price += TOUCHING if onward < owed and onward <= 0.0 else 0.0
    return owed - onward + price * SHORE_SHARE * waters.tightness


@kernel
def _is_homing(now: Situation, course_rad: float) -> bool:
    """Steering for the end of the route, close ahead, which may be somewhere that the boat is not meant to leave."""
    legs = now.legs
    ahead_m, abeam_m = rotate(legs.north_m[1] - now.own.north_m, legs.east_m[1] - now.own.east_m, -course_rad)
    return (
        on_last_leg(legs)
        and not now.limits.keeps_way
        and (legs.arrived or abs(abeam_m) < HOMING_SLOPE * ahead_m < HOMING_SLOPE * now.limits.look_m)
    )


@kernel
def route_keeps_off(now: Situation, run_m: float, rudder_share: float, path: Path) -> tuple[bool, int]:
    """Whether following the route for so far keeps off the shore, and the mark that is then ahead."""
    own, owed = now.own, owed_room(now.waters, SHORE_SHARE)
    begin(path, own.north_m, own.east_m)
    mark = roll_along(path, now.hull, own, state_of(own), now.legs, run_m, rudder_share)
    return room_on_path(now.waters, now.shore, path, 0, path.count - 1, math.inf, owed) >= owed, mark


@kernel
def route_leads_out(now: Situation, rudder_share: float, path: Path) -> bool:
    """In a winding channel no fixed course does. A route that soon ends, or that the boat is not on, leads nowhere."""
    legs = now.legs
    if legs.speed_mps == 0.0 or now.waters.open or abs(legs.cross_track_m) > now.hull.turn_radius_m:
        return False
    afloat, mark = route_keeps_off(now, now.limits.look_m, rudder_share, path)
    for index in range(mark, legs.count):
        run_to(path, legs.north_m[index], legs.east_m[index], legs.speed_mps)
    return (
        afloat
        and mark < legs.count
        and least_room(path, now.contacts, LEAST_ROOM, now.limits.escape_s)[0] >= LEAST_ROOM
    )


@kernel
def has_way_out(order: Order, on_route: bool, now: Situation, path: Path) -> bool:
    """An order is safe when the boat can follow it until the next decision, and then keep clear somehow."""
    own, hull, limits = now.own, now.hull, now.limits
    if len(now.contacts) == 0 and now.waters.open:
        return True
    begin(path, own.north_m, own.east_m)
    state = roll_out(path, hull, own, state_of(own), order, COMMITMENT * limits.decision_s, 1.0)
    committed, course_rad = path.count, course_made_good(now, state.heading_rad, state.water_speed_mps)
    homing = on_route and _is_homing(now, course_rad)
    for index in range(-1, ESCAPES):
        path.count = committed
        escape = order if index < 0 else escape_at(index, now, course_rad)
        roll_out(path, hull, own, state, escape, limits.escape_s, SURE_RUDDER)
        if (
            shore_shortfall(path, escape, now, homing) == 0.0
            and least_room(path, now.contacts, LEAST_ROOM, now.limits.escape_s)[0] >= LEAST_ROOM
        ):
            return True
    return on_route and route_leads_out(now, SURE_RUDDER, path)
