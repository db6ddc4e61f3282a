"""The classical planner: of the permitted orders, the one whose detour loses the least time, for the effort."""

import math

from searoom.kernel import kernel
from searoom.picture.globe import wrap
from searoom.rules.menu import KEEP, LANE, OPTIONS, Menu, order_at
from searoom.rules.situation import Situation

CHANGE_PRICE = 2.5  # holds: more than the error in a cost, so that noise changes no order
WAITING_PRICE = 3.0  # holds: a boat with no way on cannot steer, and drifts


@kernel
def _effort_s(menu: Menu, option: int, now: Situation, now_s: float) -> float:
    """A price in seconds for changing the order, for slowing (Rule 8(c)) and for turning to port."""
    hold_s, order = now.limits.hold_s, order_at(menu, option)
    if order.speed_mps == 0.0:
        waited_s = now_s - now.standing.since_s if now.standing.speed_mps == 0.0 else 0.0
        return hold_s * (WAITING_PRICE + CHANGE_PRICE * (option != KEEP)) + 2.0 * waited_s
    if option == KEEP or option == LANE:
        return 0.0 if option == KEEP else -0.1 * hold_s
    turn_rad = wrap(order.course_rad - now.standing.course_rad)
    change = 0.5 if now.standing.on_route else CHANGE_PRICE
    slowing = 1.0 - order.speed_mps / menu.full_speed_mps
    return hold_s * (change + 0.25 * turn_rad * turn_rad + 0.5 * slowing + (0.1 if turn_rad < 0.0 else 0.0))


@kernel
def plan(menu: Menu, now: Situation, now_s: float) -> int:
    best = 0
    for option in range(OPTIONS):
        menu.cost_s[option] = 0.0 if menu.permitted[option] else math.inf
        if menu.permitted[option] and menu.choices > 1:
            menu.cost_s[option] = menu.detour_s[option] + _effort_s(menu, option, now, now_s)
        best = option if menu.cost_s[option] < menu.cost_s[best] else best
    return best
