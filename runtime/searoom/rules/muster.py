"""Goes through every contact once a tick, and keeps its role."""

import math
from typing import NamedTuple

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Path
from searoom.picture.globe import norm, rotate
from searoom.records import Rows
from searoom.rules.alteration import aspect_of, note_alteration, note_onset
from searoom.rules.conduct import note_wrong_turn
from searoom.rules.contact import (
    AMPLE_ROOM,
    NO_ENCOUNTER,
    Contact,
    has_duty,
    offset_of,
    range_of,
    set_margins,
)
from searoom.rules.encounters import bear_in_mind, begin_encounter, end_encounter, follow_visibility, forget_encounter
from searoom.rules.risk import is_warned_of
from searoom.rules.situation import Situation
from searoom.rules.stand_on import must_act


class Sailing(NamedTuple):
    """What the boat is doing."""

    order: Order
    ahead: Path
    home: Path  # along the route
    scratch: Path
    steering: bool


@kernel
def _range_m(contact: Contact, now: Situation) -> float:
    return range_of(contact, now.own) - contact.extent_m


@kernel
def _is_within_reach(contact: Contact, now: Situation) -> bool:
    own_mps = now.hull.top_mps + norm(now.own.mean_north_mps, now.own.mean_east_mps) / 2.0
    reach_m = (own_mps + norm(contact.north_mps, contact.east_mps)) * (now.limits.horizon_s + now.limits.escape_s / 2.0)
    return _range_m(contact, now) < reach_m + AMPLE_ROOM * contact.margin_m


@kernel
def _is_following(contact: Contact, now: Situation) -> bool:
    """An escort that is not ahead, or that is going own ship's way, keeps its own distance."""
    own = now.own
    north_m, east_m = offset_of(contact, own)
    ahead_m, _ = rotate(north_m, east_m, -own.heading_rad)
    its_way_mps, _ = rotate(contact.north_mps, contact.east_mps, -own.heading_rad)
    keeping_up = its_way_mps > 0.8 * norm(own.mean_north_mps, own.mean_east_mps)
    overrun = contact.age_s * norm(contact.north_mps, contact.east_mps) > _range_m(contact, now)  # only a guess
    return ahead_m < contact.extent_m or keeping_up or overrun


@kernel
def _keep_role(contact: Contact, now: Situation, sailing: Sailing, now_s: float, dt_s: float) -> bool:
    """True if it has just changed."""
    if contact.known_serial != contact.serial or not contact.present:
        forget_encounter(contact)
        contact.known_serial, contact.risk = contact.serial if contact.present else -1, math.nan
    contact.heeded, contact.warned, changed = contact.present, is_warned_of(contact), False
    if not contact.present:
        return False
    set_margins(contact, now.hull, now.limits, now.waters.confined)
    contact.reach_s = _range_m(contact, now) / (now.hull.top_mps + norm(contact.north_mps, contact.east_mps))
    order, ahead, home, scratch, steering = sailing
    avoiding = steering and not now.standing.on_route
    if steering and now.standing.fresh:
        note_wrong_turn(contact, aspect_of(order, now), now)
    if contact.encounter != NO_ENCOUNTER:
        end_encounter(contact, now, ahead, home if avoiding else ahead, avoiding, dt_s)
        if steering:  # advice that nobody follows shows nothing
            note_alteration(contact, now, now_s)
        changed = contact.encounter == NO_ENCOUNTER or follow_visibility(contact, now)
    if contact.encounter == NO_ENCOUNTER:
        contact.heeded = _is_within_reach(contact, now) and not (contact.escort and _is_following(contact, now))
        if contact.heeded and not contact.escort:
            bear_in_mind(contact, now, order, ahead, home if avoiding else ahead)
        changed = (contact.heeded and begin_encounter(contact, now, order, ahead, steering, False)) or changed
    if contact.holding and must_act(contact, now, order, ahead, scratch):
        contact.holding, changed = False, True
        note_onset(contact, now, order)
    return changed


@kernel
def muster(contacts: Rows[Contact], now: Situation, sailing: Sailing, now_s: float, dt_s: float) -> bool:
    """True if any duty has just changed."""
    changed = busy = False
    for contact in contacts:
        changed = _keep_role(contact, now, sailing, now_s, dt_s) or changed
        busy = busy or has_duty(contact)
    for contact in contacts:
        if busy and contact.heeded and contact.encounter == NO_ENCOUNTER:
            changed = begin_encounter(contact, now, sailing.order, sailing.ahead, sailing.steering, True) or changed
    now.standing.fresh = False
    return changed
