"""The classical planner: of the permitted orders, the one that loses the least time.

Each order is costed as a whole detour: hold it until the way back to the route is clear, then go. Costing the
order alone would favour running alongside a crossing ship for ever.
"""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Path, approach, copy_until, course_on, end_of
from searoom.motion.sketch import run_home
from searoom.motion.waters import owed_room, room_on_path
from searoom.picture.globe import clamp, wrap
from searoom.rules.alteration import aspect_of
from searoom.rules.bracket import narrow, open_bracket
from searoom.rules.conduct import LAWFUL, conduct
from searoom.rules.contact import NEW_ORDER_ROOM, NO_ENCOUNTER, planning_room
from searoom.rules.menu import KEEP, LANE, OPTIONS, TURN_SHARE, Menu, order_at, sketch_ending, sketch_option
from searoom.rules.situation import Situation

CHANGE_PRICE = 2.5  # holds: more than the error in a cost, so that noise changes no order
OBSTRUCTION_PRICE = 1.0  # reaches
BREACH_OBSTRUCTION = 0.5
WAITING_PRICE = 3.0  # holds: a boat with no way on cannot steer, and drifts


@kernel
def _obstruction(path: Path, turn: int, speed_mps: float, now: Situation, until_s: float) -> float:
    """Of the way home, from 0 to 1. It begins with segment `turn`: the mask has judged what comes before."""
    if turn + 2 >= path.count:
        return 0.0
    homeward, worst = aspect_of(Order(course_on(path, turn + 1), speed_mps), now), 0.0
    for contact in now.contacts:
        # Putting off a ship that has a role, by running alongside it, is no answer.
        closest = approach(path, contact, until_s if contact.encounter == NO_ENCOUNTER else math.inf)
        if closest.segment >= turn:
            worst = clamp(1.0 - planning_room(contact, closest) / NEW_ORDER_ROOM, worst, 1.0)
            worst = clamp(BREACH_OBSTRUCTION * (conduct(contact, closest, homeward, True, now) != LAWFUL), worst, 1.0)
        elif closest.time_s > now.limits.horizon_s:
            worst = clamp(1.0 - planning_room(contact, closest), worst, 1.0)
    owed = owed_room(now.waters, TURN_SHARE)
    return (
        worst
        if worst == 1.0 or room_on_path(now.waters, now.shore, path, turn, turn + 2, math.inf, owed) >= owed
        else 1.0
    )


@kernel
def _passage_s(held: Path, speed_mps: float, now: Situation, path: Path) -> float:
    """The time to the last mark in sight, keeping to `held` for no longer than is needed.

    An obstruction has a price, so that a way home which is only just blocked does not make the cost jump.
    """
    limits, least_s = now.limits, math.inf
    bracket = open_bracket(limits.hold_s / 2.0)
    while bracket.try_s < math.inf:
        copy_until(path, held, bracket.try_s)
        turn = run_home(path, now.legs, speed_mps, now.hull.turn_radius_m)
        obstruction = _obstruction(path, turn, speed_mps, now, bracket.try_s + limits.horizon_s)
        least_s = clamp(end_of(path)[0] + obstruction * OBSTRUCTION_PRICE * limits.reach_s, 0.0, least_s)
        bracket = narrow(bracket, obstruction == 0.0, limits.reach_s)
    return least_s


@kernel
def _detour_s(menu: Menu, option: int, now: Situation, held: Path, scratch: Path) -> float:
    """By the plan that the option was judged on. The standing order may also be held for longer, if that is quicker."""
    ends, speed_mps, least_s = menu.hold_s[option] < math.inf, menu.full_speed_mps, math.inf
    sketch_option(held, menu, option, now)
    if option == KEEP or not ends:
        least_s = _passage_s(held, speed_mps, now, scratch)
    if ends:
        sketch_ending(scratch, held, menu.hold_s[option], menu.ending_mps[option], now)
        least_s = clamp(_passage_s(scratch, speed_mps, now, held), 0.0, least_s)
    return least_s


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
def plan(menu: Menu, now: Situation, held: Path, scratch: Path, now_s: float) -> int:
    choices = 0
    for option in range(OPTIONS):
        choices += menu.permitted[option]
    best, best_s = 0, math.inf
    for option in range(OPTIONS):
        if menu.permitted[option]:
            menu.cost_s[option] = 0.0
            if choices == 1:
                return option
            cost_s = menu.cost_s[option] = _detour_s(menu, option, now, held, scratch) + _effort_s(
                menu, option, now, now_s
            )
            if cost_s < best_s:
                best, best_s = option, cost_s
    return best
