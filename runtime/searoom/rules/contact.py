"""A target, with what the watch remembers about it."""

from searoom.kernel import kernel
from searoom.motion.hull import Hull
from searoom.motion.path import Approach
from searoom.picture.globe import clamp, norm
from searoom.picture.tracks import Target, uncertainty_m
from searoom.rules.limits import Limits

NO_ENCOUNTER, HEAD_ON, CROSSING, OVERTAKING, OVERTAKEN, STATIONARY = range(6)
ENCOUNTER_NAMES = (None, "head_on", "crossing", "overtaking", "overtaken", "stationary")

# Room is the gap between the hulls as a share of the margin that is owed.
AMPLE_ROOM = 2.0
LEAST_ROOM = 0.7  # margin yields to the rules down to here; below it the rules yield (Rule 2(b))


class Contact(Target):
    margin_m: float
    extent_m: float  # the distance between centres at which the hulls might touch
    risk: float  # the model's collision risk index; NaN until it has answered
    encounter: int
    known_mmsi: int  # whose encounter this is: a row passes from one vessel to another
    stands_on: bool  # own ship's role
    holding: bool  # own ship must keep course and speed (Rule 17(a)(i))
    leave_to_port: bool
    no_port_turn: bool
    no_starboard_turn: bool
    rule: int  # the one that puts own ship in its role
    altering: bool
    altered_at_s: float
    was_a_risk: bool  # and has not gone far since
    looming: bool  # a risk that lies just beyond the horizon
    owes_alteration: bool  # own ship has yet to show a bold one (Rule 8(b))
    bold_turn_rad: float
    onset_course_rad: float
    onset_speed_mps: float
    safe_for_s: float
    closest_s: float  # when the present course passes closest


@kernel
def set_margins(contact: Contact, hull: Hull, limits: Limits) -> None:
    contact.margin_m = limits.passing_m if contact.moving and not contact.escort else limits.moored_m
    # Planning with the uncertainty due by the next report keeps a plan good from one report to the next.
    due_m = uncertainty_m(contact.moving, norm(contact.north_mps, contact.east_mps), contact.interval_s, 1e9)
    due_m = clamp(due_m, 0.0, contact.margin_m / 2.0)
    # An escort follows own ship's turns, and has a crew who are watching it.
    doubt_m = 0.0 if contact.escort else clamp(contact.uncertainty_m, due_m, 1e9)
    contact.extent_m = hull.radius_m + contact.radius_m + doubt_m


@kernel
def room_at(contact: Contact, distance_m: float) -> float:
    return (distance_m - contact.extent_m) / contact.margin_m


@kernel
def room_on(contact: Contact, closest: Approach) -> float:
    """A path that never closes the range has room enough, even from inside the margin."""
    room = room_at(contact, closest.distance_m)
    return AMPLE_ROOM if closest.time_s == 0.0 or room > AMPLE_ROOM else room
