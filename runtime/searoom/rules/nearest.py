"""Sorts the contacts that are heeded into ships to avoid and fixed obstacles, as many as a tick has time for."""

import math

from searoom.kernel import kernel
from searoom.motion.waters import charted
from searoom.picture.globe import clamp, rotate
from searoom.picture.shore import Berth
from searoom.records import Rows
from searoom.rules.contact import Contact
from searoom.rules.situation import Situation

MAX_SHIPS, MAX_BERTHS = 200, 500
SMALL_BOAT_RADIUS_M = 5.0
BERTH_LOOKS = 4.0  # a vessel lying still is an obstacle within this many look-ahead distances
_ANY_SHIP = 8.0  # reaches
_HALVINGS = 12


@kernel
def _moor(berth: Berth, contact: Contact, now: Situation) -> None:
    """Its outline if its heading and beam are known, and otherwise the circle that it could swing in."""
    sized = contact.half_beam_m > 0.0
    outlined = sized and not math.isnan(contact.heading_rad)
    radius_m = contact.radius_m if sized else clamp(contact.radius_m, 0.0, SMALL_BOAT_RADIUS_M)
    berth.radius_m = contact.half_beam_m if outlined else radius_m
    berth.doubt_m = contact.radius_m - berth.radius_m
    north_m, east_m = rotate(radius_m - berth.radius_m, 0.0, contact.heading_rad if outlined else 0.0)
    berth.a_north_m, berth.a_east_m = charted(now.waters, contact.north_m + north_m, contact.east_m + east_m)
    berth.b_north_m, berth.b_east_m = charted(now.waters, contact.north_m - north_m, contact.east_m - east_m)


@kernel
def _count(contacts: Rows[Contact], moving: bool, within_s: float) -> int:
    count = 0
    for contact in contacts:
        count += contact.heeded and contact.moving == moving and contact.reach_s < within_s
    return count


@kernel
def _cut_off_s(contacts: Rows[Contact], moving: bool, within_s: float, most: int) -> tuple[float, float]:
    """There is room for all that can be met within the first time, and for some up to the second."""
    if len(contacts) <= most or _count(contacts, moving, within_s) <= most:
        return within_s, within_s
    low_s, high_s = 0.0, within_s
    for _ in range(_HALVINGS):
        middle_s = (low_s + high_s) / 2.0
        low_s, high_s = (middle_s, high_s) if _count(contacts, moving, middle_s) <= most else (low_s, middle_s)
    return low_s, high_s


@kernel
def sort_out(
    contacts: Rows[Contact], near: Rows[Contact], berths: Rows[Berth], now: Situation
) -> tuple[int, int, bool]:
    """Returns the numbers put in `near` and in `berths`, and whether any had to be left out."""
    ships_s = _cut_off_s(contacts, True, _ANY_SHIP * now.limits.reach_s, len(near))
    berths_s = _cut_off_s(contacts, False, BERTH_LOOKS * now.limits.look_m / now.hull.top_mps, len(berths))
    ships, moored, crowded = 0, 0, ships_s[0] < ships_s[1] or berths_s[0] < berths_s[1]
    for marginal in (False, True):
        if marginal and not crowded:
            break
        for contact in contacts:
            sure_s, last_s = ships_s if contact.moving else berths_s
            if not contact.heeded or contact.reach_s >= last_s or (contact.reach_s >= sure_s) != marginal:
                continue
            if contact.moving and ships < len(near):
                near[ships] = contact
                ships += 1
            elif not contact.moving and moored < len(berths):
                _moor(berths[moored], contact, now)
                moored += 1
    return ships, moored, crowded
