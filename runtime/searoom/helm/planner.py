"""The classical planner: of the permitted orders, the one that loses the least time.

Each order is costed as a whole detour: hold it until the way to the goal is clear, then go. Costing the
order alone would favour running alongside a crossing ship for ever.
"""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull
from searoom.motion.path import Path, approach, end_of, run_on
from searoom.motion.sketch import run_to, sketch_manoeuvre
from searoom.picture.estimator import Own
from searoom.picture.globe import rotate, wrap
from searoom.picture.route import Legs
from searoom.records import Rows
from searoom.rules.contact import Contact, room_on
from searoom.rules.limits import Limits
from searoom.rules.menu import KEEP, OPTIONS, RESUME, Menu, Standing, order_at
from searoom.rules.permit import NEW_ORDER_ROOM, passes_lawfully

HOLD_GROWTH = 1.5
REFINEMENTS = 3


@kernel
def _goal(menu: Menu, own: Own, limits: Limits, legs: Legs) -> tuple[float, float]:
    """The last waypoint, or else a point far off in the direction of the next."""
    if legs.ends_route and legs.count == 2:
        return legs.north_m[1], legs.east_m[1]
    north_m, east_m = rotate(menu.full_speed_mps * limits.reach_s, 0.0, menu.waypoint_rad)
    return own.north_m + north_m, own.east_m + east_m


@kernel
def _is_clear(path: Path, contacts: Rows[Contact], until_s: float) -> bool:
    for contact in contacts:
        closest = approach(path, contact, until_s)
        homeward = closest.segment == path.count - 2 and not contact.escort  # the mask has judged the rest
        if homeward and (room_on(contact, closest) < NEW_ORDER_ROOM or not passes_lawfully(contact, closest)):
            return False
    return True


@kernel
def passage_s(
    order: Order,
    goal: tuple[float, float],
    speed_mps: float,
    own: Own,
    hull: Hull,
    limits: Limits,
    contacts: Rows[Contact],
    path: Path,
) -> float:
    """The time to the goal, holding the order for no longer than is needed."""
    north_mps, east_mps = sketch_manoeuvre(path, hull, own, order)
    settled = path.count
    blocked_s, clear_s, hold_s = 0.0, math.inf, limits.hold_s / 2.0
    arrival_s, refinements = math.inf, 0
    while refinements <= REFINEMENTS:
        path.count = settled
        run_on(path, north_mps, east_mps, hold_s)
        run_to(path, goal[0], goal[1], speed_mps)
        if hold_s >= limits.reach_s or _is_clear(path, contacts, hold_s + limits.horizon_s):
            clear_s, arrival_s = hold_s, end_of(path)[0]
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
def _effort_s(menu: Menu, option: int, limits: Limits, standing: Standing) -> float:
    """A price in seconds for changing the order, for slowing (Rule 8(c)) and for turning to port."""
    if option in (KEEP, RESUME):
        return 0.0 if option == KEEP else -0.1 * limits.hold_s
    order = order_at(menu, option)
    turn_rad = wrap(order.course_rad - standing.course_rad)
    slowing = 1.0 - order.speed_mps / menu.full_speed_mps
    return limits.hold_s * (0.5 + 0.1 * abs(turn_rad) + 0.5 * slowing + (0.1 if turn_rad < 0.0 else 0.0))


@kernel
def plan(
    menu: Menu,
    own: Own,
    hull: Hull,
    limits: Limits,
    legs: Legs,
    standing: Standing,
    contacts: Rows[Contact],
    scratch: Path,
) -> int:
    goal = _goal(menu, own, limits, legs)
    choices = 0
    for option in range(OPTIONS):
        choices += menu.permitted[option]
    best, best_s = 0, math.inf
    for option in range(OPTIONS):
        if menu.permitted[option]:
            if choices == 1:
                return option
            order = order_at(menu, option)
            cost_s = passage_s(order, goal, menu.full_speed_mps, own, hull, limits, contacts, scratch)
            cost_s += _effort_s(menu, option, limits, standing)
            if cost_s < best_s:
                best, best_s = option, cost_s
    return best
