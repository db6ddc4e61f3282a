"""Roles: latched when risk of collision first exists, and kept until the ship is past or the risk has ended."""

import math

from searoom.kernel import kernel
from searoom.motion.control import STEERAGE_WAY, Order, setpoint_for
from searoom.motion.hull import Hull
from searoom.motion.path import Path, approach, course_on
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, wrap
from searoom.rules.contact import (
    AMPLE_ROOM,
    CROSSING,
    HEAD_ON,
    NO_ENCOUNTER,
    OVERTAKEN,
    OVERTAKING,
    STATIONARY,
    Contact,
    room_at,
)
from searoom.rules.cpa import cpa
from searoom.rules.limits import Limits
from searoom.units import DEGREE_RAD

ABAFT_THE_BEAM_RAD = 112.5 * DEGREE_RAD  # Rule 13(b)
RECIPROCAL_RAD = 15.0 * DEGREE_RAD  # generous: when in doubt, assume head-on (Rule 14(c))
FINE_ON_THE_BOW_RAD = 30.0 * DEGREE_RAD
BOLD_TURN_RAD = 30.0 * DEGREE_RAD  # readily apparent to another vessel (Rule 8(b))
SAME_LEG_RAD = 15.0 * DEGREE_RAD

# Risk exists below this much room. A distant prediction is less sure, and in doubt risk exists (Rule 7(a)).
RISK_ROOM_NEAR, RISK_ROOM_FAR = 0.95, 1.1
LATER_LEG_WAIT = 0.4  # of the horizon: risk on a later leg is left until the boat is on that leg, or this near


@kernel
def classify(contact: Contact, own: Own, course_rad: float, speed_mps: float) -> tuple[int, bool]:
    """The kind of encounter, and whether the target is on the starboard side."""
    true_bearing_rad = math.atan2(contact.east_m - own.east_m, contact.north_m - own.north_m)
    its_course_rad = math.atan2(contact.east_mps, contact.north_mps)
    its_speed_mps = norm(contact.north_mps, contact.east_mps)
    bearing_rad = wrap(true_bearing_rad - course_rad)
    aspect_rad = wrap(true_bearing_rad + math.pi - its_course_rad)
    off_reciprocal_rad = abs(wrap(its_course_rad + math.pi - course_rad))
    kind = CROSSING
    if its_speed_mps == 0.0:
        kind = STATIONARY
    elif abs(aspect_rad) > ABAFT_THE_BEAM_RAD and speed_mps > its_speed_mps:
        kind = OVERTAKING
    elif abs(bearing_rad) > ABAFT_THE_BEAM_RAD:
        kind = OVERTAKEN
    elif off_reciprocal_rad < RECIPROCAL_RAD and abs(bearing_rad) < FINE_ON_THE_BOW_RAD:
        kind = HEAD_ON
    return kind, bearing_rad > 0.0


@kernel
def note_onset(contact: Contact, own: Own, hull: Hull, sailing: Order) -> None:
    """Alterations are measured from here. Others see the heading, which a head current turns less than the course."""
    contact.onset_course_rad, contact.onset_speed_mps = sailing.course_rad, sailing.speed_mps
    turned = setpoint_for(hull, own, Order(sailing.course_rad + BOLD_TURN_RAD, sailing.speed_mps))
    seen_rad = wrap(turned.heading_rad - setpoint_for(hull, own, sailing).heading_rad)
    contact.bold_turn_rad = BOLD_TURN_RAD / clamp(seen_rad / BOLD_TURN_RAD, 0.6, 1.0)


@kernel
def _latch(contact: Contact, own: Own, hull: Hull, limits: Limits, sailing: Order, course_rad: float) -> None:
    making_way = sailing.speed_mps > STEERAGE_WAY * hull.cruise_mps / 2.0
    kind, to_starboard = classify(contact, own, course_rad if making_way else own.heading_rad, sailing.speed_mps)
    crossing_from_port = kind == CROSSING and not to_starboard
    privileged = crossing_from_port or kind == OVERTAKEN
    contact.encounter = kind
    contact.stands_on = privileged and limits.stand_on
    contact.holding = contact.stands_on
    contact.leave_to_port = making_way and (kind == HEAD_ON or (kind == CROSSING and to_starboard))
    contact.no_port_turn = contact.leave_to_port or (making_way and crossing_from_port)  # Rule 17(c)
    contact.owes_alteration = making_way and kind != STATIONARY
    note_onset(contact, own, hull, sailing)


@kernel
def _bearing_is_steady(contact: Contact, own: Own, limits: Limits) -> bool:
    north_mps, east_mps = contact.north_mps - own.mean_north_mps, contact.east_mps - own.mean_east_mps
    cpa_m, tcpa_s = cpa(contact.north_m - own.north_m, contact.east_m - own.east_m, north_mps, east_mps)
    return 0.0 < tcpa_s < limits.horizon_s and room_at(contact, cpa_m) < 1.0


@kernel
def begin_encounter(contact: Contact, own: Own, hull: Hull, limits: Limits, sailing: Order, ahead: Path) -> bool:
    """Latch a role if the path that the boat is on now holds a risk of collision."""
    closest = approach(ahead, contact, limits.horizon_s)
    farness = closest.time_s / limits.horizon_s
    risk_room = RISK_ROOM_NEAR + farness * (RISK_ROOM_FAR - RISK_ROOM_NEAR)
    if contact.escort or farness == 0.0 or room_at(contact, closest.distance_m) >= risk_room:
        return False
    course_rad = course_on(ahead, closest.segment)
    on_later_leg = sailing.speed_mps > 0.0 and abs(wrap(course_rad - sailing.course_rad)) > SAME_LEG_RAD
    if on_later_leg and farness > LATER_LEG_WAIT and not _bearing_is_steady(contact, own, limits):
        return False
    _latch(contact, own, hull, limits, sailing, course_rad)
    contact.closest_s, contact.safe_for_s = closest.time_s, 0.0
    return True


@kernel
def end_encounter(contact: Contact, limits: Limits, ahead: Path, home: Path, avoiding: bool, dt_s: float) -> None:
    """Clear the role if it is time to. `home` is the path that the boat will take once it is free."""
    closest, homeward = approach(ahead, contact, limits.horizon_s), approach(home, contact, limits.horizon_s)
    room = room_at(contact, closest.distance_m)
    ample = room >= AMPLE_ROOM and room_at(contact, homeward.distance_m) >= AMPLE_ROOM
    contact.closest_s, contact.safe_for_s = closest.time_s, contact.safe_for_s + dt_s if ample else 0.0
    past_and_clear = closest.time_s == 0.0 and homeward.time_s == 0.0 and room >= RISK_ROOM_FAR
    # A wide berth that own ship's manoeuvre has won does not end the duty to keep it.
    still_passing = avoiding and 0.0 < closest.time_s < limits.horizon_s
    got_under_way = contact.encounter == STATIONARY and norm(contact.north_mps, contact.east_mps) > 0.0
    if past_and_clear or got_under_way or (contact.safe_for_s > limits.hold_s and not still_passing):
        forget_encounter(contact)


@kernel
def forget_encounter(contact: Contact) -> None:
    contact.encounter = NO_ENCOUNTER
    contact.stands_on = contact.holding = contact.owes_alteration = False
    contact.leave_to_port = contact.no_port_turn = False
