"""Sorts each report of another vessel into its track.

A position that its vessel cannot have reached begins a second track, which stays hidden until another report bears
it out. So one wild position moves nothing, and two ships with one MMSI are both seen.
"""

import math
from collections import OrderedDict
from collections.abc import Iterable

from searoom.picture import twins
from searoom.picture.matching import Past, is_repeat, misfit_m
from searoom.picture.sightings import Sighting, sighting
from searoom.picture.table import MAX_TRACKS, Radar, Station, Table
from searoom.picture.updates import RADAR_COAST_S, update
from searoom.wire.reports import RADAR, AisPosition, AisStatic, Dimensions, Echo, Fix, Velocity

MAX_NAMESAKES = 16  # tracks with one MMSI
DOUBTED_S = 400.0  # two of the longest intervals between reports

_MAX_STATICS = 2 * MAX_TRACKS
_AIS = None


class Traffic:
    def __init__(self, escorts: Iterable[int]) -> None:
        self.table = Table()
        self._tracks = self.table.tracks
        self._escorts = frozenset(escorts)
        self._statics: OrderedDict[int, AisStatic] = OrderedDict()
        self._pasts = Past.rows(MAX_TRACKS)
        self._sightings = Sighting.rows(1)
        self._seen = self._sightings[0]
        self._has_radar = False
        self._zero_is_blank = False  # some gateways give every class B report the second 0

    def take_position(self, report: AisPosition, own: Fix | None, own_second: float, now_s: float) -> None:
        if report.fix is None:
            return
        second = None if report.second == 0 and self._zero_is_blank else report.second
        self._sightings[0] = sighting(
            report.station,
            report.fix,
            report.velocity,
            now_s,
            heading_rad=report.heading_rad,
            second=second,
            own_second=own_second,
            berthed=report.berthed,
            privileged=report.privileged,
        )
        if (row := self._take((_AIS, report.mmsi), report.fix, own, now_s)) is None:
            return
        if second == 0 and self._tracks["mistimed"][row]:
            self._zero_is_blank = True
        if self._tracks["reports"][row] == 1:
            self._tracks["escort"][row] = report.mmsi in self._escorts
            self._describe(row, report.mmsi)
        if self._has_radar:
            twins.join(self._tracks[: self.table.used_rows], row)

    def take_static(self, report: AisStatic) -> None:
        known = self._statics.pop(report.mmsi, report)
        self._statics[report.mmsi] = AisStatic._make(
            old if new is None else new for old, new in zip(known, report, strict=True)
        )
        if len(self._statics) > _MAX_STATICS:
            self._statics.popitem(last=False)
        for row in self.table.rows_of((_AIS, report.mmsi)):
            self._describe(row, report.mmsi)

    def take_echo(
        self,
        echo: Echo,
        radar: Radar,
        fix: Fix,
        velocity: Velocity | None,
        error_m: float,
        own: Fix | None,
        now_s: float,
    ) -> None:
        self._sightings[0] = sighting(RADAR, fix, velocity, now_s, error_m=error_m)
        if (row := self._take((radar, echo.number), fix, own, now_s)) is not None:
            self._tracks["name"][row] = echo.name or self._tracks["name"][row]
            self._has_radar = True
            twins.join(self._tracks[: self.table.used_rows], row)

    def lose_echo(self, number: int, radar: Radar, now_s: float) -> None:
        for row in self.table.rows_of((radar, number)):
            track = self._tracks[row]
            track.lost_s, track.dropped_s = min(track.lost_s, now_s), min(track.dropped_s, now_s + RADAR_COAST_S)

    def forget(self, mmsi: int) -> None:
        for row in list(self.table.rows_of((_AIS, mmsi))):
            self.table.forget(row)

    def _take(self, station: Station, fix: Fix, own: Fix | None, now_s: float) -> int | None:
        """The row that took the sighting, if any did."""
        tracks, seen, fits = self._tracks, self._seen, []
        for row in self.table.rows_of(station):
            track = tracks[row]
            if is_repeat(track, self._pasts[row], seen):
                return None
            if (off_m := misfit_m(track, seen)) < math.inf:
                fits.append((bool(track.doubted), off_m, row))
        if not fits:
            return self._begin(station, fix, own, now_s)
        doubted, _, row = min(fits)
        if not update(tracks[row], self._pasts[row], seen):
            return None
        if doubted:
            self._bear_out(row, station, now_s)
        return row

    def _begin(self, station: Station, fix: Fix, own: Fix | None, now_s: float) -> int | None:
        tracks, rows = self._tracks, self.table.rows_of(station)
        doubted = any(tracks[row].lost_s > now_s and not tracks[row].doubted for row in rows)
        if len(rows) == MAX_NAMESAKES:
            self.table.forget(min(rows, key=lambda row: (not tracks[row].doubted, tracks[row].heard_s)))
        if (row := self.table.admit(station, fix, own, now_s)) is not None:
            update(tracks[row], self._pasts[row], self._seen)
            if doubted:
                track = tracks[row]
                track.doubted, track.dropped_s = True, min(track.lost_s, now_s + DOUBTED_S)
        return row

    def _bear_out(self, row: int, station: Station, now_s: float) -> None:
        """Either there are two vessels, and the other will be heard again, or its place was wrong."""
        self._tracks[row].doubted = False
        for other in self.table.rows_of(station):
            if other != row and (track := self._tracks[other]).lost_s > now_s:
                track.dropped_s = track.lost_s

    def _describe(self, row: int, mmsi: int) -> None:
        if static := self._statics.get(mmsi):
            tracks = self._tracks
            tracks["name"][row], tracks["privileged_type"][row] = static.name or "", bool(static.privileged)
            for side, metres in zip(Dimensions._fields, static.dimensions or (), strict=False):
                tracks[side][row] = metres
