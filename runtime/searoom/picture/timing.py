"""When a position was fixed, and when the next is due."""

import math

from searoom.kernel import kernel
from searoom.picture.globe import norm
from searoom.picture.sightings import Sighting
from searoom.picture.tracks import Track
from searoom.units import MINUTE_S
from searoom.wire.reports import BUOY, CLASS_A, CLASS_B_SOTDMA, RADAR

OWN_CLOCK_LAG_S = 5.0  # on real boats, reports arrive with seconds up to this far ahead of own receiver's
CLOCK_PROOF_S, CLOCK_PROOF_M = 2.0, 15.0


@kernel
def intervals_s(station: int, berthed: bool, speed_kn: float) -> tuple[float, float]:
    """The longest interval between a station's reports (ITU-R M.1371), and the silence after which it is lost."""
    if station == RADAR:
        return 3.0, 30.0
    if station == CLASS_A:
        if berthed and speed_kn <= 3.0:
            return 180.0, 1080.0
        return (2.0, 30.0) if speed_kn > 23.0 else (6.0, 36.0) if speed_kn > 14.0 else (10.0, 60.0)
    if station == BUOY or speed_kn <= 2.0:
        return 180.0, 1080.0
    if station == CLASS_B_SOTDMA and speed_kn > 14.0:
        return (15.0, 30.0) if speed_kn > 23.0 else (30.0, 90.0)
    return 30.0, 180.0


@kernel
def delay_s(track: Track, seen: Sighting) -> float:
    """How long after its fix a report came. With no clock of our own, the vessel's last second is one."""
    if math.isnan(seen.second):
        return track.late_s
    own_second = seen.own_second
    if math.isnan(own_second):
        own_second = track.second + track.late_s + seen.heard_s - track.heard_s if track.reports else math.nan
    late_s = (own_second - seen.second + OWN_CLOCK_LAG_S) % MINUTE_S - OWN_CLOCK_LAG_S
    return late_s if late_s >= 1.0 else 0.0  # the second is a whole number


@kernel
def is_mistimed(track: Track, seen: Sighting, late_s: float, north_m: float, east_m: float) -> bool:
    """Whether arrivals fit the distance run better than its own seconds do. Some equipment always sends 0."""
    by_arrival_s = seen.heard_s - track.heard_s
    by_second_s = by_arrival_s - late_s + track.late_s
    if seen.second == track.second and by_second_s < MINUTE_S / 2.0 and by_arrival_s >= 1.0:
        return True
    north_mps, east_mps = (track.north_mps + seen.north_mps) / 2.0, (track.east_mps + seen.east_mps) / 2.0
    speed_mps = norm(north_mps, east_mps)
    run_s = (north_m * north_mps + east_m * east_mps) / (speed_mps * speed_mps)
    worse_s = abs(by_second_s - run_s) - abs(by_arrival_s - run_s)
    proven = abs(worse_s) > CLOCK_PROOF_S + CLOCK_PROOF_M / speed_mps + 0.1 * by_arrival_s
    return worse_s > 0.0 if proven else track.mistimed
