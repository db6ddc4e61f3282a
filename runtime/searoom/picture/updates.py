"""Takes a report into its track."""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, norm, offset
from searoom.picture.habit import note_change
from searoom.picture.matching import Past, remember
from searoom.picture.sightings import Sighting
from searoom.picture.smoother import gain_for
from searoom.picture.timing import delay_s, intervals_s, is_mistimed
from searoom.picture.tracks import (
    BERTHED_UNDER_WAY_MPS,
    FIX_ERROR_M,
    UNDER_WAY_MPS,
    UNKNOWN_SPEED_MPS,
    Track,
)
from searoom.units import KNOT_MPS
from searoom.wire.reports import RADAR

STEADY_S = 40.0  # about how far back a steady vessel's reports are averaged
FITTED_S = 30.0  # and the positions of one that gives no velocity
VELOCITY_HOLDS_S = 10.0  # a reported one, against any worked out from positions
RADAR_UNDER_WAY_MPS = 1.0 * KNOT_MPS  # above its noise; twice that when worked out from positions
_HAIR_KN = 1e-6  # so that 14.0 kn is not over 14 after its trip through SI

# Silence is never clear water, so a lost target is dead-reckoned for this long. A radar loses clutter all day.
AIS_COAST_S, RADAR_COAST_S = 600.0, 120.0


@kernel
def _smooth(
    track: Track, run_north_m: float, run_east_m: float, north_mps: float, east_mps: float, dt_s: float
) -> None:
    """Take in a report that lies so far on from the last."""
    least_gain = dt_s / (dt_s + STEADY_S)
    was_north_mps, was_east_mps = track.steady_north_mps, track.steady_east_mps
    surprise = (north_mps - was_north_mps, east_mps - was_east_mps)
    step = (north_mps - track.north_mps, east_mps - track.east_mps)
    least_mps = 0.05 + 0.02 * norm(north_mps, east_mps)
    gain = gain_for(track.velocity_smoother, step, surprise, least_mps, least_gain)
    track.steady_north_mps += gain * surprise[0]
    track.steady_east_mps += gain * surprise[1]

    step = (
        run_north_m - (was_north_mps + track.steady_north_mps) / 2.0 * dt_s,
        run_east_m - (was_east_mps + track.steady_east_mps) / 2.0 * dt_s,
    )
    surprise = (step[0] - track.off_north_m, step[1] - track.off_east_m)
    gain = gain_for(track.position_smoother, step, surprise, FIX_ERROR_M, clamp(3.0 * least_gain, 0.0, 1.0))
    track.off_north_m, track.off_east_m = (gain - 1.0) * surprise[0], (gain - 1.0) * surprise[1]


@kernel
def _fit_line(track: Track, seen: Sighting, run_north_m: float, run_east_m: float, dt_s: float) -> None:
    """For a vessel that gives only positions: the gains of a straight line fitted to the last few."""
    span_s = clamp(seen.heard_s - track.first_s, 0.0, FITTED_S + seen.error_m / 3.0)
    count = clamp(1.0 + span_s / dt_s, 2.0, math.inf) if track.reports > 1 else 2.0
    kept, gain_per_s = (count - 1.0) * (count - 2.0) / (count * (count + 1.0)), 6.0 / (count * (count + 1.0) * dt_s)
    north_m = run_north_m - track.off_north_m - track.steady_north_mps * dt_s
    east_m = run_east_m - track.off_east_m - track.steady_east_mps * dt_s
    track.off_north_m, track.off_east_m = -kept * north_m, -kept * east_m
    track.north_mps = track.steady_north_mps = track.steady_north_mps + gain_per_s * north_m
    track.east_mps = track.steady_east_mps = track.steady_east_mps + gain_per_s * east_m


@kernel
def _has_velocity(track: Track) -> bool:
    return track.reports > 0 and not math.isnan(track.north_mps)


@kernel
def _take_motion(track: Track, seen: Sighting, run_north_m: float, run_east_m: float, dt_s: float) -> bool:
    """False for a report with no velocity that comes too soon to be of use."""
    known = _has_velocity(track)
    if not math.isnan(seen.north_mps):
        if known:
            _smooth(track, run_north_m, run_east_m, seen.north_mps, seen.east_mps, dt_s)
        else:
            track.steady_north_mps, track.steady_east_mps = seen.north_mps, seen.east_mps
        track.north_mps, track.east_mps, track.told_s = seen.north_mps, seen.east_mps, seen.heard_s
    elif track.reports == 0:
        track.north_mps, track.east_mps, track.told_s = math.nan, math.nan, -math.inf
    elif dt_s < (1.0 if known else 1.0 + seen.error_m / 5.0) or seen.heard_s - track.told_s < VELOCITY_HOLDS_S:
        return False  # a radar's TLL, say, between its TTMs
    else:
        _fit_line(track, seen, run_north_m, run_east_m, dt_s)
    return True


@kernel
def _note(track: Track, seen: Sighting) -> None:
    track.reports, track.station, track.privileged_status = track.reports + 1, seen.station, seen.privileged
    track.heard_s, track.second, track.radar_leads = seen.heard_s, seen.second, False
    track.lat_rad, track.lon_rad, track.error_m = seen.lat_rad, seen.lon_rad, seen.error_m
    track.speed_mps, track.course_rad, track.heading_rad = seen.speed_mps, seen.course_rad, seen.heading_rad
    speed_mps = norm(track.north_mps, track.east_mps)
    least_mps = BERTHED_UNDER_WAY_MPS if seen.berthed else UNDER_WAY_MPS
    if seen.station == RADAR:
        track.speed_mps, track.course_rad = speed_mps, math.atan2(track.east_mps, track.north_mps)
        least_mps = RADAR_UNDER_WAY_MPS * (2.0 if math.isnan(seen.north_mps) else 1.0)
    track.moving = not speed_mps <= least_mps  # unknown is not stopped
    speed_mps = seen.speed_mps if not math.isnan(seen.speed_mps) else speed_mps
    speed_kn = (UNKNOWN_SPEED_MPS if math.isnan(speed_mps) else speed_mps) / KNOT_MPS
    track.interval_s, silence_s = intervals_s(seen.station, seen.berthed, speed_kn - _HAIR_KN)
    track.lost_s = seen.heard_s + silence_s
    track.dropped_s = track.lost_s + (RADAR_COAST_S if seen.station == RADAR else AIS_COAST_S)


@entry
def update(track: Track, past: Past, seen: Sighting) -> bool:
    """False if the report says nothing new: it was overtaken on its way here."""
    north_m, east_m, _ = offset(track.lat_rad, track.lon_rad, seen.lat_rad, seen.lon_rad)
    late_s, dt_s = delay_s(track, seen), 0.0
    if track.reports == 0:
        track.first_s = seen.heard_s
    else:
        track.mistimed = is_mistimed(track, seen, late_s, north_m, east_m)
        dt_s = seen.heard_s - track.heard_s - (0.0 if track.mistimed else late_s - track.late_s)
    had_velocity, was_north_mps, was_east_mps = _has_velocity(track), track.steady_north_mps, track.steady_east_mps
    if dt_s < 0.0 or not _take_motion(track, seen, north_m, east_m, dt_s):
        return False
    if had_velocity:
        note_change(track.habit, track.steady_north_mps - was_north_mps, track.steady_east_mps - was_east_mps, dt_s)
    track.late_s, track.at_s = late_s, seen.heard_s - (0.0 if track.mistimed else late_s)
    remember(track, past, seen)
    _note(track, seen)
    return True
