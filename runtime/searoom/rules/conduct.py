"""What the steering rules ask of own ship towards one other: the way to turn, and the side to pass on."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.motion.path import Approach
from searoom.picture.globe import rotate, wrap
from searoom.rules.contact import CROSSING, NO_ENCOUNTER, WELL_CLEAR_ROOM, Contact, room_at
from searoom.rules.encounters import barred_side, classify
from searoom.rules.situation import Situation
from searoom.units import DEGREE_RAD

SLIGHT_TURN_RAD = 6.0 * DEGREE_RAD
ROUND_TURN_RAD = 150.0 * DEGREE_RAD  # beyond this the boat might go round either way
CROSSED_RAD = 3.0 * DEGREE_RAD
PLAINLY_SLOWER = 0.9  # of own speed: a ship that is no slower is converging, not being overtaken

# From the worst.
BREACH, HARMLESS_BREACH, LAWFUL = range(3)


@kernel
def _has_crossed_ahead(contact: Contact, now: Situation) -> bool:
    """From port to starboard, of both the leg and the heading that follows it."""
    true_bearing_rad = math.atan2(contact.east_m - now.own.east_m, contact.north_m - now.own.north_m)
    heading_rad = setpoint_for(now.hull, now.own, Order(now.legs.leg_rad, now.hull.cruise_mps)).heading_rad
    to_starboard = (
        wrap(true_bearing_rad - heading_rad) > CROSSED_RAD and wrap(true_bearing_rad - now.legs.leg_rad) > 0.0
    )
    return to_starboard and rotate(contact.north_mps, contact.east_mps, -now.legs.leg_rad)[1] > 0.0


@kernel
def turns_to_barred_side(contact: Contact, order: Order, now: Situation) -> bool:
    """Beyond both the leg and the course at the onset: coming back from an alteration is no turn the wrong way."""
    leg_rad, present_rad = now.legs.leg_rad, now.standing.course_rad
    kind, bearing_rad = contact.encounter, contact.onset_bearing_rad
    side, onset_rad = contact.barred_side, contact.onset_course_rad
    if kind == NO_ENCOUNTER:  # a ship that is no risk would still misread a turn towards it
        kind, bearing_rad = classify(contact, now.own, leg_rad, PLAINLY_SLOWER * now.hull.cruise_mps)
        side, onset_rad = barred_side(kind, bearing_rad, now.limits), present_rad
    turn_rad = wrap(order.course_rad - present_rad)
    beyond_leg = side * (wrap(present_rad - leg_rad) + turn_rad) > SLIGHT_TURN_RAD
    beyond_onset = side * (wrap(present_rad - onset_rad) + turn_rad) > SLIGHT_TURN_RAD
    if order.speed_mps == 0.0 or not (
        (beyond_leg and beyond_onset) or (side != 0.0 and abs(turn_rad) > ROUND_TURN_RAD)
    ):
        return False
    from_port = kind == CROSSING and not now.limits.restricted and (bearing_rad < 0.0 or contact.encounter != kind)
    return not (from_port and _has_crossed_ahead(contact, now))  # Rule 17(c) is for a vessel on the port side


@kernel
def as_seen(order: Order, now: Situation) -> Order:
    """Others see the heading, and a boat that slows in a current must turn into it to keep its course."""
    on_leg = Order(now.legs.leg_rad, now.legs.speed_mps if now.legs.speed_mps > 0.0 else now.hull.cruise_mps)
    usual_crab_rad = setpoint_for(now.hull, now.own, on_leg).heading_rad - on_leg.course_rad
    return Order(setpoint_for(now.hull, now.own, order).heading_rad - usual_crab_rad, order.speed_mps)


@kernel
def conduct(contact: Contact, closest: Approach, seen: Order, rejoins: bool, now: Situation) -> int:
    """Of a path that comes so close, and begins with an order that others see as `seen`."""
    has_role, well_clear = contact.encounter != NO_ENCOUNTER, room_at(contact, closest.distance_m) > WELL_CLEAR_ROOM
    if contact.escort or (not has_role and (well_clear or closest.time_s == 0.0)):
        return LAWFUL
    excused = well_clear and contact.incidental
    # Port to port when head-on (Rule 14), and astern when crossing (Rule 15): either way it draws left.
    wrong_side = contact.leave_to_port and closest.segment > 0 and not closest.draws_left and not excused
    if wrong_side or (not (excused and rejoins) and turns_to_barred_side(contact, seen, now)):
        return HARMLESS_BREACH if well_clear else BREACH
    return LAWFUL
