"""Which orders the rules permit. They are constraints on every proposer, never weights."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Approach, Path, approach
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.rules.contact import AMPLE_ROOM, CROSSING, HEAD_ON, LEAST_ROOM, NO_ENCOUNTER, Contact, room_at, room_on
from searoom.rules.encounters import LOOMING, bold_turn_rad, classify
from searoom.rules.menu import (
    KEEP,
    OPTIONS,
    ROUTE,
    STOP,
    Menu,
    is_lane,
    order_at,
    repeats_standing,
    sketch_option,
    standing_option,
)
from searoom.rules.situation import Situation, order_of
from searoom.units import DEGREE_RAD

SLIGHT_TURN_RAD = 4.0 * DEGREE_RAD
ROUND_TURN_RAD = 150.0 * DEGREE_RAD  # beyond this the boat might go round either way
NEW_ORDER_ROOM = 1.25  # more than an order needs to be kept, so that noise does not undo a decision
PLAINLY_SLOWER = 0.9  # of own speed: a ship that is no slower is converging, not being overtaken
CROSSED_RAD = 3.0 * DEGREE_RAD
CLEARLY_OPENING = 0.3  # of the relative speed
WELL_CLEAR_ROOM, WAS_A_RISK = 2.2, 1.4
STANDING_BONUS = 0.1
ON_ROUTE_SHARE = 0.1  # of the passing distance


@kernel
def has_duty(contact: Contact) -> bool:
    return contact.encounter != NO_ENCOUNTER and not contact.holding


@kernel
def is_bold(contact: Contact, order: Order) -> bool:
    """Readily apparent to the other vessel (Rule 8(b))."""
    turn_rad = wrap(order.course_rad - contact.onset_course_rad)
    if contact.rule == 14:  # which asks for a turn
        return turn_rad >= contact.bold_turn_rad and order.speed_mps > 0.0
    return order.speed_mps <= 0.501 * contact.onset_speed_mps or abs(turn_rad) >= contact.bold_turn_rad


@kernel
def passes_lawfully(contact: Contact, closest: Approach) -> bool:
    """Port to port when head-on (Rule 14), and astern when crossing (Rule 15): either way it draws left."""
    return not contact.leave_to_port or closest.segment == 0 or closest.draws_left


@kernel
def _is_barely_past(contact: Contact, now: Situation) -> bool:
    north_mps, east_mps = rotate(now.legs.speed_mps, 0.0, now.legs.course_rad)
    north_mps, east_mps = contact.north_mps - north_mps, contact.east_mps - east_mps
    north_m, east_m, speed_mps = (
        contact.north_m - now.own.north_m,
        contact.east_m - now.own.east_m,
        norm(north_mps, east_mps),
    )
    opening = (north_m * north_mps + east_m * east_mps) / (norm(north_m, east_m) * speed_mps)
    return speed_mps > now.hull.cruise_mps / 3.0 and opening < CLEARLY_OPENING


@kernel
def bars_port_turn(contact: Contact, closest: Approach, now: Situation) -> bool:
    """A ship that is meeting or crossing, and has yet to pass, would misread a turn to port."""
    well_clear = WELL_CLEAR_ROOM * (WAS_A_RISK if contact.was_a_risk and closest.time_s < now.limits.horizon_s else 1.0)
    if contact.escort or (room_at(contact, closest.distance_m) > well_clear and not contact.looming):
        return False
    kind, bearing_rad = classify(contact, now.own, now.legs.leg_rad, PLAINLY_SLOWER * now.hull.cruise_mps)
    _, across_mps = rotate(contact.north_mps, contact.east_mps, -now.legs.leg_rad)
    if kind == CROSSING and across_mps > 0.0 and -math.pi / 2.0 < bearing_rad:  # from port: until it has crossed
        return bearing_rad < CROSSED_RAD and (closest.time_s > 0.0 or across_mps > 0.2 * now.hull.cruise_mps)
    passing = closest.time_s > 0.0 or contact.looming or _is_barely_past(contact, now)
    return passing and (contact.no_port_turn or kind == HEAD_ON or kind == CROSSING)


@kernel
def _turns_lawfully(contact: Contact, order: Order, leg_rad: float) -> bool:
    """Once an alteration has been seen, coming back as far as the leg's own direction is no turn the wrong way."""
    turn_rad, from_leg_rad = wrap(order.course_rad - contact.onset_course_rad), wrap(order.course_rad - leg_rad)
    to_port = not -SLIGHT_TURN_RAD <= turn_rad <= ROUND_TURN_RAD
    to_starboard = not -ROUND_TURN_RAD <= turn_rad <= SLIGHT_TURN_RAD
    if contact.holding or not contact.owes_alteration:
        to_port = to_port and not -SLIGHT_TURN_RAD <= from_leg_rad <= math.pi / 2.0
        to_starboard = to_starboard and not -math.pi / 2.0 <= from_leg_rad <= SLIGHT_TURN_RAD
    return not (contact.no_port_turn and to_port) and not (contact.no_starboard_turn and to_starboard)


@kernel
def _goes_to_port(order: Order, option: int, now: Situation) -> bool:
    """True of a new order that turns to port of both the leg and the present course."""
    if option == standing_option(now.standing) or order.speed_mps == 0.0 or _follows_route(option, now):
        return False
    from_leg_rad, present_rad = (
        wrap(order.course_rad - now.legs.leg_rad),
        wrap(now.standing.course_rad - now.legs.leg_rad),
    )
    return from_leg_rad < -SLIGHT_TURN_RAD and (
        option == ROUTE or from_leg_rad < present_rad - SLIGHT_TURN_RAD or present_rad < -math.pi / 2.0
    )


@kernel
def _follows_route(option: int, now: Situation) -> bool:
    """Round its bends, too, which are no alteration."""
    near_route = abs(now.legs.cross_track_m) < ON_ROUTE_SHARE * now.limits.passing_m
    return (option == ROUTE and near_route) or is_lane(option, now.standing)


@kernel
def _keeps_rules(contact: Contact, closest: Approach, order: Order, follows_route: bool, leg_rad: float) -> bool:
    may_turn = order.speed_mps == 0.0 or (follows_route and (contact.holding or not contact.owes_alteration))
    turns_well = may_turn or _turns_lawfully(contact, order, leg_rad)
    return turns_well and passes_lawfully(contact, closest)


@kernel
def _judge(menu: Menu, option: int, now: Situation, path: Path) -> None:
    """The standing order answers only to ships that own ship must keep clear of. A new one answers to all."""
    limits, order, is_standing = now.limits, order_at(menu, option), option == standing_option(now.standing)
    menu.afloat[option] = sketch_option(path, menu, option, now)
    follows_route, to_port = _follows_route(option, now), _goes_to_port(order, option, now)
    cut_short = not now.standing.on_route and option > KEEP and not menu.afloat[KEEP]
    least_room, lawful, bold = AMPLE_ROOM, True, True
    for contact in now.contacts:
        duty = has_duty(contact)
        if is_standing and not duty and not contact.escort:
            continue
        closest = approach(path, contact, limits.reach_s if duty else LOOMING * limits.horizon_s)
        room = room_on(contact, closest)
        if is_standing:  # a shortfall that noise could explain is left until it is surer
            room += clamp(contact.velocity_error_mps * closest.time_s / contact.margin_m, 0.0, 1.0 - LEAST_ROOM)
        if room < least_room:
            least_room, menu.least_room_s[option] = room, closest.time_s
        lawful = lawful and not (to_port and bars_port_turn(contact, closest, now))
        # A ship is past when it is so on this course and on the present one.
        if (duty and contact.closest_s > 0.0) or (contact.encounter != NO_ENCOUNTER and closest.time_s > 0.0):
            rejoining = option == ROUTE and contact.holding
            lawful = lawful and _keeps_rules(contact, closest, order, follows_route or rejoining, now.legs.leg_rad)
            shown = not duty or not contact.owes_alteration or (contact.altering and cut_short)
            bold = bold and (shown or is_bold(contact, order))
    menu.room[option], menu.lawful[option], menu.bold[option] = least_room, lawful, bold


@kernel
def judge_menu(menu: Menu, now: Situation, path: Path, whole: bool) -> None:
    """Unless the whole is asked for, stop as soon as the route, which the boat is on, proves to be in order."""
    menu.judged = False
    for option in range(OPTIONS):
        _judge(menu, option, now, path)
        if option == ROUTE and not whole and now.standing.on_route and _rank(menu, option, now) == _BEST:
            return
    menu.judged = True


# From the worst. Boldness yields first, then margin down to the least room, and only then the rules (Rule 2(b)).
_AGROUND, _CRAMPED, _UNLAWFUL, _TIGHT, _TIMID, _BEST = range(6)
_ANY = -1


@kernel
def _strays(menu: Menu, option: int, now: Situation) -> bool:
    """True of an order that leads away from the next mark, when lying still would do as well."""
    away = abs(wrap(menu.course_rad[option] - menu.waypoint_rad)) > 1.6 and menu.speed_mps[option] > 0.0
    pressed = False
    for contact in now.contacts:
        pressed = pressed or contact.owes_alteration or (has_duty(contact) and menu.room[STOP] < NEW_ORDER_ROOM)
    return option != ROUTE and away and not pressed


@kernel
def _rank(menu: Menu, option: int, now: Situation) -> int:
    roomy = menu.room[option] >= (1.0 if option == standing_option(now.standing) else NEW_ORDER_ROOM)
    if not menu.afloat[option] or repeats_standing(menu, option, now.standing):
        return _AGROUND
    if menu.lawful[option] and roomy:
        return _BEST if menu.bold[option] and not _strays(menu, option, now) else _TIMID
    # No rule is broken over a shortfall so far off that there is time to look again.
    distant = menu.least_room_s[option] > now.limits.escape_s / 2.0 and menu.room[option] > 0.0
    if menu.lawful[option] and (menu.room[option] >= LEAST_ROOM or distant):
        return _TIGHT
    return _UNLAWFUL if roomy else _CRAMPED


@kernel
def mask(menu: Menu, now: Situation, now_s: float) -> None:
    """Permit the options of the best rank that the menu has. There is always at least one."""
    kept, best, roomiest, most_room = standing_option(now.standing), -1, ROUTE, 0.0
    for option in range(OPTIONS if menu.judged else 1):
        rank, room = _rank(menu, option, now), menu.room[option] + (STANDING_BONUS if option == kept else 0.0)
        if rank > best or (rank == best and room > most_room):
            best, roomiest, most_room = rank, option, room
    for option in range(OPTIONS):
        menu.permitted[option] = (menu.judged or option == ROUTE) and _rank(menu, option, now) == best

    only = (
        ROUTE if best == _AGROUND else roomiest if best == _CRAMPED or best == _TIGHT else _called_for(menu, now, now_s)
    )
    for option in range(OPTIONS if only != _ANY else 0):
        menu.permitted[option] = option == only


@kernel
def _called_for(menu: Menu, now: Situation, now_s: float) -> int:
    """The one permitted option that the rules call for, if there is one."""
    kept = standing_option(now.standing)
    duty = holding = False
    for contact in now.contacts:
        duty, holding = duty or has_duty(contact), holding or contact.holding
    unseen = duty and not now.standing.on_route and now_s - now.standing.since_s < now.limits.hold_s
    if menu.permitted[kept] and unseen:  # no succession of small alterations (Rule 8(b))
        return kept
    if menu.permitted[ROUTE]:  # with no threat the boat follows its route
        return ROUTE
    if menu.permitted[STOP] and not duty and now.standing.on_route and not menu.afloat[ROUTE]:  # for a new route
        return STOP
    if menu.permitted[kept] and not duty and now.standing.speed_mps == 0.0 and not menu.afloat[ROUTE]:
        return kept
    return kept if menu.permitted[kept] and holding and not duty and now.standing.in_lane else _ANY  # Rule 17(a)(i)


@kernel
def note_alteration(contact: Contact, now: Situation, now_s: float) -> None:
    """An alteration has been shown once it has been held for long enough, or for as long as it could be."""
    standing = now.standing
    if contact.owes_alteration and not contact.holding:
        cut_short = contact.altering and standing.since_s > contact.altered_at_s
        if contact.rule == 14:  # a head current may show itself only once the boat turns
            contact.bold_turn_rad = clamp(
                0.95 * bold_turn_rad(contact, now.own, now.hull), contact.bold_turn_rad, math.pi
            )
        bold = not standing.on_route and is_bold(contact, order_of(standing))
        held = now_s - standing.since_s >= now.limits.hold_s
        contact.owes_alteration = not (held if bold else cut_short)
        contact.altering, contact.altered_at_s = bold, standing.since_s
