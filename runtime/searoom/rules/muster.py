"""Goes through every contact once a tick: keeps its role, and sorts it into ships to avoid and fixed obstacles."""

import math

from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.path import Path
from searoom.motion.waters import charted
from searoom.picture.globe import clamp, norm, rotate
from searoom.picture.shore import Berth
from searoom.records import Rows
from searoom.rules.alteration import note_alteration, note_onset
from searoom.rules.conduct import has_turned_to_barred_side
from searoom.rules.contact import AMPLE_ROOM, EITHER_SIDE, NO_ENCOUNTER, Contact, has_duty, set_margins
from searoom.rules.encounters import begin_encounter, end_encounter, follow_visibility, forget_encounter
from searoom.rules.situation import Situation
from searoom.rules.stand_on import must_act

SMALL_BOAT_RADIUS_M = 5.0
BERTH_LOOKS = 4.0  # a vessel lying still is an obstacle within this many look-ahead distances


@kernel
def _range_m(contact: Contact, now: Situation) -> float:
    return norm(contact.north_m - now.own.north_m, contact.east_m - now.own.east_m) - contact.extent_m


@kernel
def _is_within_reach(contact: Contact, now: Situation) -> bool:
    own_mps = now.hull.top_mps + norm(now.own.mean_north_mps, now.own.mean_east_mps) / 2.0
    reach_m = (own_mps + norm(contact.north_mps, contact.east_mps)) * (now.limits.horizon_s + now.limits.escape_s / 2.0)
    return _range_m(contact, now) < reach_m + AMPLE_ROOM * contact.margin_m


@kernel
def _is_following(contact: Contact, now: Situation) -> bool:
    """An escort that is not ahead, or that is going own ship's way, keeps its own distance."""
    own = now.own
    ahead_m, _ = rotate(contact.north_m - own.north_m, contact.east_m - own.east_m, -own.heading_rad)
    its_way_mps, _ = rotate(contact.north_mps, contact.east_mps, -own.heading_rad)
    keeping_up = its_way_mps > 0.8 * norm(own.mean_north_mps, own.mean_east_mps)
    overrun = contact.age_s * norm(contact.north_mps, contact.east_mps) > _range_m(contact, now)  # only a guess
    return ahead_m < contact.extent_m or keeping_up or overrun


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
def _keep_role(
    contact: Contact,
    now: Situation,
    sailing: Order,
    ahead: Path,
    home: Path,
    scratch: Path,
    steering: bool,
    now_s: float,
    dt_s: float,
) -> bool:
    """True if it has just changed."""
    if contact.known_mmsi != contact.mmsi or not contact.present:
        forget_encounter(contact)
        contact.known_mmsi, contact.risk = contact.mmsi if contact.present else -1, math.nan
    contact.heeded, changed = contact.present, False
    if not contact.present:
        return False
    set_margins(contact, now.hull, now.limits)
    avoiding = steering and not now.standing.on_route
    if contact.encounter != NO_ENCOUNTER:
        end_encounter(contact, now, ahead, home if avoiding else ahead, avoiding, dt_s)
        if steering:  # advice that nobody follows shows nothing
            note_alteration(contact, now, now_s)
        if contact.barred_side != EITHER_SIDE and avoiding and not now.standing.lawful:
            contact.wronged = contact.wronged or has_turned_to_barred_side(contact, now)
        changed = contact.encounter == NO_ENCOUNTER or follow_visibility(contact, now)
    if contact.encounter == NO_ENCOUNTER:
        contact.heeded = _is_within_reach(contact, now) and not (contact.escort and _is_following(contact, now))
        changed = (contact.heeded and begin_encounter(contact, now, sailing, ahead, steering, False)) or changed
    if contact.holding and must_act(contact, now, sailing, ahead, scratch):
        contact.holding, changed = False, True
        note_onset(contact, now, sailing)
    return changed


@kernel
def muster(
    contacts: Rows[Contact],
    near: Rows[Contact],
    berths: Rows[Berth],
    now: Situation,
    sailing: Order,
    ahead: Path,
    home: Path,
    scratch: Path,
    steering: bool,
    now_s: float,
    dt_s: float,
) -> tuple[int, int, bool]:
    """Returns the numbers put in `near` and in `berths`, and whether any duty has just changed."""
    changed = busy = False
    for contact in contacts:
        changed = _keep_role(contact, now, sailing, ahead, home, scratch, steering, now_s, dt_s) or changed
        busy = busy or has_duty(contact)
    ships = moored = 0
    for contact in contacts:
        if not contact.heeded:
            continue
        if busy and contact.encounter == NO_ENCOUNTER:
            changed = begin_encounter(contact, now, sailing, ahead, steering, True) or changed
        if contact.moving:
            near[ships] = contact
            ships += 1
        elif _range_m(contact, now) < BERTH_LOOKS * now.limits.look_m:
            _moor(berths[moored], contact, now)
            moored += 1
    return ships, moored, changed
