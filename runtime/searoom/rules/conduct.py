"""What the steering rules ask of own ship towards one other: the way to turn, and the side to pass on."""

from searoom.kernel import kernel
from searoom.motion.path import Approach
from searoom.picture.globe import rotate, wrap
from searoom.rules.alteration import Aspect
from searoom.rules.contact import (
    AMPLE_ROOM,
    EITHER_SIDE,
    HEAD_ON,
    NO_ENCOUNTER,
    WELL_CLEAR_ROOM,
    Contact,
    bearing_of,
    room_at,
)
from searoom.rules.encounters import barred_side, classify
from searoom.rules.situation import Situation
from searoom.units import DEGREE_RAD

SLIGHT_TURN_RAD = 6.0 * DEGREE_RAD
ROUND_TURN_RAD = 150.0 * DEGREE_RAD  # beyond this the boat might go round either way
TURNING_BACK_RAD = 1.75
CROSSED_RAD = 3.0 * DEGREE_RAD
REJOINING_ROOM = 2.8
PROMISED_ROOM = 2.05  # less than the turn was allowed on, so that noise does not undo it
PLAINLY_SLOWER = 0.9  # of own speed: a ship that is no slower is converging, not being overtaken

# From the worst.
BREACH, HARMLESS_BREACH, LAWFUL = range(3)


@kernel
def _has_crossed_ahead(contact: Contact, now: Situation) -> bool:
    """From port to starboard, of both the leg and the heading that follows it."""
    legs, bearing_rad = now.legs, bearing_of(contact, now.own)
    to_starboard = wrap(bearing_rad - legs.heading_rad) > CROSSED_RAD and wrap(bearing_rad - legs.leg_rad) > 0.0
    return to_starboard and rotate(contact.north_mps, contact.east_mps, -legs.leg_rad)[1] > 0.0


@kernel
def _goes_beyond(side: float, to_rad: float, present_rad: float, leg_rad: float, onset_rad: float) -> bool:
    """Both the leg and the direction at the onset: coming back from an alteration is no turn the wrong way."""
    turn_rad = wrap(to_rad - present_rad)
    beyond_leg = side * (wrap(present_rad - leg_rad) + turn_rad) > SLIGHT_TURN_RAD
    beyond_onset = side * (wrap(present_rad - onset_rad) + turn_rad) > SLIGHT_TURN_RAD
    return (beyond_leg and beyond_onset) or abs(turn_rad) > ROUND_TURN_RAD


@kernel
def _turns_to_barred_side(contact: Contact, shown: Aspect, now: Situation, by_eye: bool) -> bool:
    """On a plotter, or also `by_eye`: in a current, the heading may go one way while the course goes the other."""
    legs, course_rad, heading_rad = now.legs, now.standing.course_rad, now.own.heading_rad
    kind, side, from_port = contact.encounter, contact.barred_side, contact.onset_bearing_rad < 0.0
    onset_course_rad, onset_heading_rad = contact.onset_course_rad, contact.onset_heading_rad
    if kind == NO_ENCOUNTER and side == EITHER_SIDE:  # a ship that is no risk would still misread a turn towards it
        kind, bearing_rad = classify(contact, now.own, legs.leg_rad, PLAINLY_SLOWER * now.hull.cruise_mps)
        side, from_port = barred_side(kind, bearing_rad, now.limits), True
        onset_course_rad, onset_heading_rad = course_rad, heading_rad
    if side == EITHER_SIDE or shown.speed_mps == 0.0:
        return False
    turns = _goes_beyond(side, shown.course_rad, course_rad, legs.leg_rad, onset_course_rad) or (
        by_eye and _goes_beyond(side, shown.heading_rad, heading_rad, legs.heading_rad, onset_heading_rad)
    )
    # Rule 17(c) is for a vessel on the port side.
    return turns and not (
        kind != HEAD_ON and from_port and not now.limits.restricted and _has_crossed_ahead(contact, now)
    )


@kernel
def _is_new(shown: Aspect, now: Situation) -> bool:
    """The crab angle that keeps an order good, as the current becomes known, is no turn."""
    standing = now.standing
    course_rad = now.legs.leg_rad if standing.on_route or standing.in_lane else standing.course_rad
    return shown.course_rad != course_rad or shown.speed_mps != standing.speed_mps


@kernel
def _is_edging_off(contact: Contact, now: Situation) -> bool:
    """Having gone as far to starboard as the shore allows, the boat must be free to."""
    return contact.leave_to_port and now.waters.confined and now.waters.room_here < AMPLE_ROOM


@kernel
def _runs_away(contact: Contact, shown: Aspect, now: Situation) -> bool:
    """From a head-on meeting, for want of sea room to starboard. That only puts it off, and leaves the side open."""
    turns_back = shown.speed_mps > 0.0 and abs(wrap(shown.course_rad - now.legs.leg_rad)) > TURNING_BACK_RAD
    return turns_back and contact.encounter == HEAD_ON and contact.leave_to_port and now.waters.confined


@kernel
def conduct(contact: Contact, closest: Approach, shown: Aspect, rejoins: bool, now: Situation) -> int:
    """Of a path that begins with the turn shown, and comes so close. One that `rejoins` goes back to the route."""
    has_role, room = contact.encounter != NO_ENCOUNTER, room_at(contact, closest.distance_m)
    well_clear = room > WELL_CLEAR_ROOM
    if contact.escort or (not has_role and (well_clear or closest.time_s == 0.0)):
        return LAWFUL
    excused = well_clear and (contact.incidental or contact.holding)  # own ship left its route for another
    # Port to port when head-on (Rule 14), and astern when crossing (Rule 15): either way it draws left.
    wrong_side = contact.leave_to_port and closest.segment > 0 and not closest.draws_left and not excused
    if contact.wronged:  # all that is left to do is to keep well away
        return LAWFUL if (room > PROMISED_ROOM and not wrong_side) or closest.time_s == 0.0 else HARMLESS_BREACH
    may_turn = _is_edging_off(contact, now) or (excused and rejoins and room > REJOINING_ROOM)
    wrong_turn = not may_turn and _turns_to_barred_side(contact, shown, now, _is_new(shown, now))
    if wrong_side or wrong_turn or _runs_away(contact, shown, now):
        return HARMLESS_BREACH if well_clear else BREACH
    return LAWFUL


@kernel
def note_wrong_turn(contact: Contact, shown: Aspect, now: Situation) -> None:
    """Of an order just given. If it broke the rules, the side to pass on is open too."""
    free = contact.barred_side == EITHER_SIDE or _is_edging_off(contact, now)
    if not free and _turns_to_barred_side(contact, shown, now, False):
        contact.wronged, contact.leave_to_port = True, contact.leave_to_port and now.standing.lawful
