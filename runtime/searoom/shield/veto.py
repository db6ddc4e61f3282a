"""Every order passes through here before it stands."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull, state_of
from searoom.motion.path import Path, begin
from searoom.motion.rollout import roll_out
from searoom.picture.estimator import Own
from searoom.records import Rows
from searoom.rules.contact import LEAST_ROOM, Contact
from searoom.rules.limits import Limits
from searoom.rules.menu import BY_ROUTE, BY_SHIELD, KEEP, OPTIONS, ROUTE, Menu, Standing, order_at, order_of
from searoom.rules.permit import preference
from searoom.shield.escapes import ESCAPES, escape_at, has_way_out, least_room

FLIGHT_PRICE = 0.15  # of room: top speed is for when it gains something


@kernel
def _fall_back(
    menu: Menu, own: Own, hull: Hull, limits: Limits, standing: Standing, contacts: Rows[Contact], path: Path
) -> tuple[int, Order, float]:
    """The best of the menu and the escapes, each rolled out and held. There is always an answer."""
    best, best_order, best_room, best_score = KEEP, order_of(standing), -math.inf, -math.inf
    for option in range(KEEP, OPTIONS + ESCAPES):
        on_menu = option < OPTIONS
        order = order_at(menu, option) if on_menu else escape_at(option - OPTIONS, hull, own.heading_rad)
        order = order_of(standing) if option == KEEP else order
        begin(path, own.north_m, own.east_m)
        roll_out(path, hull, own, state_of(own), order, limits.escape_s)
        room, _ = least_room(path, contacts, best_room - 0.5 if best_room < LEAST_ROOM else LEAST_ROOM)
        score = preference(room, on_menu and bool(menu.lawful[option]), option == KEEP)
        score -= FLIGHT_PRICE if order.speed_mps > menu.full_speed_mps else 0.0
        # However it is priced, an order that keeps clear beats one that does not.
        score += 1.0 if room >= LEAST_ROOM else 0.0
        if score > best_score:
            best, best_order, best_room, best_score = option, order, room, score
    return best, best_order, best_room


@kernel
def approve(
    proposal: int,
    by: int,
    menu: Menu,
    own: Own,
    hull: Hull,
    limits: Limits,
    standing: Standing,
    contacts: Rows[Contact],
    path: Path,
    now_s: float,
) -> None:
    """Make the proposal the standing order if it is safe, and otherwise the shield's own choice."""
    option, order = proposal, order_at(menu, proposal)
    standing.safe = has_way_out(order, own, hull, limits, contacts, path)
    if not standing.safe:
        standing.cause_mmsi = least_room(path, contacts, -math.inf)[1]
        option, order, room = _fall_back(menu, own, hull, limits, standing, contacts, path)
        standing.safe, by = room >= LEAST_ROOM, BY_SHIELD
    unchanged = standing.on_route if option == ROUTE else order == order_of(standing) and not standing.on_route
    standing.since_s = standing.since_s if unchanged else now_s
    standing.course_rad, standing.speed_mps, standing.on_route = (
        order.course_rad,
        order.speed_mps,
        option == ROUTE,
    )
    standing.by = BY_ROUTE if option == ROUTE else by
    standing.lawful = option < OPTIONS and bool(menu.lawful[option])
