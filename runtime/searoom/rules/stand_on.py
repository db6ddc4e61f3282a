"""When a stand-on vessel stops holding on and acts (Rule 17(a)(ii))."""

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Path, approach
from searoom.rules.contact import PORT, Contact, range_of, room_at, room_on
from searoom.rules.menu import sketch_course
from searoom.rules.situation import Situation
from searoom.units import DEGREE_RAD

ESCAPE_ROOM = 1.4  # act while a lawful escape still has this much in hand
FAR_ESCAPE_ROOM = 0.9  # or this much, while the other still has good time to act
CLOSE_QUARTERS = 2.6  # sidesteps, in time or in range
HOLD_ROOM = 0.95  # a ship that is passing this well is keeping clear
ESCAPES = ((50.0, 1.0), (90.0, 1.0), (0.0, 0.0), (-50.0, 1.0), (-90.0, 1.0))  # degrees of turn, and share of speed


@kernel
def _spoilt_by_another(path: Path, now: Situation) -> bool:
    for other in now.contacts:
        if room_on(other, approach(path, other, now.limits.escape_s)) < 1.0:
            return True
    return False


@kernel
def _has_escape(contact: Contact, now: Situation, sailing: Order, wait_s: float, close: bool, path: Path) -> bool:
    """Whether a lawful manoeuvre would still keep room in hand, after holding on for a while longer."""
    own, no_port_turn = now.own, contact.barred_side == PORT
    for other in now.contacts:
        no_port_turn = no_port_turn or other.barred_side == PORT
    # Far off, a late report is no reason to stop standing on.
    wanted = ESCAPE_ROOM if close else FAR_ESCAPE_ROOM - contact.uncertainty_m / contact.margin_m
    for turn_deg, speed in ESCAPES:
        escape = Order(sailing.course_rad + turn_deg * DEGREE_RAD, speed * now.hull.cruise_mps)
        if (turn_deg >= 0.0 or not no_port_turn) and sketch_course(path, escape, False, now):
            for index in range(1, path.count):  # holding on puts the whole manoeuvre later, and farther along
                path.time_s[index] += wait_s
                path.north_m[index] += own.mean_north_mps * wait_s
                path.east_m[index] += own.mean_east_mps * wait_s
            room = room_at(contact, approach(path, contact, now.limits.reach_s).distance_m)
            if room >= wanted and not (close and _spoilt_by_another(path, now)):
                return True
    return False


@kernel
def must_act(contact: Contact, now: Situation, sailing: Order, ahead: Path, scratch: Path) -> bool:
    """True when the other is not keeping clear, and waiting longer would cost the last good escape."""
    closest, wait_s = approach(ahead, contact, now.limits.horizon_s), now.limits.hold_s / 2.0
    if room_on(contact, closest) >= HOLD_ROOM:
        return False
    aside_m = contact.margin_m + contact.radius_m
    soon = closest.time_s < CLOSE_QUARTERS * (now.limits.turn_s + aside_m / now.hull.cruise_mps)
    near = range_of(contact, now.own) < CLOSE_QUARTERS * aside_m
    return closest.time_s < wait_s or not _has_escape(contact, now, sailing, wait_s, soon or near, scratch)
