"""Whether an order leaves a way out."""

import math

import numpy as np

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import Hull, state_of
from searoom.motion.path import Path, approach, begin
from searoom.motion.rollout import roll_out
from searoom.picture.estimator import Own
from searoom.records import Rows
from searoom.rules.contact import AMPLE_ROOM, LEAST_ROOM, Contact, room_on
from searoom.rules.limits import Limits

# Turns from the present heading, at top speed; and last, stopping. Starboard is tried first.
ESCAPE_TURNS_RAD = np.radians((45.0, 90.0, -45.0, -90.0, 135.0, -135.0, 0.0, 179.0))
ESCAPES = len(ESCAPE_TURNS_RAD) + 1

COMMITMENT = 2.0  # decisions: one to follow the order, and one for the next to come late


@kernel
def escape_at(index: int, hull: Hull, heading_rad: float) -> Order:
    if index == len(ESCAPE_TURNS_RAD):
        return Order(heading_rad, 0.0)
    return Order(heading_rad + ESCAPE_TURNS_RAD[index], hull.top_mps)


@kernel
def least_room(path: Path, contacts: Rows[Contact], give_up_below: float) -> tuple[float, int]:
    """The least room along a path, and the MMSI that sets it."""
    least, mmsi = AMPLE_ROOM, 0
    for contact in contacts:
        room = room_on(contact, approach(path, contact, math.inf))
        if room < least:
            least, mmsi = room, contact.mmsi
            if least < give_up_below:
                break
    return least, mmsi


@kernel
def has_way_out(order: Order, own: Own, hull: Hull, limits: Limits, contacts: Rows[Contact], path: Path) -> bool:
    """An order is safe when the boat can follow it until the next decision, and then keep clear somehow."""
    if len(contacts) == 0:
        return True
    begin(path, own.north_m, own.east_m)
    state = roll_out(path, hull, own, state_of(own), order, COMMITMENT * limits.decision_s)
    committed = path.count
    for index in range(-1, ESCAPES):
        path.count = committed
        escape = order if index < 0 else escape_at(index, hull, state.heading_rad)
        roll_out(path, hull, own, state, escape, limits.escape_s)
        if least_room(path, contacts, LEAST_ROOM)[0] >= LEAST_ROOM:
            return True
    return False
