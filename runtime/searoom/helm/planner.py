"""The classical planner: of the permitted orders, the one that loses the least time.

Each order is costed as a whole detour: hold it until the way back to the route is clear, then go. Costing the
order alone would favour running alongside a crossing ship for ever.
"""

import math

from searoom.kernel import kernel
from searoom.motion.path import Path, approach, copy_until, course_on, end_of
from searoom.motion.sketch import run_home
from searoom.motion.waters import charted_point, owed_room
from searoom.picture.globe import wrap
from searoom.picture.shore import is_open
from searoom.rules.contact import room_on
from searoom.rules.menu import KEEP, LANE, OPTIONS, TURN_SHARE, Menu, order_at, sketch_option
from searoom.rules.permit import NEW_ORDER_ROOM, bars_port_turn, has_duty, passes_lawfully
from searoom.rules.situation import Situation

SLIGHT_REJOIN_RAD = 0.15
HOLD_GROWTH = 1.5
REFINEMENTS = 3


@kernel
def _way_home_is_clear(path: Path, first: int, now: Situation, until_s: float) -> bool:
    """From segment `first` on. The mask has judged what comes before."""
    to_port = first + 1 < path.count and wrap(course_on(path, first) - now.legs.leg_rad) < -SLIGHT_REJOIN_RAD
    for contact in now.contacts:
        closest = approach(path, contact, math.inf if has_duty(contact) else until_s)  # putting it off is no answer
        lawful = not has_duty(contact) or passes_lawfully(contact, closest)
        lawful = lawful and not (to_port and bars_port_turn(contact, closest, now))
        if closest.segment >= first and (room_on(contact, closest) < NEW_ORDER_ROOM or not lawful):
            return False
    if now.waters.open or first + 1 >= path.count:
        return True
    start, rejoin = charted_point(now.waters, path, first), charted_point(now.waters, path, first + 1)
    return is_open(now.shore, start, rejoin, owed_room(now.waters, TURN_SHARE))


@kernel
def _passage_s(held: Path, speed_mps: float, now: Situation, path: Path) -> float:
    """The time to the last mark in sight, keeping to `held` for no longer than is needed."""
    limits = now.limits
    blocked_s, clear_s, hold_s = 0.0, math.inf, limits.hold_s / 2.0
    arrival_s, refinements = math.inf, 0
    while refinements <= REFINEMENTS:
        copy_until(path, held, hold_s)
        first = run_home(path, now.legs, speed_mps)
        if _way_home_is_clear(path, first, now, hold_s + limits.horizon_s):
            clear_s, arrival_s = hold_s, end_of(path)[0]
        elif hold_s >= limits.reach_s:
            return end_of(path)[0] + limits.reach_s
        else:
            blocked_s = hold_s
        if clear_s == math.inf:
            hold_s *= HOLD_GROWTH
        elif blocked_s == 0.0:
            break
        else:
            hold_s, refinements = (blocked_s + clear_s) / 2.0, refinements + 1
    return arrival_s


@kernel
def _effort_s(menu: Menu, option: int, now: Situation) -> float:
    """A price in seconds for changing the order, for slowing (Rule 8(c)) and for turning to port."""
    hold_s = now.limits.hold_s
    if option == KEEP or option == LANE:
        return 0.0 if option == KEEP else -0.1 * hold_s
    order = order_at(menu, option)
    turn_rad = wrap(order.course_rad - now.standing.course_rad)
    slowing = 1.0 - order.speed_mps / menu.full_speed_mps
    return hold_s * (0.5 + 0.25 * turn_rad * turn_rad + 0.5 * slowing + (0.1 if turn_rad < 0.0 else 0.0))


@kernel
def plan(menu: Menu, now: Situation, held: Path, scratch: Path) -> int:
    choices = 0
    for option in range(OPTIONS):
        choices += menu.permitted[option]
    best, best_s = 0, math.inf
    for option in range(OPTIONS):
        if menu.permitted[option]:
            menu.cost_s[option] = 0.0
            if choices == 1:
                return option
            sketch_option(held, menu, option, now)
            cost_s = _passage_s(held, menu.full_speed_mps, now, scratch) + _effort_s(menu, option, now)
            menu.cost_s[option] = cost_s
            if cost_s < best_s:
                best, best_s = option, cost_s
    return best
