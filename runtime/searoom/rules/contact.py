"""A target, with what the watch remembers about it."""

import math

from searoom.kernel import kernel
from searoom.motion.hull import Hull
from searoom.motion.path import Approach
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm
from searoom.picture.tracks import Target, uncertainty_m
from searoom.rules.limits import Limits

NO_ENCOUNTER, HEAD_ON, CROSSING, OVERTAKING, OVERTAKEN, STATIONARY = range(6)
ENCOUNTER_NAMES = (None, "head_on", "crossing", "overtaking", "overtaken", "stationary")
PORT, EITHER_SIDE, STARBOARD = -1.0, 0.0, 1.0

# Room is the gap between the hulls as a share of the margin that is owed.
LEAST_ROOM = 0.7  # margin yields to the rules down to here; below it the rules yield (Rule 2(b))
NEW_ORDER_ROOM = 1.25  # more than an order needs to be kept, so that noise does not undo a decision
AMPLE_ROOM = 2.0
WELL_CLEAR_ROOM = 2.3  # a ship that passes this far off cannot misread a manoeuvre made for another

UNREPORTED_TURN = 0.6  # of the distance run between reports: how far aside a turn may take a ship unseen
WIDEST_BERTH, CONFINED_BERTH = 4.0, 1.5  # margins


class Contact(Target):
    margin_m: float
    extent_m: float  # the distance between centres at which the hulls might touch
    berth_m: float  # more, where it can be had, for a ship that reports seldom
    risk: float  # the model's collision risk index; NaN until it has answered
    warned: bool  # that index has raised the alarm
    known_serial: int  # whose encounter this is: a row passes from one vessel to another
    heeded: bool  # within reach, and not an escort that is following
    reach_s: float  # the soonest that the two could meet
    encounter: int
    rule: int  # the one that puts own ship in its role
    stands_on: bool  # own ship's role
    holding: bool  # own ship must keep course and speed (Rule 17(a)(i))
    incidental: bool  # the risk lies on a course that own ship has taken for another
    leave_to_port: bool
    barred_side: float  # to which own ship must not turn. This and the next outlast the role
    wronged: bool  # own ship has turned that way all the same, and owes it a wide berth
    onset_bearing_rad: float
    onset_course_rad: float
    onset_heading_rad: float
    onset_speed_mps: float
    owes_alteration: bool  # own ship has yet to show a bold one (Rule 8(b))
    altering: bool
    altered_at_s: float
    safe_for_s: float
    least_range_m: float
    closest_s: float  # when the present course passes closest


@kernel
def set_margins(contact: Contact, hull: Hull, limits: Limits, confined: bool) -> None:
    under_way, speed_mps = contact.moving and not contact.escort, norm(contact.north_mps, contact.east_mps)
    contact.margin_m = limits.passing_m if under_way else limits.moored_m
    # Planning with the uncertainty due by the next report keeps a plan good from one report to the next.
    due_m = clamp(uncertainty_m(contact.moving, speed_mps, contact.interval_s, 1e9), 0.0, contact.margin_m / 2.0)
    # An escort follows own ship's turns, and has a crew who are watching it.
    doubt_m = 0.0 if contact.escort else clamp(contact.uncertainty_m, due_m, 1e9)
    contact.extent_m = hull.radius_m + contact.radius_m + doubt_m
    silence_s = clamp(contact.age_s, contact.interval_s, 1e9)
    widest_m = (CONFINED_BERTH if confined else WIDEST_BERTH) * contact.margin_m
    unseen_m = clamp(UNREPORTED_TURN * speed_mps * silence_s, 0.0, widest_m)
    contact.berth_m = clamp(unseen_m - doubt_m, 0.0, 1e9) if under_way else 0.0


@kernel
def offset_of(contact: Contact, own: Own) -> tuple[float, float]:
    """North and east of own ship."""
    return contact.north_m - own.north_m, contact.east_m - own.east_m


@kernel
def range_of(contact: Contact, own: Own) -> float:
    return norm(*offset_of(contact, own))


@kernel
def bearing_of(contact: Contact, own: Own) -> float:
    north_m, east_m = offset_of(contact, own)
    return math.atan2(east_m, north_m)


@kernel
def has_duty(contact: Contact) -> bool:
    return contact.encounter != NO_ENCOUNTER and not contact.holding


@kernel
def room_at(contact: Contact, distance_m: float) -> float:
    return (distance_m - contact.extent_m) / contact.margin_m


@kernel
def room_on(contact: Contact, closest: Approach) -> float:
    """A path that never closes the range has room enough, even from inside the margin."""
    room = room_at(contact, closest.distance_m)
    return AMPLE_ROOM if closest.time_s == 0.0 or room > AMPLE_ROOM else room


@kernel
def planning_room(contact: Contact, closest: Approach) -> float:
    """As `room_on`, but a full margin includes the berth. The least room does not."""
    spare_m = (room_at(contact, closest.distance_m) - LEAST_ROOM) * contact.margin_m
    share = clamp(spare_m / ((1.0 - LEAST_ROOM) * contact.margin_m + contact.berth_m), 0.0, 1.0)
    nearer_m = closest.distance_m - share * contact.berth_m
    return room_on(contact, Approach(nearer_m, closest.time_s, closest.segment, closest.draws_left))
