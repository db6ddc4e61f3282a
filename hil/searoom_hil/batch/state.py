"""Everything about one boat of a batch, and its world."""

from typing import NamedTuple

from searoom.bridge import Bridge
from searoom.picture.estimator import Estimator
from searoom.picture.matching import Past
from searoom.picture.route import Waypoint
from searoom.picture.shore import Berth, Node
from searoom.picture.sightings import Sighting
from searoom.picture.tracks import Track
from searoom.records import Grid, Record
from searoom.rules.contact import Contact
from searoom_hil.geography import Origin
from searoom_hil.officers import Cue
from searoom_hil.stage import Stage
from searoom_hil.traffic import Mover
from searoom_hil.transponders import Report, Transponder
from searoom_hil.truth import Moment, Pose

HELMS = ("classical", "policy", "unshielded")
CLASSICAL, POLICY, UNSHIELDED = range(3)


class Boat(Record):
    stage: Stage
    bridge: Bridge
    estimator: Estimator
    seen: Sighting
    chart_origin: Origin
    helm: int
    tick_s: float
    # How much of each of its rows in the hold is in use.
    ships: int
    in_the_air: int
    nodes: int
    waypoints: int
    # It sails until it wants something of Python: an order, or a chore.
    sailing: bool
    asks: bool
    order: int
    has_chore: bool
    passed_mark: bool
    obstructed: bool
    tend_at_s: float  # the navigator rests until then
    looked_at_s: float
    # Its tally.
    lost_s: float  # so far, against sailing the rest of the route at cruise speed
    decisions: int  # that went through the mask and the shield
    orders: int  # new ones
    overridden: int  # decisions that were the shield's
    shielded_s: float
    avoiding_s: float  # off the route
    squeezed_s: float  # off the route, with no order that keeps both the rules and the margin
    shoaling: float  # turning times spent too near the shore, weighted by how near


class Hold(NamedTuple):
    """A row for each boat, as long as the most that any of them needs."""

    movers: Grid[Mover]
    cues: Grid[Cue]
    transponders: Grid[Transponder]
    air: Grid[Report]
    moments: Grid[Moment]
    poses: Grid[Pose]
    tracks: Grid[Track]
    pasts: Grid[Past]
    contacts: Grid[Contact]
    near: Grid[Contact]
    berths: Grid[Berth]
    tree: Grid[Node]
    waypoints: Grid[Waypoint]
