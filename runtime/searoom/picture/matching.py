"""Whether a report belongs to a track, and whether it has been heard before."""

import math
from typing import Annotated

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, norm, offset
from searoom.picture.sightings import Sighting
from searoom.picture.timing import delay_s
from searoom.picture.tracks import (
    BERTHED_UNDER_WAY_MPS,
    UNDER_WAY_MPS,
    USUAL_DELAY_S,
    Track,
)
from searoom.records import Floats, Grades, Record
from searoom.units import MINUTE_S

JUMP_M = 80.0  # beyond where a vessel could have got to
FASTEST_MPS = 25.0  # of a vessel that gives no speed
UNHEARD_GAIN_MPS2, MOST_UNHEARD_GAIN_MPS = 0.05, 10.0
SHIFTING_BERTH_MPS = 1.0
REPEATED_WITHIN_S, PAST_REPORTS = 300.0, 64


class Past(Record):
    """A track's last reports."""

    fingerprints: Annotated[Grades, PAST_REPORTS]
    heard_s: Annotated[Floats, PAST_REPORTS]


@kernel
def _could_reach(track: Track, seen: Sighting, north_m: float, east_m: float) -> bool:
    """Its timing is less sure than its line, so it may be farther along that than to one side."""
    silent_s, was_mps = seen.heard_s - track.heard_s, norm(track.north_mps, track.east_mps)
    speed_mps = seen.speed_mps if seen.speed_mps > was_mps or math.isnan(was_mps) else was_mps
    speed_mps = FASTEST_MPS if math.isnan(speed_mps) else 1.2 * speed_mps
    at_rest = not track.moving and seen.speed_mps <= UNDER_WAY_MPS
    gain_mps = clamp(UNHEARD_GAIN_MPS2 * silent_s, 0.0, SHIFTING_BERTH_MPS if at_rest else MOST_UNHEARD_GAIN_MPS)
    run_s = silent_s + USUAL_DELAY_S + abs(track.late_s - delay_s(track, seen))
    slack_m = JUMP_M + 3.0 * (seen.error_m + math.sqrt(track.position_smoother.variance)) + gain_mps * run_s
    changed_mps = norm(seen.north_mps - track.north_mps, seen.east_mps - track.east_mps)
    aside_mps = changed_mps + speed_mps * clamp(silent_s / MINUTE_S, 0.0, 1.0)
    too_far_aside = abs(east_m * track.north_mps - north_m * track.east_mps) > was_mps * (slack_m + aside_mps * run_s)
    return norm(north_m, east_m) < slack_m + speed_mps * run_s and not too_far_aside


@entry
def misfit_m(track: Track, seen: Sighting) -> float:
    """How far a report lies from where the track should be; infinite if the vessel could not have got there."""
    north_m, east_m, _ = offset(track.lat_rad, track.lon_rad, seen.lat_rad, seen.lon_rad)
    if not _could_reach(track, seen, north_m, east_m):
        return math.inf
    silent_s = seen.heard_s - track.heard_s
    return norm(north_m - track.steady_north_mps * silent_s, east_m - track.steady_east_mps * silent_s)


@entry
def is_repeat(track: Track, past: Past, seen: Sighting) -> bool:
    """By way of a second receiver, a repeater or a shore feed. A vessel at rest says the same thing every time."""
    since_s = seen.heard_s - (REPEATED_WITHIN_S if seen.speed_mps > BERTHED_UNDER_WAY_MPS else 1.0)
    for slot in range(min(track.reports, PAST_REPORTS)):
        if past.fingerprints[slot] == seen.fingerprint and past.heard_s[slot] > since_s:
            return True
    return False


@kernel
def remember(track: Track, past: Past, seen: Sighting) -> None:
    slot = track.reports % PAST_REPORTS
    past.fingerprints[slot], past.heard_s[slot] = seen.fingerprint, seen.heard_s
