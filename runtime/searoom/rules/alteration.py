"""Rule 8(b): an alteration is large enough, and held for long enough, to be readily apparent."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.picture.globe import clamp, wrap
from searoom.rules.contact import Contact
from searoom.rules.situation import Situation, order_of
from searoom.units import DEGREE_RAD

BOLD_TURN_RAD = 30.0 * DEGREE_RAD
BOLD_SPEED = 0.501  # of the speed at the onset


@kernel
def _bold_turn_rad(contact: Contact, now: Situation) -> float:
    """Others see the heading, which a head current turns less than the course."""
    onset = Order(contact.onset_course_rad, contact.onset_speed_mps)
    turned = setpoint_for(now.hull, now.own, Order(onset.course_rad + BOLD_TURN_RAD, onset.speed_mps))
    seen_rad = wrap(turned.heading_rad - setpoint_for(now.hull, now.own, onset).heading_rad)
    return BOLD_TURN_RAD / clamp(seen_rad / BOLD_TURN_RAD, 0.6, 1.0)


@kernel
def note_onset(contact: Contact, now: Situation, sailing: Order) -> None:
    """Alterations are measured from here."""
    contact.onset_course_rad, contact.onset_speed_mps = sailing.course_rad, sailing.speed_mps
    contact.bold_turn_rad = _bold_turn_rad(contact, now)


@kernel
def is_bold(contact: Contact, order: Order) -> bool:
    turn_rad = wrap(order.course_rad - contact.onset_course_rad)
    if contact.rule == 14:  # which asks for a turn
        return turn_rad >= contact.bold_turn_rad and order.speed_mps > 0.0
    return order.speed_mps <= BOLD_SPEED * contact.onset_speed_mps or abs(turn_rad) >= contact.bold_turn_rad


@kernel
def note_alteration(contact: Contact, now: Situation, now_s: float) -> None:
    """An alteration has been shown once it has been held for long enough, or for as long as it could be."""
    standing = now.standing
    if contact.owes_alteration and not contact.holding:
        cut_short = contact.altering and standing.since_s > contact.altered_at_s
        if contact.rule == 14:  # a head current may show itself only once the boat turns
            contact.bold_turn_rad = clamp(0.95 * _bold_turn_rad(contact, now), contact.bold_turn_rad, math.pi)
        bold = not standing.on_route and is_bold(contact, order_of(standing))
        held = now_s - standing.since_s >= now.limits.hold_s
        contact.owes_alteration = not (held if bold else cut_short)
        contact.altering, contact.altered_at_s = bold, standing.since_s
