"""What one tick decided. It keeps a cheap copy of the picture, and works out the rest only if asked."""

import cmath
import math
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import numpy as np

from searoom.links.contract import Command
from searoom.picture.estimator import Own
from searoom.picture.globe import displace
from searoom.picture.instruments import Reported, components
from searoom.picture.sources import FRESH_S
from searoom.picture.tracks import Track
from searoom.plotter import OwnMotion, Plotter, id_of
from searoom.records import Rows
from searoom.rules.contact import Contact
from searoom.rules.reasons import Reason, reason
from searoom.rules.situation import AUTHORS, Standing
from searoom.supervisor import alarms
from searoom.supervisor.table import Mode, State
from searoom.units import KNOT_MPS, compass_deg


@dataclass(frozen=True)
class Decision:
    t_s: float
    mode: Mode
    state: State
    reason: str  # for the last change of state
    command: Command | None
    to_autopilot: bytes
    arrived: bool
    _reported: Reported
    _own: bytes
    _standing: bytes | None  # None while there is nothing to advise
    _tracks: bytes
    _contacts: bytes
    _alarms: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Decision(t_s={self.t_s}, mode={self.mode!r}, command={self.command})"

    def to_dict(self) -> dict[str, Any]:
        """The decision as JSON-ready values, in a mariner's units. Unknown is None."""
        return {
            "t_s": round(self.t_s, 3),
            "utc": self.utc and f"{self.utc:%Y-%m-%dT%H:%M:%SZ}",
            "mode": self.mode,
            "state": self.state,
            "reason": self.reason,
            "arrived": self.arrived,
            "own": self.own,
            "targets": self.targets,
            "buoys": self.buoys,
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
            "position_from": None if reported.fix is None else str(reported.fix_source),
            "heading_from": None if reported.heading_rad is None else str(reported.heading_source),
        }

    @property
    def targets(self) -> list[dict[str, Any]]:
        return self._plotter.entries(buoys=False)

    @property
    def buoys(self) -> list[dict[str, Any]]:
        return self._plotter.entries(buoys=True)

    @property
    def by(self) -> str | None:
        """Who gave the order: cheaper than `order`, for a caller that asks on every tick."""
        if self.mode == "failsafe":
            return "failsafe"
        return None if self._standing is None else AUTHORS[Standing.thaw(self._standing)["by"][0]]

    @property
    def order(self) -> dict[str, Any] | None:
        cause_id = None
        if self.mode == "failsafe":
            course_rad, speed_mps, why = Own.thaw(self._own)[0].heading_rad, 0.0, Reason(None, self.reason)
        elif self._standing is None:
            return None
        else:
            standing = Standing.thaw(self._standing)[0]
            cause, cause_id = self._cause(standing.cause)
            course_rad, speed_mps, why = standing.course_rad, standing.speed_mps, reason(standing, cause, cause_id)
            if standing.on_route and standing.safe and cause is None:
                why = self._errand(speed_mps) or why
        return {
            "course_deg": compass_deg(float(course_rad)),
            "speed_kn": round(float(speed_mps) / KNOT_MPS, 2),
            "by": self.by,
            "why": str(why),
            "rule": why.rule,
            "target": cause_id,
        }

    @property
    def alarms(self) -> list[str]:
        raised = list(self._alarms)
        if self._standing is not None and not Standing.thaw(self._standing)[0].safe:
            raised.append(alarms.NO_SAFE_ORDER)
        for target_id, lost in self._plotter.risks():
            raised.append(alarms.collision_risk(target_id))
            if lost:
                raised.append(alarms.target_lost(target_id))
        return raised

    def _errand(self, speed_mps: float) -> Reason | None:
        if self.state == "return":
            return Reason(None, f"making for the recovery point: {self.reason}")
        if self.state == "hold":
            return Reason(None, f"keeping station: {self.reason}")
        return None if speed_mps else Reason(None, "at the end of the route" if self.arrived else "lying stopped")

    def _cause(self, serial: int) -> tuple[Contact | None, str | None]:
        contacts, tracks = self._contact_rows, self._track_rows
        rows = np.flatnonzero(contacts["present"] & (contacts["serial"] == serial) & (tracks["serial"] == serial))
        if len(rows) == 0:
            return None, None
        row = int(rows[0])
        return contacts[row], id_of(tracks[row].station, tracks[row].number)

    @cached_property
    def _contact_rows(self) -> Rows[Contact]:
        return Contact.thaw(self._contacts)

    @cached_property
    def _track_rows(self) -> Rows[Track]:
        return Track.thaw(self._tracks)

    @cached_property
    def _plotter(self) -> Plotter:
        return Plotter(self._track_rows, self._contact_rows, self._own_motion, self.t_s)

    @cached_property
    def _own_motion(self) -> OwnMotion:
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


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value
