"""Which orders the rules permit. They are constraints on every proposer, never weights."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull
from searoom.motion.path import Approach, Path, approach
from searoom.motion.sketch import sketch_order
from searoom.picture.estimator import Own
from searoom.picture.globe import wrap
from searoom.records import Rows
from searoom.rules.contact import AMPLE_ROOM, HEAD_ON, LEAST_ROOM, NO_ENCOUNTER, Contact, room_on
from searoom.rules.limits import Limits
from searoom.rules.menu import (
    OPTIONS,
    RESUME,
    ROUTE,
    Menu,
    Standing,
    order_at,
    order_of,
    repeats_standing,
    standing_option,
)
from searoom.units import DEGREE_RAD

PORT_TURN_RAD = 4.0 * DEGREE_RAD
ROUND_TURN_RAD = 150.0 * DEGREE_RAD  # beyond this the boat might go round either way
NEW_ORDER_ROOM = 1.25  # more than an order needs to be kept, so that noise does not undo a decision
STANDING_BONUS = 0.1


@kernel
def is_bold(contact: Contact, order: Order) -> bool:
    turn_rad = wrap(order.course_rad - contact.onset_course_rad)
    if contact.encounter == HEAD_ON:
        return turn_rad >= contact.bold_turn_rad  # Rule 14 asks for a turn
    return abs(turn_rad) >= contact.bold_turn_rad or order.speed_mps <= contact.onset_speed_mps / 2.0


@kernel
def passes_lawfully(contact: Contact, closest: Approach) -> bool:
    """Port to port when head-on (Rule 14), and astern when crossing (Rule 15): either way it draws left."""
    return not contact.leave_to_port or closest.segment == 0 or closest.draws_left


@kernel
def _turns_lawfully(contact: Contact, order: Order, closest: Approach, leg_rad: float) -> bool:
    if contact.closest_s == 0.0 and closest.time_s == 0.0:  # past, on the present course and on this one
        return True
    if contact.owes_alteration and not is_bold(contact, order):
        return False
    # Coming back as far as the leg's own direction, once the alteration has been seen, is no turn to port.
    back_to_leg = not contact.owes_alteration and abs(wrap(order.course_rad - leg_rad)) <= PORT_TURN_RAD
    to_port = not -PORT_TURN_RAD <= wrap(order.course_rad - contact.onset_course_rad) <= ROUND_TURN_RAD
    return not contact.no_port_turn or not to_port or back_to_leg


@kernel
def judge(
    path: Path, order: Order, contacts: Rows[Contact], limits: Limits, leg_rad: float, is_standing: bool
) -> tuple[float, bool]:
    """The least room along a path, and whether the order behind it keeps every rule.

    The standing order answers only to ships that own ship must keep clear of. A new one answers to all.
    """
    least_room, lawful = AMPLE_ROOM, True
    for contact in contacts:
        duty = contact.encounter != NO_ENCOUNTER and not contact.holding
        if contact.escort or (is_standing and not duty):
            continue
        closest = approach(path, contact, limits.reach_s if duty else limits.horizon_s)
        room = room_on(contact, closest)
        least_room = room if room < least_room else least_room
        if duty and not (passes_lawfully(contact, closest) and _turns_lawfully(contact, order, closest, leg_rad)):
            lawful = False
    return least_room, lawful


@kernel
def judge_menu(
    menu: Menu,
    own: Own,
    hull: Hull,
    limits: Limits,
    standing: Standing,
    contacts: Rows[Contact],
    home: Path,
    scratch: Path,
) -> None:
    """Fill in every option's room and lawfulness. `home` is the path of the route."""
    for option in range(OPTIONS):
        order = order_at(menu, option)
        if option != ROUTE:
            sketch_order(scratch, hull, own, order, limits.reach_s)
        menu.room[option], menu.lawful[option] = judge(
            home if option == ROUTE else scratch,
            order,
            contacts,
            limits,
            menu.course_rad[RESUME],
            option == standing_option(standing),
        )


@kernel
def mask(menu: Menu, limits: Limits, standing: Standing, contacts: Rows[Contact], now_s: float) -> None:
    """Mark the permitted options of a judged menu. There is always at least one."""
    kept = standing_option(standing)
    found = False
    for option in range(OPTIONS):
        enough = 1.0 if option == kept else NEW_ORDER_ROOM
        duplicate = repeats_standing(menu, option, standing)
        permitted = bool(menu.lawful[option]) and menu.room[option] >= enough and not duplicate
        menu.permitted[option] = permitted
        found = found or permitted
    if not found:
        _permit_roomiest(menu, standing)
        return
    holding = False
    for contact in contacts:
        holding = holding or contact.holding
    unseen = not standing.on_route and now_s - standing.since_s < limits.hold_s
    if menu.permitted[kept] and unseen:  # Rule 8(b): no succession of small alterations
        _permit_only(menu, kept)
    elif menu.permitted[ROUTE]:  # with no threat the boat follows its route
        _permit_only(menu, ROUTE)
    elif menu.permitted[kept] and holding:  # Rule 17(a)(i)
        _permit_only(menu, kept)


@kernel
def _permit_only(menu: Menu, only: int) -> None:
    for option in range(OPTIONS):
        menu.permitted[option] = option == only


@kernel
def _permit_roomiest(menu: Menu, standing: Standing) -> None:
    """Margin yields before the rules do."""
    kept = standing_option(standing)
    best, best_score = kept, -math.inf
    for option in range(OPTIONS):
        score = preference(menu.room[option], bool(menu.lawful[option]), option == kept)
        if score > best_score and not repeats_standing(menu, option, standing):
            best, best_score = option, score
    _permit_only(menu, best)


@kernel
def preference(room: float, lawful: bool, is_standing: bool) -> float:
    """Ranks orders that are short of room: the lawful first, while they keep the least room, then by room."""
    score = room + STANDING_BONUS if is_standing else room
    return score + 2.0 * AMPLE_ROOM if lawful and room >= LEAST_ROOM else score


@kernel
def note_alteration(contact: Contact, limits: Limits, standing: Standing, now_s: float) -> None:
    """An alteration has been shown once it has been held for long enough."""
    held = not standing.on_route and now_s - standing.since_s >= limits.hold_s
    if contact.owes_alteration and not contact.holding and held and is_bold(contact, order_of(standing)):
        contact.owes_alteration = False
