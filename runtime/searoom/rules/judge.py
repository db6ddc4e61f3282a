"""The room that each order keeps, and whether it keeps the rules.

An order is judged as a plan: held for as long as is needed, and then exchanged for a lane beside the route. Judged
as an endless straight line, every order would meet some ship in a crowd.
"""

import math
from typing import NamedTuple

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Approach, Path, approach
from searoom.picture.globe import clamp, wrap
from searoom.rules.alteration import Aspect, aspect_of, is_bold
from searoom.rules.bracket import narrow, open_bracket
from searoom.rules.conduct import LAWFUL, conduct
from searoom.rules.contact import (
    AMPLE_ROOM,
    LEAST_ROOM,
    NEW_ORDER_ROOM,
    NO_ENCOUNTER,
    WELL_CLEAR_ROOM,
    Contact,
    has_duty,
    planning_room,
    range_of,
    room_at,
)
from searoom.rules.encounters import LOOMING
from searoom.rules.menu import KEEP, LANE, ROUTE, Menu, is_lane, sketch_ending, sketch_option, standing_option
from searoom.rules.situation import Situation

EARLY_SHARE = 0.35  # of the time to the closest approach
BARELY_CLOSING = 0.1  # of the margin
WAIT_DISCOUNT = 0.2  # of room, so that a wait is begun while it is good, and not only promised
KEPT_PLAN_ROOM = 1.15  # an ending is a new order, so it cannot be let slip as far as the order before it


class Verdict(NamedTuple):
    room: float
    least_room_s: float
    conduct: int
    bold: bool


@kernel
def _turn_shown(menu: Menu, option: int, now: Situation) -> Aspect:
    """Following the route or a lane, round its bends too, is no turn."""
    follows = (option == ROUTE and now.standing.on_route) or is_lane(option, now.standing)
    return aspect_of(Order(now.legs.leg_rad if follows else menu.course_rad[option], menu.speed_mps[option]), now)


@kernel
def _benefit_of_the_doubt(contact: Contact, closest: Approach, room: float, ends: bool, now: Situation) -> float:
    """The standing order is not given up for a shortfall that noise could explain.

    One that `ends` always barely closes, since its ending is always just ahead, and so would creep up on the ship.
    """
    barely_closes = range_of(contact, now.own) - closest.distance_m < BARELY_CLOSING * contact.margin_m
    if barely_closes and not ends and room >= LEAST_ROOM:
        return AMPLE_ROOM
    return room + clamp(contact.velocity_error_mps * closest.time_s / contact.margin_m, 0.0, 1.0 - LEAST_ROOM)


@kernel
def _would_take_a_role(contact: Contact, held: Path, now: Situation) -> bool:
    if contact.encounter != NO_ENCOUNTER or contact.escort:
        return False
    return planning_room(contact, approach(held, contact, LOOMING * now.limits.horizon_s)) < 1.0


@kernel
def _appraise(menu: Menu, option: int, shown: Aspect, path: Path, held: Path, hold_s: float, now: Situation) -> Verdict:
    """The standing order answers only to ships that own ship must keep clear of. Anything new answers to all."""
    limits = now.limits
    is_standing, ends = option == standing_option(now.standing), hold_s < math.inf
    cut_short = not now.standing.on_route and option > KEEP and not menu.afloat[KEEP]
    least_room, least_s, worst, bold = AMPLE_ROOM, 0.0, LAWFUL, True
    for contact in now.contacts:
        duty = has_duty(contact)
        if is_standing and not ends and not duty and not contact.escort and not contact.wronged:
            continue
        closest = approach(path, contact, limits.reach_s if duty or contact.wronged else LOOMING * limits.horizon_s)
        room, well_clear = planning_room(contact, closest), room_at(contact, closest.distance_m) > WELL_CLEAR_ROOM
        room = _benefit_of_the_doubt(contact, closest, room, ends, now) if is_standing else room
        if room < least_room:
            least_room, least_s = room, closest.time_s
        kept = conduct(contact, closest, shown, option == ROUTE, now)
        worst = kept if kept < worst else worst
        if duty and contact.owes_alteration and (contact.closest_s > 0.0 or closest.time_s > 0.0):
            in_good_time = not ends or hold_s < EARLY_SHARE * contact.closest_s
            excused = (contact.altering and cut_short) or (contact.incidental and well_clear and in_good_time)
            bold = bold and (excused or is_bold(contact, shown))
        elif ends and bold and not well_clear:
            bold = not _would_take_a_role(contact, held, now)  # and then be owed an alteration of its own
    return Verdict(least_room, least_s, worst, bold)


@kernel
def _merit(verdict: Verdict, enough: float, now: Situation) -> float:
    lawful = verdict.conduct == LAWFUL and verdict.room >= (0.0 if now.waters.confined else LEAST_ROOM)
    sound = lawful and verdict.room >= enough
    return clamp(verdict.room, -math.inf, enough) + 2.0 * lawful + 2.0 * (sound and verdict.bold)


@kernel
def _soonest_ending_s(menu: Menu, option: int, now: Situation, now_s: float) -> float:
    limits = now.limits
    unseen_s = limits.hold_s - (now_s - now.standing.since_s if option == KEEP else 0.0)
    turning_s = limits.turn_s * abs(wrap(menu.course_rad[option] - now.legs.leg_rad)) / math.pi
    return clamp(unseen_s, 4.0 * limits.decision_s, math.inf) + turning_s


@kernel
def _end_at(
    speed_mps: float, menu: Menu, option: int, shown: Aspect, now: Situation, held: Path, path: Path, now_s: float
) -> None:
    """Look for the soonest clear ending at this speed, or else the best. `held` is the option's own path."""
    waits, enough = speed_mps < menu.full_speed_mps, KEPT_PLAN_ROOM if option == KEEP else NEW_ORDER_ROOM
    best = Verdict(menu.room[option], menu.least_room_s[option], menu.conduct[option], bool(menu.bold[option]))
    bracket = open_bracket(_soonest_ending_s(menu, option, now, now_s) + (now.hull.surge_t_s if waits else 0.0))
    while bracket.try_s < math.inf:
        afloat = sketch_ending(path, held, bracket.try_s, speed_mps, now)
        room, when_s, kept, bold = _appraise(menu, option, shown, path, held, bracket.try_s, now)
        verdict = Verdict(room - WAIT_DISCOUNT * waits, when_s, kept, bold)
        clear = afloat and verdict.conduct == LAWFUL and verdict.room >= enough and verdict.bold >= best.bold
        if clear or (afloat and _merit(verdict, enough, now) > _merit(best, enough, now)):
            best, menu.hold_s[option], menu.ending_mps[option] = verdict, bracket.try_s, speed_mps
        bracket = narrow(bracket, clear, now.limits.horizon_s)
    menu.room[option], menu.least_room_s[option], menu.conduct[option], menu.bold[option] = best


@kernel
def judge(menu: Menu, option: int, now: Situation, held: Path, path: Path, now_s: float) -> None:
    menu.afloat[option], menu.hold_s[option] = sketch_option(held, menu, option, now), math.inf
    shown = _turn_shown(menu, option, now)
    verdict = _appraise(menu, option, shown, held, held, math.inf, now)
    menu.room[option], menu.least_room_s[option], menu.conduct[option], menu.bold[option] = verdict
    in_full_lane = is_lane(option, now.standing) and menu.speed_mps[option] >= menu.speed_mps[LANE]
    if menu.afloat[option] and option != ROUTE and not in_full_lane:
        _end_at(menu.full_speed_mps, menu, option, shown, now, held, path, now_s)


@kernel
def _is_sound(menu: Menu, option: int) -> bool:
    return bool(menu.room[option] >= NEW_ORDER_ROOM and menu.conduct[option] == LAWFUL)


@kernel
def judge_with_a_wait(menu: Menu, option: int, now: Situation, held: Path, path: Path, now_s: float) -> None:
    """In a crowd, the only good plan may be to stand aside and then let the others by."""
    if now.limits.keeps_way or not menu.afloat[option] or menu.speed_mps[option] == 0.0 or _is_sound(menu, option):
        return
    sketch_option(held, menu, option, now)
    shown = _turn_shown(menu, option, now)
    for speed_mps in (menu.full_speed_mps / 2.0, 0.0):
        if not _is_sound(menu, option):
            _end_at(speed_mps, menu, option, shown, now, held, path, now_s)
