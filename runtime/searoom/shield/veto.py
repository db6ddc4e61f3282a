"""Every order passes through here before it stands."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import SURE_RUDDER, state_of
from searoom.motion.path import Path, approach, begin
from searoom.motion.rollout import roll_out
from searoom.picture.globe import clamp
from searoom.rules.alteration import aspect_of
from searoom.rules.conduct import LAWFUL, conduct
from searoom.rules.contact import LEAST_ROOM
from searoom.rules.menu import KEEP, OPTIONS, ROUTE, Menu, is_lane, order_at, standing_option
from searoom.rules.permit import STANDING_BONUS
from searoom.rules.situation import BY_ROUTE, BY_SHIELD, Situation, course_made_good, off_leg_rad, order_of
from searoom.shield.escapes import (
    ESCAPES,
    SHORE_SHARE,
    escape_at,
    has_way_out,
    least_room,
    route_keeps_off,
    route_leads_out,
    shore_shortfall,
)

FLIGHT_PRICE = 0.15  # of room: top speed is for when it gains something
PROGRESS_PRICE = 0.05
RELEASE_ROOM = 0.8
RELEASE_LOOKS = 0.5
NO_OBJECTION = -1
SAFE_BONUS, LAWFUL_BONUS = 10.0, 5.0


@kernel
def _held_room(order: Order, rudder_share: float, now: Situation, path: Path) -> tuple[float, int]:
    """The room that an order keeps if it is held, and from whom. Touching the shore counts as touching a ship."""
    begin(path, now.own.north_m, now.own.east_m)
    roll_out(path, now.hull, now.own, state_of(now.own), order, now.limits.escape_s, rudder_share)
    shortfall = shore_shortfall(path, order, now, False) / (SHORE_SHARE * now.waters.tightness)
    room, serial = least_room(path, now.contacts, -math.inf, math.inf)
    ashore = LEAST_ROOM * (0.999 - shortfall) if shortfall > 0.0 else math.inf
    return (room, serial) if room < ashore else (ashore, 0)


@kernel
def _keeps_rules(order: Order, now: Situation, rolled_out: Path) -> bool:
    shown = aspect_of(order, now)
    for contact in now.contacts:
        if conduct(contact, approach(rolled_out, contact, math.inf), shown, False, now) != LAWFUL:
            return False
    return True


@kernel
def _merit(order: Order, room: float, is_standing: bool, full_mps: float, now: Situation, rolled_out: Path) -> float:
    """Safe, then lawful, then roomy."""
    merit = room + (STANDING_BONUS * clamp(room, 0.0, 1.0) if is_standing else 0.0)
    if room >= LEAST_ROOM:
        progress = math.cos(order.course_rad - now.legs.course_rad) + (order.speed_mps > 0.0) * 2.0
        merit += SAFE_BONUS + PROGRESS_PRICE * progress + LAWFUL_BONUS * _keeps_rules(order, now, rolled_out)
    return merit - (FLIGHT_PRICE if order.speed_mps > full_mps else 0.0)


@kernel
def _fall_back(menu: Menu, rudder_share: float, now: Situation, path: Path) -> tuple[int, Order, float]:
    """The best of the menu and the escapes. There is always an answer."""
    best, best_order, best_room, best_score = KEEP, order_of(now.standing), -math.inf, -math.inf
    course_rad = course_made_good(now, now.own.heading_rad, now.own.water_speed_mps)
    for option in range(KEEP, OPTIONS + ESCAPES):
        order = order_at(menu, option) if option < OPTIONS else escape_at(option - OPTIONS, now, course_rad)
        order = order_of(now.standing) if option == KEEP else order
        room, _ = _held_room(order, rudder_share, now, path)
        score = _merit(order, room, option == KEEP, menu.full_speed_mps, now, path)
        if score > best_score:
            best, best_order, best_room, best_score = option, order, room, score
    return best, best_order, best_room


@kernel
def _undoes_a_turn_off_the_shore(now: Situation, path: Path) -> bool:
    """The route may lie round the other way. Given the helm by turns, the two would steer straight along the bank."""
    if now.standing.by != BY_SHIELD or now.standing.cause != 0 or now.legs.speed_mps == 0.0:
        return False
    return not route_keeps_off(now, RELEASE_LOOKS * now.limits.look_m, SURE_RUDDER, path)[0]


@kernel
def _objection(order: Order, on_route: bool, now: Situation, path: Path) -> int:
    """Whose track bars an order, or 0 for the shore, or NO_OBJECTION.

    An order that would end the shield's own, only for it to begin again, is barred too.
    """
    if on_route and _undoes_a_turn_off_the_shore(now, path):
        return 0
    safe, fleeing = has_way_out(order, on_route, now, path), now.standing.by == BY_SHIELD and now.standing.cause != 0
    if safe and not fleeing:
        return NO_OBJECTION
    room, serial = _held_room(order, SURE_RUDDER, now, path)
    return serial if not safe or (serial != 0 and room < RELEASE_ROOM) else NO_OBJECTION


@kernel
def approve(proposal: int, by: int, menu: Menu, now: Situation, path: Path, now_s: float) -> None:
    """Make the proposal the standing order if it is safe, and otherwise the shield's own choice."""
    standing, option, order = now.standing, proposal, order_at(menu, proposal)
    standing.safe, standing.lawful = True, menu.conduct[option] == LAWFUL
    objection = _objection(order, option == ROUTE, now, path)
    if objection != NO_OBJECTION:
        standing.cause = objection
        for rudder_share in (SURE_RUDDER, 1.0):  # with nothing safe, nothing is kept in reserve
            option, order, room = _fall_back(menu, rudder_share, now, path)
            standing.safe, by = room >= LEAST_ROOM, BY_SHIELD
            if standing.safe:
                break
        if not standing.safe and proposal == ROUTE and route_leads_out(now, 1.0, path):
            option, order, standing.safe = ROUTE, order_at(menu, ROUTE), True
        _held_room(order, 1.0, now, path)
        standing.lawful = _keeps_rules(order, now, path)
    make_it_so(option, order, by, now, now_s)


@kernel
def make_it_so(option: int, order: Order, by: int, now: Situation, now_s: float) -> None:
    standing = now.standing
    if option != standing_option(standing):
        standing.since_s, standing.fresh = now_s, True
    # The shield judged a fixed course, so that is what its own order is.
    in_lane = by != BY_SHIELD and is_lane(option, standing)
    if in_lane and option != KEEP:
        standing.lane_m, standing.swing = now.legs.cross_track_m, math.copysign(1.0, off_leg_rad(now))
    standing.course_rad, standing.speed_mps = order
    standing.on_route, standing.in_lane = option == ROUTE, in_lane
    standing.by = BY_ROUTE if option == ROUTE else by
