"""How long the passage takes by way of each order: hold it until the way back to the route is clear, then go.

Timing the order alone would favour running alongside a crossing ship for ever.
"""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Path, approach, copy_until, course_on, end_of
from searoom.motion.sketch import run_home
from searoom.motion.waters import owed_room, room_on_path
from searoom.picture.globe import clamp
from searoom.rules.alteration import aspect_of
from searoom.rules.bracket import narrow, open_bracket
from searoom.rules.conduct import LAWFUL, conduct
from searoom.rules.contact import NEW_ORDER_ROOM, NO_ENCOUNTER, planning_room
from searoom.rules.menu import KEEP, OPTIONS, TURN_SHARE, Menu, sketch_ending, sketch_option
from searoom.rules.situation import Situation

OBSTRUCTION_PRICE = 1.0  # reaches
BREACH_OBSTRUCTION = 0.5


@kernel
def _obstruction(path: Path, turn: int, speed_mps: float, now: Situation, until_s: float) -> tuple[float, float]:
    """Of the way home, from 0 to 1, and the time to step aside for each ship in it.

    It begins with segment `turn`: the mask has judged what comes before.
    """
    if turn + 2 >= path.count:
        return 0.0, 0.0
    homeward, worst, aside_m = aspect_of(Order(course_on(path, turn + 1), speed_mps), now), 0.0, 0.0
    for contact in now.contacts:
        # Putting off a ship that has a role, by running alongside it, is no answer.
        closest, lack = approach(path, contact, until_s if contact.encounter == NO_ENCOUNTER else math.inf), 0.0
        if closest.segment >= turn:
            lack = BREACH_OBSTRUCTION * (conduct(contact, closest, homeward, True, now) != LAWFUL)
            lack = clamp(1.0 - planning_room(contact, closest) / NEW_ORDER_ROOM, lack, 1.0)
        elif closest.time_s > now.limits.horizon_s:
            lack = clamp(1.0 - planning_room(contact, closest), 0.0, 1.0)
        worst = clamp(lack, worst, 1.0)
        aside_m += lack * (NEW_ORDER_ROOM * contact.margin_m + contact.extent_m + contact.berth_m)
    owed = owed_room(now.waters, TURN_SHARE)
    if worst < 1.0 and room_on_path(now.waters, now.shore, path, turn, turn + 2, math.inf, owed) < owed:
        worst, aside_m = 1.0, aside_m + now.limits.look_m
    return worst, aside_m / speed_mps


@kernel
def _try_going_home(menu: Menu, option: int, held: Path, now: Situation, path: Path) -> None:
    """Keep to `held` for no longer than is needed, and note the result if it is the option's best.

    An obstruction has a price, so that a way home which is only just blocked does not make the time jump.
    """
    limits, speed_mps = now.limits, menu.full_speed_mps
    bracket = open_bracket(limits.hold_s / 2.0)
    while bracket.try_s < math.inf:
        copy_until(path, held, bracket.try_s)
        turn = run_home(path, now.legs, speed_mps, now.hull.turn_radius_m)
        obstruction, aside_s = _obstruction(path, turn, speed_mps, now, bracket.try_s + limits.horizon_s)
        detour_s = end_of(path)[0] + obstruction * OBSTRUCTION_PRICE * limits.reach_s
        if detour_s < menu.detour_s[option]:
            menu.detour_s[option], menu.homeward_s[option], menu.blocked[option] = detour_s, bracket.try_s, obstruction
        if end_of(path)[0] + aside_s < menu.shortcut_s[option]:
            menu.shortcut_s[option], menu.aside_s[option] = end_of(path)[0] + aside_s, aside_s
        bracket = narrow(bracket, obstruction == 0.0, limits.reach_s)


@kernel
def time_detours(menu: Menu, now: Situation, held: Path, scratch: Path) -> None:
    """By the plan that each option was judged on. The standing order may also be held for longer."""
    for option in range(OPTIONS if menu.choices > 1 else 0):
        menu.detour_s[option] = menu.shortcut_s[option] = math.inf
        if menu.permitted[option]:
            ends = menu.hold_s[option] < math.inf
            sketch_option(held, menu, option, now)
            if option == KEEP or not ends:
                _try_going_home(menu, option, held, now, scratch)
            if ends:
                sketch_ending(scratch, held, menu.hold_s[option], menu.ending_mps[option], now)
                _try_going_home(menu, option, scratch, now, held)
