"""What one tick decided. It keeps a cheap copy of the picture, and works out the rest only if asked."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searoom.kernel import entry, kernel
from searoom.picture.estimator import Own
from searoom.picture.globe import displace, norm, offset, rotate
from searoom.picture.instruments import FRESH_S, Reported, components
from searoom.picture.tracks import Track
from searoom.records import Record, Rows
from searoom.rules.contact import ENCOUNTER_NAMES, NO_ENCOUNTER, Contact
from searoom.rules.cpa import cpa
from searoom.rules.reasons import Reason, reason
from searoom.rules.situation import AUTHORS, Standing
from searoom.supervisor import alarms
from searoom.supervisor.modes import Mode
from searoom.units import KNOT_MPS, compass_deg
from searoom.wire.htc import Command


class Plot(Record):
    """A target in a mariner's units, by its reported position and velocity. NaN is unknown."""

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


@entry
def plot(
    tracks: Rows[Track],
    contacts: Rows[Contact],
    lat_rad: float,
    lon_rad: float,
    north_mps: float,
    east_mps: float,
    now_s: float,
    plots: Rows[Plot],
) -> None:
    for row in range(len(tracks)):
        track, out = tracks[row], plots[row]
        age_s = now_s - track.at_s
        its_lat, its_lon = track.lat_rad, track.lon_rad
        if not math.isnan(track.north_mps):
            its_lat, its_lon = displace(its_lat, its_lon, track.north_mps * age_s, track.east_mps * age_s)
        north_m, east_m, _ = offset(lat_rad, lon_rad, its_lat, its_lon)
        twist_rad = offset(lat_rad, lon_rad, track.lat_rad, track.lon_rad)[2]
        its_north_mps, its_east_mps = rotate(track.north_mps, track.east_mps, twist_rad)
        cpa_m, tcpa_s = cpa(north_m, east_m, its_north_mps - north_mps, its_east_mps - east_mps)
        out.lat, out.lon = _rounded(math.degrees(its_lat), 1e7), _rounded(math.degrees(its_lon), 1e7)
        out.sog_kn, out.cog_deg = _rounded(track.speed_mps / KNOT_MPS, 10.0), _bearing_deg(track.course_rad)
        out.range_m, out.bearing_deg = (
            _rounded(norm(north_m, east_m), 10.0),
            _bearing_deg(math.atan2(east_m, north_m)),
        )
        out.age_s, out.cpa_m, out.tcpa_s = (
            _rounded(age_s, 10.0),
            _rounded(cpa_m, 10.0),
            _rounded(tcpa_s, 10.0),
        )
        out.cri = _rounded(contacts[row].risk, 1000.0) if contacts[row].known_mmsi == track.mmsi else math.nan


@kernel
def _rounded(value: float, per_unit: float) -> float:
    return float(np.floor(value * per_unit + 0.5)) / per_unit


@kernel
def _bearing_deg(angle_rad: float) -> float:
    return _rounded(math.degrees(angle_rad) % 360.0, 10.0) % 360.0


@dataclass(frozen=True)
class Decision:
    t_s: float
    mode: Mode
    command: Command | None
    arrived: bool
    _reported: Reported
    _own: bytes
    _standing: bytes | None  # None while there is nothing to advise
    _tracks: bytes
    _contacts: bytes
    _names: Mapping[int, str]
    _alarms: tuple[str, ...]
    _mode_reason: str

    def __repr__(self) -> str:
        return f"Decision(t_s={self.t_s}, mode={self.mode!r}, command={self.command})"

    def to_dict(self) -> dict[str, Any]:
        """The decision as JSON-ready values, in a mariner's units. Unknown is None."""
        return {
            "t_s": round(self.t_s, 3),
            "utc": self.utc and f"{self.utc:%Y-%m-%dT%H:%M:%SZ}",
            "mode": self.mode,
            "arrived": self.arrived,
            "own": self.own,
            "targets": self.targets,
            "order": self.order,
            "command": self.command and self.command._asdict(),
            "alarms": self.alarms,
        }

    @cached_property
    def utc(self) -> datetime | None:
        return self._reported.utc()

    @property
    def has_position(self) -> bool:
        return self._reported.fix_age_s <= FRESH_S

    @property
    def own(self) -> dict[str, Any]:
        lat_rad, lon_rad, north_mps, east_mps = self._own_motion
        own, reported = Own.thaw(self._own)[0], self._reported
        speed_mps, course_rad = reported.velocity or (
            math.hypot(north_mps, east_mps),
            math.atan2(east_mps, north_mps),
        )
        has_current = reported.heading_rad is not None and self.has_position
        current = complex(own.current_north_mps, own.current_east_mps)
        return {
            "lat": _known(round(math.degrees(lat_rad), 7)),
            "lon": _known(round(math.degrees(lon_rad), 7)),
            "sog_kn": _known(round(speed_mps / KNOT_MPS, 2)),
            "cog_deg": None if course_rad is None else _known(compass_deg(course_rad)),
            "heading_deg": None if reported.heading_rad is None else compass_deg(reported.heading_rad),
            "set_deg": compass_deg(cmath.phase(current)) if has_current else None,
            "drift_kn": round(abs(current) / KNOT_MPS, 2) if has_current else None,
        }

    @property
    def targets(self) -> list[dict[str, Any]]:
        tracks, contacts = Track.thaw(self._tracks), self._contact_rows
        plots = Plot.rows(len(tracks))
        plot(tracks, contacts, *self._own_motion, self.t_s, plots)
        columns = (tracks["in_use"], tracks["mmsi"], self._lost, self._encounters, contacts["stands_on"])
        return [
            {
                "id": f"{mmsi:09d}",
                "name": self._names.get(mmsi),
                **{key: value if value == value else None for key, value in zip(_PLOT_KEYS, row, strict=True)},
                "lost": lost,
                "encounter": ENCOUNTER_NAMES[encounter],
                "role": None if encounter == NO_ENCOUNTER else "stand_on" if stands_on else "give_way",
            }
            for row, in_use, mmsi, lost, encounter, stands_on in zip(
                plots.tolist(), *(column.tolist() for column in columns), strict=True
            )
            if in_use
        ]

    @property
    def by(self) -> str | None:
        """Who gave the order: cheaper than `order`, for a caller that asks on every tick."""
        if self.mode == "failsafe":
            return "failsafe"
        return None if self._standing is None else AUTHORS[Standing.thaw(self._standing)["by"][0]]

    @property
    def order(self) -> dict[str, Any] | None:
        cause = None
        if self.mode == "failsafe":
            course_rad, speed_mps, why = Own.thaw(self._own)[0].heading_rad, 0.0, Reason(None, self._mode_reason)
        elif self._standing is None:
            return None
        else:
            standing, contacts = Standing.thaw(self._standing)[0], self._contact_rows
            rows = np.flatnonzero(contacts["present"] & (contacts["mmsi"] == standing.cause_mmsi))
            cause = contacts[int(rows[0])] if len(rows) and standing.cause_mmsi else None
            course_rad, speed_mps, why = standing.course_rad, standing.speed_mps, reason(standing, cause)
            if standing.on_route and speed_mps == 0.0 and cause is None:
                why = Reason(None, "at the end of the route" if self.arrived else "lying stopped")
        return {
            "course_deg": compass_deg(float(course_rad)),
            "speed_kn": round(float(speed_mps) / KNOT_MPS, 2),
            "by": self.by,
            "why": str(why),
            "rule": why.rule,
            "target": None if cause is None else f"{cause.mmsi:09d}",
        }

    @property
    def alarms(self) -> list[str]:
        raised = list(self._alarms)
        if self._standing is not None and not Standing.thaw(self._standing)[0].safe:
            raised.append(alarms.NO_SAFE_ORDER)
        for row in np.flatnonzero(self._encounters):
            target_id = f"{self._contact_rows['mmsi'][row]:09d}"
            raised.append(alarms.collision_risk(target_id))
            if self._lost[row]:
                raised.append(alarms.target_lost(target_id))
        return raised

    @cached_property
    def _contact_rows(self) -> Rows[Contact]:
        return Contact.thaw(self._contacts)

    @cached_property
    def _encounters(self) -> NDArray[Any]:
        """A contact's row is out of date while own position is unknown, and may be another vessel's."""
        tracks, contacts = Track.thaw(self._tracks), self._contact_rows
        return np.where(tracks["in_use"] & (contacts["known_mmsi"] == tracks["mmsi"]), contacts["encounter"], 0)

    @cached_property
    def _lost(self) -> NDArray[Any]:
        tracks = Track.thaw(self._tracks)
        return np.asarray(self.t_s - tracks["at_s"] > tracks["lost_after_s"])

    @cached_property
    def _own_motion(self) -> tuple[float, float, float, float]:
        """Position and velocity: the last fix run on to now while it is current, and left as it was after."""
        reported = self._reported
        if reported.fix is None:
            return math.nan, math.nan, math.nan, math.nan
        north_mps, east_mps = components(reported.velocity)
        if math.isnan(north_mps) and reported.has_settled:
            own = Own.thaw(self._own)[0]
            north_mps, east_mps = float(own.mean_north_mps), float(own.mean_east_mps)
        if math.isnan(north_mps) or reported.fix_age_s > FRESH_S:
            return *reported.fix, north_mps, east_mps
        run_north_m, run_east_m = north_mps * reported.fix_age_s, east_mps * reported.fix_age_s
        return *displace(*reported.fix, run_north_m, run_east_m), north_mps, east_mps


_PLOT_KEYS = Plot.dtype.names or ()


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value
