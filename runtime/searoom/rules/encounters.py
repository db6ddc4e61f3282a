"""Roles: latched when risk of collision first exists, and kept until the ship is past or the risk has ended."""

import math

from searoom.kernel import kernel
from searoom.motion.control import STEERAGE_WAY, Order
from searoom.motion.path import Approach, Path, approach, course_on
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.rules.alteration import note_onset
from searoom.rules.contact import (
    AMPLE_ROOM,
    CROSSING,
    EITHER_SIDE,
    HEAD_ON,
    NO_ENCOUNTER,
    OVERTAKEN,
    OVERTAKING,
    PORT,
    STARBOARD,
    STATIONARY,
    Contact,
    bearing_of,
    offset_of,
    planning_room,
    range_of,
    room_at,
    room_on,
)
from searoom.rules.cpa import cpa
from searoom.rules.limits import Limits
from searoom.rules.situation import Situation
from searoom.units import DEGREE_RAD

ABAFT_THE_BEAM_RAD = 112.5 * DEGREE_RAD  # Rule 13(b)
ABEAM_RAD = 88.0 * DEGREE_RAD
RIGHT_ASTERN_RAD = 172.0 * DEGREE_RAD
RECIPROCAL_RAD = 15.0 * DEGREE_RAD  # generous: when in doubt, assume head-on (Rule 14(c))
FINE_ON_THE_BOW_RAD = 30.0 * DEGREE_RAD
SAME_LEG_RAD = 15.0 * DEGREE_RAD

# Risk exists below this much room. A distant prediction is less sure, and in doubt risk exists (Rule 7(a)).
RISK_ROOM_NEAR, RISK_ROOM_FAR = 0.95, 1.1
LOOMING = 1.22  # horizons: a boat that must alter anyway looks this far ahead, so that one alteration serves for all
NEVER_SO_NEAR = 1.15  # of the least range so far
FORGOTTEN_ROOM = 10.0
CLEARLY_OPENING = 0.25  # of the relative speed
COURSE_DOUBT = 0.03  # of the distance that a ship has yet to run
DOUBT_ROOM = 0.85
DOUBT_WAIT = 0.6  # of the horizon
LATER_LEG_WAIT = 0.4  # of the horizon: risk on a later leg is left until the boat is on that leg, or this near


@kernel
def classify(contact: Contact, own: Own, course_rad: float, speed_mps: float) -> tuple[int, float]:
    """The kind of encounter, and the target's bearing from own course."""
    true_bearing_rad = bearing_of(contact, own)
    its_course_rad = math.atan2(contact.east_mps, contact.north_mps)
    its_speed_mps = norm(contact.north_mps, contact.east_mps)
    bearing_rad = wrap(true_bearing_rad - course_rad)
    aspect_rad = wrap(true_bearing_rad + math.pi - its_course_rad)
    off_reciprocal_rad = abs(wrap(its_course_rad + math.pi - course_rad))
    end_on = abs(bearing_rad) < RECIPROCAL_RAD and abs(aspect_rad) < RECIPROCAL_RAD
    kind = CROSSING
    if its_speed_mps == 0.0:
        kind = STATIONARY
    elif abs(aspect_rad) > ABAFT_THE_BEAM_RAD and speed_mps > its_speed_mps:
        kind = OVERTAKING
    elif abs(bearing_rad) > ABAFT_THE_BEAM_RAD:
        kind = OVERTAKEN
    elif end_on or (off_reciprocal_rad < RECIPROCAL_RAD and abs(bearing_rad) < FINE_ON_THE_BOW_RAD):
        kind = HEAD_ON
    return kind, bearing_rad


@kernel
def _governing_rule(contact: Contact, to_starboard: bool, limits: Limits) -> int:
    """Rule 17 makes own ship the stand-on vessel. Rule 2 is for a boat that cannot count on being seen."""
    kind = contact.encounter
    if kind == STATIONARY:
        return 8
    if limits.restricted:
        return 19
    if kind == OVERTAKING:
        return 13
    if contact.privileged and kind != OVERTAKEN:  # whatever overtakes keeps clear (Rule 13(a))
        return 18
    if kind == HEAD_ON or (kind == CROSSING and to_starboard):
        return 14 if kind == HEAD_ON else 15
    return 17 if limits.stand_on else 2


@kernel
def barred_side(kind: int, bearing_rad: float, limits: Limits) -> float:
    if not limits.restricted:
        return PORT if kind == HEAD_ON or kind == CROSSING else EITHER_SIDE  # Rules 14, 15 and 17(c)
    if kind == OVERTAKING or kind == STATIONARY or abs(bearing_rad) > RIGHT_ASTERN_RAD:
        return EITHER_SIDE
    return STARBOARD if bearing_rad > ABEAM_RAD else PORT  # Rule 19(d)


@kernel
def _take_role(contact: Contact, limits: Limits) -> None:
    """From the encounter as it was at the onset."""
    kind, bearing_rad = contact.encounter, contact.onset_bearing_rad
    contact.rule = _governing_rule(contact, bearing_rad > 0.0, limits)
    contact.stands_on = contact.holding = contact.rule == 17
    side = barred_side(kind, bearing_rad, limits)
    contact.barred_side, contact.wronged = side, contact.wronged and side == contact.barred_side
    gives_way_to_starboard = kind == HEAD_ON or (kind == CROSSING and bearing_rad > 0.0)
    contact.leave_to_port = contact.onset_speed_mps > 0.0 and gives_way_to_starboard and contact.barred_side == PORT


@kernel
def _latch(contact: Contact, now: Situation, sailing: Order, course_rad: float) -> None:
    making_way = sailing.speed_mps > STEERAGE_WAY * now.hull.cruise_mps / 2.0
    # A boat that has only paused for another ship is still bound the same way.
    bound_rad = course_rad if making_way else now.own.heading_rad
    contact.encounter, contact.onset_bearing_rad = classify(contact, now.own, bound_rad, sailing.speed_mps)
    contact.owes_alteration, contact.altering = making_way and contact.encounter != STATIONARY, False
    note_onset(contact, now, sailing if making_way else Order(bound_rad, 0.0))
    _take_role(contact, now.limits)


@kernel
def follow_visibility(contact: Contact, now: Situation) -> bool:
    """Move an encounter under Rule 19, or back, without losing a manoeuvre that is under way. True if it moved."""
    if contact.encounter == STATIONARY or (contact.rule == 19) == now.limits.restricted:
        return False
    _take_role(contact, now.limits)
    contact.holding = contact.holding and now.standing.on_route
    return True


@kernel
def _bearing_is_steady(contact: Contact, own: Own, limits: Limits) -> bool:
    north_mps, east_mps = contact.north_mps - own.mean_north_mps, contact.east_mps - own.mean_east_mps
    north_m, east_m = offset_of(contact, own)
    cpa_m, tcpa_s = cpa(north_m, east_m, north_mps, east_mps)
    return 0.0 < tcpa_s < limits.horizon_s and room_at(contact, cpa_m) < 1.0


@kernel
def _is_no_reason_to_alter(contact: Contact, closest: Approach, now: Situation) -> bool:
    """While own ship stands on for another, a risk that is only a doubt can wait (Rule 17(a)(i))."""
    standing_on = False
    for other in now.contacts:
        standing_on = standing_on or other.holding
    doubt_m = COURSE_DOUBT * norm(contact.north_mps, contact.east_mps) * closest.time_s
    may_miss = closest.distance_m + doubt_m > contact.radius_m + now.hull.radius_m + contact.margin_m
    can_wait = closest.time_s > DOUBT_WAIT * now.limits.horizon_s or room_at(contact, closest.distance_m) > DOUBT_ROOM
    return standing_on and may_miss and can_wait


@kernel
def begin_encounter(contact: Contact, now: Situation, sailing: Order, ahead: Path, steering: bool, busy: bool) -> bool:
    """Latch a role if the path that the boat is on now holds a risk of collision. A `busy` boat must alter anyway."""
    horizon_s = now.limits.horizon_s * (LOOMING if busy else 1.0)
    closest = approach(ahead, contact, horizon_s)
    farness = closest.time_s / horizon_s
    room = planning_room(contact, closest) if busy else room_on(contact, closest)
    if contact.escort or room >= RISK_ROOM_NEAR + farness * (RISK_ROOM_FAR - RISK_ROOM_NEAR):
        return False
    if not busy and _is_no_reason_to_alter(contact, closest, now):
        return False
    course_rad = course_on(ahead, closest.segment)
    on_later_leg = sailing.speed_mps > 0.0 and abs(wrap(course_rad - sailing.course_rad)) > SAME_LEG_RAD
    if on_later_leg and farness > LATER_LEG_WAIT and not _bearing_is_steady(contact, now.own, now.limits):
        return False
    _latch(contact, now, sailing, course_rad)
    contact.least_range_m = math.inf
    contact.closest_s, contact.safe_for_s, contact.incidental = (
        closest.time_s,
        0.0,
        steering and not now.standing.on_route,
    )
    return True


@kernel
def _is_finally_past(contact: Contact, now: Situation, room: float) -> bool:
    """Of a ship whose range only opens, which abreast or within its uncertainty may not be so for long."""
    north_m, east_m = offset_of(contact, now.own)
    range_m, its_mps = norm(north_m, east_m), norm(contact.north_mps, contact.east_mps)
    if contact.encounter == OVERTAKING:  # Rule 13(d)
        return (
            room >= AMPLE_ROOM or abs(north_m * contact.north_mps + east_m * contact.east_mps) > 0.7 * range_m * its_mps
        )
    north_mps, east_mps = rotate(now.legs.speed_mps, 0.0, now.legs.course_rad)
    north_mps, east_mps = contact.north_mps - north_mps, contact.east_mps - east_mps
    speed_mps, opening_mps = norm(north_mps, east_mps), (north_m * north_mps + east_m * east_mps) / range_m
    return speed_mps < now.hull.cruise_mps / 3.0 or opening_mps > CLEARLY_OPENING * speed_mps


@kernel
def end_encounter(contact: Contact, now: Situation, ahead: Path, home: Path, avoiding: bool, dt_s: float) -> None:
    """Clear the role if it is time to. `home` is the path that the boat will take once it is free."""
    limits = now.limits
    closest, homeward = approach(ahead, contact, limits.reach_s), approach(home, contact, limits.reach_s)
    room = room_at(contact, closest.distance_m)
    # A wide berth that own ship's manoeuvre has won does not end the duty to keep it.
    enough = (
        FORGOTTEN_ROOM if avoiding and contact.barred_side != EITHER_SIDE and not contact.incidental else AMPLE_ROOM
    )
    ample = room >= enough and room_at(contact, homeward.distance_m) >= enough
    contact.closest_s, contact.safe_for_s = closest.time_s, contact.safe_for_s + dt_s if ample else 0.0
    contact.least_range_m = clamp(range_of(contact, now.own), 0.0, contact.least_range_m)
    opening = closest.time_s == 0.0 and homeward.time_s == 0.0 and _is_finally_past(contact, now, room)
    never_so_near = closest.time_s == 0.0 and homeward.distance_m > NEVER_SO_NEAR * contact.least_range_m
    past_and_clear = (opening or never_so_near) and room >= RISK_ROOM_FAR
    still_passing = (avoiding or contact.holding) and 0.0 < closest.time_s < limits.horizon_s
    got_under_way = contact.encounter == STATIONARY and norm(contact.north_mps, contact.east_mps) > 0.0
    # Its type may arrive minutes after its position.
    role_changed = contact.privileged and contact.encounter == CROSSING and contact.holding
    if past_and_clear or got_under_way:
        forget_encounter(contact)
    elif role_changed or (contact.safe_for_s > limits.hold_s and not still_passing):
        _drop_role(contact)


@kernel
def _drop_role(contact: Contact) -> None:
    contact.encounter = NO_ENCOUNTER
    contact.stands_on = contact.holding = contact.owes_alteration = contact.leave_to_port = False


@kernel
def forget_encounter(contact: Contact) -> None:
    _drop_role(contact)
    contact.barred_side, contact.wronged = EITHER_SIDE, False


@kernel
def bear_in_mind(contact: Contact, now: Situation, sailing: Order, ahead: Path, home: Path) -> None:
    """With no role, a side is still barred from when a risk first looms until the ship is past."""
    if contact.barred_side == EITHER_SIDE:
        if room_on(contact, approach(ahead, contact, LOOMING * now.limits.horizon_s)) < RISK_ROOM_NEAR:
            kind, contact.onset_bearing_rad = classify(contact, now.own, sailing.course_rad, sailing.speed_mps)
            contact.barred_side = barred_side(kind, contact.onset_bearing_rad, now.limits)
            note_onset(contact, now, sailing)
    elif approach(ahead, contact, math.inf).time_s == 0.0 and approach(home, contact, math.inf).time_s == 0.0:
        forget_encounter(contact)
