"""Joins a radar track to the AIS track of the same vessel, one to one. The pair is shown as the AIS track."""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import MEAN_RADIUS_M, clamp, norm, offset, rotate
from searoom.picture.tracks import OVERDUE, Track, hull_circle, uncertainty_m
from searoom.records import Rows
from searoom.wire.reports import RADAR

GATE_M, WIDEST_DOUBT_M = 20.0, 100.0  # on top of the radar's error and the hull
GATE_MPS, GATE_SHARE = 1.0, 0.25  # of the speed
AT_REST_GATE_MPS = 0.6
PARTED = 1.5  # gates
CLEARLY_BETTER = 0.3  # gates
AIS_LEADS_S = 12.0  # a younger report is better than any radar's
NEARBY_RAD = 5000.0 / MEAN_RADIUS_M


@kernel
def _apart(echo: Track, ship: Track, doubt_m: float) -> float:
    """In gates."""
    north_m, east_m, _ = offset(echo.lat_rad, echo.lon_rad, ship.lat_rad, ship.lon_rad)
    centre_north_m, centre_east_m, radius_m = hull_circle(ship)
    north_m += centre_north_m + ship.steady_north_mps * (echo.at_s - ship.at_s)
    east_m += centre_east_m + ship.steady_east_mps * (echo.at_s - ship.at_s)
    half_beam_m = (ship.port_m + ship.starboard_m) / 2.0
    if half_beam_m > 0.0 and not math.isnan(ship.heading_rad):  # from its centreline, or it would hide a boat abeam
        north_m, east_m = rotate(north_m, east_m, -ship.heading_rad)
        north_m, radius_m = north_m - clamp(north_m, -radius_m, radius_m), half_beam_m
    return norm(north_m, east_m) / (GATE_M + 2.0 * echo.error_m + radius_m + doubt_m)


@kernel
def _unlike(echo: Track, ship: Track, allow_for_age: bool) -> float:
    """Above 1 they are two vessels."""
    speed_mps = norm(ship.steady_north_mps, ship.steady_east_mps)
    doubt_m = uncertainty_m(ship.moving, speed_mps, abs(echo.at_s - ship.at_s), ship.interval_s) * allow_for_age
    apart = _apart(echo, ship, clamp(doubt_m, 0.0, WIDEST_DOUBT_M))
    gate_mps = GATE_MPS + GATE_SHARE * speed_mps if ship.moving else AT_REST_GATE_MPS
    differ = norm(echo.north_mps - ship.north_mps, echo.east_mps - ship.east_mps) / gate_mps
    return differ if differ > apart else apart  # an unknown velocity fits any


@entry
def part(tracks: Rows[Track], row: int) -> None:
    track = tracks[row]
    if track.twin != 0:
        twin = tracks[track.twin - 1]
        track.twin = twin.twin = 0
        track.radar_leads = twin.radar_leads = False


@kernel
def _review(tracks: Rows[Track], row: int) -> None:
    """After a radar's report on a joined pair. Between AIS reports, it is the radar that sees a turn."""
    echo = tracks[row]
    ship = tracks[echo.twin - 1]
    silent_s = echo.heard_s - ship.heard_s
    if ship.moving and silent_s > AIS_LEADS_S:
        echo.unlike = _unlike(echo, ship, False)
        ship.radar_leads = ship.radar_leads or silent_s > OVERDUE * ship.interval_s or echo.unlike > 1.0
        return
    # Under way, by position alone, since a radar's velocity lags in a turn.
    echo.unlike = _apart(echo, ship, 0.0)
    if echo.unlike > PARTED or (not ship.moving and _unlike(echo, ship, False) > PARTED):
        part(tracks, row)


@kernel
def _fit(tracks: Rows[Track], echo: Track, ship: Track) -> float:
    """As `_unlike`, but infinite if either is better joined already."""
    if echo.twin != 0 or echo.doubted or ship.doubted or echo.lost_s < ship.heard_s:
        return math.inf
    unlike = _unlike(echo, ship, True)
    if ship.twin == 0 or tracks[ship.twin - 1].lost_s < echo.heard_s:
        return unlike
    return unlike if unlike < tracks[ship.twin - 1].unlike - CLEARLY_BETTER else math.inf


@entry
def join(tracks: Rows[Track], row: int) -> None:
    """After a report on either kind of track."""
    track = tracks[row]
    by_radar, best, least = track.station == RADAR, -1, 1.0
    if by_radar and track.twin != 0:
        _review(tracks, row)
    if track.twin != 0:
        return
    for index in range(len(tracks)):
        other = tracks[index]
        if (
            other.serial != 0
            and (other.station == RADAR) != by_radar
            and abs(other.lat_rad - track.lat_rad) < NEARBY_RAD
        ):
            unlike = _fit(tracks, track, other) if by_radar else _fit(tracks, other, track)
            if unlike < least:
                best, least = index, unlike
    if best >= 0:
        if tracks[best].twin != 0 and tracks[tracks[best].twin - 1].lost_s < track.heard_s:
            tracks[tracks[best].twin - 1].dropped_s = track.heard_s  # the same vessel, found again
        part(tracks, best)
        track.twin, tracks[best].twin = best + 1, row + 1
        track.unlike = tracks[best].unlike = least
