"""The table of tracks: which vessel has which row, and when it gives the row up."""

import heapq
import math
from collections.abc import Iterable, Mapping

import numpy as np

from searoom.picture.globe import offset
from searoom.picture.instruments import components
from searoom.picture.tracks import Track, take_position
from searoom.records import raw_bytes
from searoom.wire.reports import AisPosition, AisStatic, Dimensions, Fix

MAX_TRACKS = 4000
COAST_LOST_S = 600.0  # silence is never clear water, so a lost target is dead-reckoned for this long

_MAX_STATICS = 2 * MAX_TRACKS


class Traffic:
    """A vessel keeps its row while it is tracked, so later stages can keep their own notes by row."""

    def __init__(self, escorts: Iterable[int]) -> None:
        self.tracks = Track.rows(MAX_TRACKS)
        self.used_rows = 0
        self.names: Mapping[int, str] = {}  # replaced, never changed: decisions hold on to it
        self.overflowed_at_s = -math.inf
        self._escorts = frozenset(escorts)
        self._bytes = raw_bytes(self.tracks)
        self._rows: dict[int, int] = {}
        self._free: list[int] = []
        self._statics: dict[int, AisStatic] = {}

    def take_position(self, report: AisPosition, now_s: float, own_fix: Fix | None) -> None:
        if report.fix is None:
            return
        row = self._rows.get(report.mmsi)
        if row is None and (row := self._admit(report.mmsi, report.fix, now_s, own_fix)) is None:
            return
        speed_mps, course_rad = report.velocity or (None, None)
        tracks = self.tracks
        tracks["class_a"][row], tracks["privileged_status"][row] = report.class_a, report.privileged
        # numpy stores None as NaN.
        tracks["speed_mps"][row], tracks["course_rad"][row] = speed_mps, course_rad
        tracks["heading_rad"][row] = report.heading_rad
        take_position(tracks[row], now_s, *report.fix, *components(report.velocity), report.berthed)

    def take_static(self, report: AisStatic) -> None:
        mmsi = report.mmsi
        known = self._statics.pop(mmsi, report)
        self._statics[mmsi] = AisStatic._make(
            old if new is None else new for old, new in zip(known, report, strict=True)
        )
        if len(self._statics) > _MAX_STATICS:
            del self._statics[next(iter(self._statics))]
        if mmsi in self._rows:
            self._describe(mmsi)

    def forget(self, mmsi: int) -> None:
        if (row := self._rows.pop(mmsi, None)) is not None:
            self._bytes[row] = 0
            heapq.heappush(self._free, row)
            if mmsi in self.names:
                self.names = {other: name for other, name in self.names.items() if other != mmsi}

    def forget_silent(self, now_s: float) -> None:
        tracks = self.tracks[: self.used_rows]
        silent = tracks["in_use"] & (now_s - tracks["at_s"] > tracks["lost_after_s"] + COAST_LOST_S)
        for mmsi in tracks["mmsi"][silent].tolist():
            self.forget(mmsi)

    def frozen(self) -> bytes:
        return self._bytes[: self.used_rows].tobytes()

    def _admit(self, mmsi: int, fix: Fix, now_s: float, own_fix: Fix | None) -> int | None:
        range_m = math.hypot(*offset(*own_fix, *fix)[:2]) if own_fix else math.inf
        if len(self._rows) == MAX_TRACKS:
            self.overflowed_at_s = now_s
            farthest = self.tracks[int(np.argmax(self.tracks["range_m"]))]
            if farthest.range_m <= range_m:
                return None
            self.forget(int(farthest.mmsi))
        row = self._rows[mmsi] = heapq.heappop(self._free) if self._free else self.used_rows
        self.used_rows = max(self.used_rows, row + 1)
        track = self.tracks[row]
        track.mmsi, track.escort, track.range_m = mmsi, mmsi in self._escorts, range_m
        if mmsi in self._statics:
            self._describe(mmsi)
        return row

    def _describe(self, mmsi: int) -> None:
        _, name, dimensions, privileged = self._statics[mmsi]
        self.tracks["privileged_type"][self._rows[mmsi]] = bool(privileged)
        if name is not None and name != self.names.get(mmsi):
            self.names = {**self.names, mmsi: name}
        if dimensions is not None:
            for side, metres in zip(Dimensions._fields, dimensions, strict=True):
                self.tracks[side][self._rows[mmsi]] = metres
