"""A replay, told as a skipper would want it."""

import math
from dataclasses import dataclass
from typing import Any

from searoom.decision import Decision
from searoom.pilot import Pilot
from searoom.supervisor.alarms import collision_risk


@dataclass
class Meeting:
    """One stretch of warning about one vessel."""

    target: dict[str, Any]
    warned: str
    warned_s: float
    closest: str = ""
    closest_s: float = 0.0
    closest_m: float = math.inf


def _duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60} h {minutes % 60:02d} min" if minutes >= 60 else f"{minutes} min {seconds:02d} s"


def _time(decision: Decision) -> str:
    return f"{decision.utc:%H:%M:%S}" if decision.utc else f"+{decision.t_s:.0f} s"


class Summary:
    def __init__(self) -> None:
        self._first: Decision | None = None
        self._last: Decision | None = None
        self._sailed_nm = 0.0
        self._without_fix_s = 0
        self._names: dict[str, str | None] = {}
        self._meetings: list[Meeting] = []
        self._open: dict[str, Meeting] = {}

    def note(self, decision: Decision) -> None:
        self._first = self._first if self._first and self._first.utc else decision
        self._last = decision
        if decision.has_position:
            self._sailed_nm += (decision.own["sog_kn"] or 0.0) / 3600.0
        else:
            self._without_fix_s += 1
        still_open, alarms = {}, set(decision.alarms)
        for target in decision.targets:
            self._names[target["id"]] = target["name"] or self._names.get(target["id"])
            if collision_risk(target["id"]) in alarms:
                still_open[target["id"]] = self._follow(target, decision)
        self._open = still_open

    def _follow(self, target: dict[str, Any], decision: Decision) -> Meeting:
        meeting = self._open.get(target["id"])
        if meeting is None:
            self._meetings.append(meeting := Meeting(target, _time(decision), decision.t_s))
        if not meeting.target["role"]:  # the risk index warned first
            meeting.target = target
        if target["range_m"] < meeting.closest_m:
            meeting.closest, meeting.closest_s, meeting.closest_m = (
                _time(decision),
                decision.t_s,
                target["range_m"],
            )
        return meeting

    def text(self, name: str, pilot: Pilot) -> str:
        assert self._first is not None
        assert self._last is not None
        began = f", from {self._first.utc:%Y-%m-%d %H:%M:%S} UTC" if self._first.utc else ""
        good, bad = (sum(getattr(reader, key) for reader in pilot.inputs) for key in ("sentences", "bad"))
        lines = [
            f"{name}: {_duration(self._last.t_s)}{began}",
            f"Sentences: {good:,} read, {bad:,} bad and skipped",
            f"Own ship: {self._sailed_nm:.1f} NM sailed, {self._without_fix_s} s without a position",
            f"Vessels tracked: {len(self._names)}",
            f"Warnings of a pass within {pilot.limits.passing_m:.0f} m: {len(self._meetings)}",
        ]
        if self._meetings:
            lines += [
                "",
                _ROW.format("Warned", "Vessel", "", "Encounter", "Own ship", "Closest", "At", "Notice"),
            ]
            lines += map(self._row, self._meetings)
        return "\n".join(line.rstrip() for line in lines)

    def _row(self, meeting: Meeting) -> str:
        target = meeting.target
        return _ROW.format(
            meeting.warned,
            target["id"],
            self._names[target["id"]] or "",
            (target["encounter"] or "possible").replace("_", "-"),
            {"give_way": "gives way", "stand_on": "stands on", None: ""}[target["role"]],
            f"{meeting.closest_m:.0f} m",
            meeting.closest,
            _duration(meeting.closest_s - meeting.warned_s),
        )


_ROW = "{:<9} {:<9} {:<20} {:<11} {:<10} {:>7}  {:<9} {}"
