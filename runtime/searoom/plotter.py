"""The tracks as a plotter would list them: by reported position and velocity, in a mariner's units."""

import math
from typing import Any

import numpy as np

from searoom.kernel import entry, kernel
from searoom.picture.globe import displace, norm, offset, rotate
from searoom.picture.tracks import Track, is_shown, leader
from searoom.records import Record, Rows
from searoom.rules.contact import ENCOUNTER_NAMES, NO_ENCOUNTER, Contact
from searoom.rules.cpa import cpa
from searoom.units import KNOT_MPS
from searoom.wire.reports import BUOY, RADAR

OwnMotion = tuple[float, float, float, float]  # latitude, longitude, and velocity north and east


class Plot(Record):
    """NaN is unknown."""

    row: int
    lat: float
    lon: float
    sog_kn: float
    cog_deg: float
    age_s: float
    range_m: float
    bearing_deg: float
    cpa_m: float
    tcpa_s: float
    cri: float
    lost: bool
    encounter: int
    stands_on: bool
    warned: bool


@kernel
def _rounded(value: float, per_unit: float) -> float:
    return float(np.floor(value * per_unit + 0.5)) / per_unit


@kernel
def _bearing_deg(angle_rad: float) -> float:
    return _rounded(math.degrees(angle_rad) % 360.0, 10.0) % 360.0


@kernel
def _plot(track: Track, own: OwnMotion, now_s: float, out: Plot) -> None:
    lat_rad, lon_rad, north_mps, east_mps = own
    age_s, its_lat, its_lon = now_s - track.at_s, track.lat_rad, track.lon_rad
    if not math.isnan(track.north_mps):
        its_lat, its_lon = displace(its_lat, its_lon, track.north_mps * age_s, track.east_mps * age_s)
    north_m, east_m, _ = offset(lat_rad, lon_rad, its_lat, its_lon)
    twist_rad = offset(lat_rad, lon_rad, track.lat_rad, track.lon_rad)[2]
    its_north_mps, its_east_mps = rotate(track.north_mps, track.east_mps, twist_rad)
    cpa_m, tcpa_s = cpa(north_m, east_m, its_north_mps - north_mps, its_east_mps - east_mps)
    out.lat, out.lon = _rounded(math.degrees(its_lat), 1e7), _rounded(math.degrees(its_lon), 1e7)
    out.sog_kn, out.cog_deg = _rounded(track.speed_mps / KNOT_MPS, 10.0), _bearing_deg(track.course_rad)
    out.range_m, out.bearing_deg = _rounded(norm(north_m, east_m), 10.0), _bearing_deg(math.atan2(east_m, north_m))
    out.age_s, out.cpa_m, out.tcpa_s = _rounded(age_s, 10.0), _rounded(cpa_m, 10.0), _rounded(tcpa_s, 10.0)
    out.lost = now_s >= track.lost_s


@entry
def _plot_all(
    tracks: Rows[Track],
    contacts: Rows[Contact],
    lat_rad: float,
    lon_rad: float,
    north_mps: float,
    east_mps: float,
    now_s: float,
    plots: Rows[Plot],
) -> int:
    count = 0
    for row in range(len(tracks)):
        if is_shown(tracks[row]):
            contact, out, count = contacts[row], plots[count], count + 1
            motion = tracks[leader(tracks, row)]
            _plot(motion, (lat_rad, lon_rad, north_mps, east_mps), now_s, out)
            # A contact's row is out of date while own position is unknown, and may be another vessel's.
            current = contact.known_serial == tracks[row].serial
            knowable = current and not math.isnan(motion.north_mps)
            out.row, out.cri = row, _rounded(contact.risk, 1000.0) if knowable else math.nan
            out.encounter, out.stands_on = contact.encounter if current else NO_ENCOUNTER, contact.stands_on
            out.warned = current and (contact.warned or contact.encounter != NO_ENCOUNTER)
    return count


def id_of(station: int, number: int) -> str:
    return f"radar-{number}" if station == RADAR else f"{number:09d}"


class Plotter:
    def __init__(self, tracks: Rows[Track], contacts: Rows[Contact], own: OwnMotion, now_s: float) -> None:
        plots = Plot.rows(len(tracks))
        self._tracks, self._plots = tracks, plots[: _plot_all(tracks, contacts, *own, now_s, plots)]

    def entries(self, *, buoys: bool) -> list[dict[str, Any]]:
        """Every vessel, or else every buoy."""
        plots = self._plots[(self._tracks["station"][self._plots["row"]] == BUOY) == buoys]
        columns = (self._tracks[key][plots["row"]].tolist() for key in ("station", "number", "name", "twin"))
        return [_entry(*fields) for fields in zip(plots.tolist(), *columns, strict=True)]

    def risks(self) -> list[tuple[str, bool]]:
        """The id of each track with a role or a high risk index, and whether it is lost."""
        plots = self._plots[self._plots["warned"]]
        stations, numbers = (self._tracks[key][plots["row"]].tolist() for key in ("station", "number"))
        return list(zip(map(id_of, stations, numbers), plots["lost"].tolist(), strict=True))


def _entry(plot: tuple[Any, ...], station: int, number: int, name: bytes, twin: int) -> dict[str, Any]:
    _, *figures, lost, encounter, stands_on, _ = plot
    return {
        "id": id_of(station, number),
        "name": name.decode() or None,
        **{key: value if value == value else None for key, value in zip(_FIGURES, figures, strict=True)},
        "lost": lost,
        "encounter": ENCOUNTER_NAMES[encounter],
        "role": None if encounter == NO_ENCOUNTER else "stand_on" if stands_on else "give_way",
        "seen_by": "radar" if station == RADAR else "ais+radar" if twin else "ais",
    }


_FIGURES = (Plot.dtype.names or ())[1:-4]
