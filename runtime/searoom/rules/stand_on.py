"""When a stand-on vessel stops holding on and acts (Rule 17(a)(ii))."""

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull
from searoom.motion.path import Path, approach
from searoom.motion.sketch import sketch_order
from searoom.picture.estimator import Own
from searoom.rules.contact import Contact, room_at, room_on
from searoom.rules.limits import Limits
from searoom.units import DEGREE_RAD

ESCAPE_ROOM = 1.4  # act while a lawful escape still has this much in hand
HOLD_ROOM = 0.95  # a ship that is passing this well is keeping clear


@kernel
def must_act(
    contact: Contact, own: Own, hull: Hull, limits: Limits, sailing: Order, ahead: Path, scratch: Path
) -> bool:
    """True when the other is not keeping clear, and waiting longer would cost the last good escape."""
    closest = approach(ahead, contact, limits.horizon_s)
    if room_on(contact, closest) >= HOLD_ROOM:
        return False
    # Holding on for a while is the same as the target running on, relative to own ship.
    wait_s = limits.hold_s / 2.0
    north_m, east_m = contact.north_m, contact.east_m
    contact.north_m += (contact.north_mps - own.mean_north_mps) * wait_s
    contact.east_m += (contact.east_mps - own.mean_east_mps) * wait_s
    best_room = 0.0
    for turn_deg, speed in ((50.0, 1.0), (90.0, 1.0), (0.0, 0.0), (-50.0, 1.0), (-90.0, 1.0)):
        if turn_deg >= 0.0 or not contact.no_port_turn:
            escape = Order(sailing.course_rad + turn_deg * DEGREE_RAD, speed * hull.cruise_mps)
            sketch_order(scratch, hull, own, escape, limits.reach_s)
            room = room_at(contact, approach(scratch, contact, limits.reach_s).distance_m)
            best_room = room if room > best_room else best_room
    contact.north_m, contact.east_m = north_m, east_m
    return best_room < ESCAPE_ROOM or closest.time_s < wait_s
