"""Rule 8(b): an alteration is large enough, and held for long enough, to be readily apparent."""

from typing import NamedTuple

from searoom.kernel import kernel
from searoom.motion.control import Order, setpoint_for
from searoom.picture.globe import wrap
from searoom.rules.contact import Contact
from searoom.rules.situation import Situation, order_of
from searoom.units import DEGREE_RAD

BOLD_TURN_RAD = 29.5 * DEGREE_RAD
CORRECTION_RAD = 12.0 * DEGREE_RAD
BOLD_SPEED = 0.501  # of the speed at the onset


class Aspect(NamedTuple):
    """An order as others see it: the course on their plotter, and the heading by eye. A current parts the two."""

    course_rad: float
    heading_rad: float
    speed_mps: float


@kernel
def aspect_of(order: Order, now: Situation) -> Aspect:
    return Aspect(order.course_rad, setpoint_for(now.hull, now.own, order).heading_rad, order.speed_mps)


@kernel
def note_onset(contact: Contact, now: Situation, sailing: Order) -> None:
    """Alterations are measured from here, but not from the small corrections that hold a boat to its leg."""
    on_leg = now.standing.on_route and abs(wrap(sailing.course_rad - now.legs.leg_rad)) < CORRECTION_RAD
    onset = Order(now.legs.leg_rad if on_leg else sailing.course_rad, sailing.speed_mps)
    contact.onset_course_rad, contact.onset_heading_rad, contact.onset_speed_mps = aspect_of(onset, now)


@kernel
def is_bold(contact: Contact, shown: Aspect) -> bool:
    turn_rad = wrap(shown.course_rad - contact.onset_course_rad)
    turned = (
        abs(turn_rad) >= BOLD_TURN_RAD and abs(wrap(shown.heading_rad - contact.onset_heading_rad)) >= BOLD_TURN_RAD
    )
    if contact.rule == 14:  # which asks for a turn to starboard
        return turned and turn_rad > 0.0 and shown.speed_mps > 0.0
    return turned or shown.speed_mps <= BOLD_SPEED * contact.onset_speed_mps


@kernel
def note_alteration(contact: Contact, now: Situation, now_s: float) -> None:
    """An alteration has been shown once it has been held for long enough, or for as long as it could be."""
    standing = now.standing
    if contact.owes_alteration and not contact.holding:
        note_onset(contact, now, Order(contact.onset_course_rad, contact.onset_speed_mps))  # the current as now known
        cut_short = contact.altering and standing.since_s > contact.altered_at_s
        bold = not standing.on_route and is_bold(contact, aspect_of(order_of(standing), now))
        slowing_s = 2.0 * now.hull.surge_t_s if standing.speed_mps <= BOLD_SPEED * contact.onset_speed_mps else 0.0
        held = now_s - standing.since_s >= now.limits.hold_s + slowing_s
        contact.owes_alteration = not (held if bold else cut_short)
        contact.altering, contact.altered_at_s = bold, standing.since_s
