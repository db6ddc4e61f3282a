"""The table of tracks: which has which row, and when it gives the row up."""

import heapq
import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from searoom.kernel import entry
from searoom.picture.globe import apart_m
from searoom.picture.tracks import Track
from searoom.picture.twins import part
from searoom.records import Floats, Rows, raw_bytes
from searoom.wire.reports import Fix

MAX_TRACKS = 4000

Radar = tuple[str, bytes]  # its port and talker
Station = tuple[Radar | None, int]  # a radar and its number for a target; or an MMSI


@entry
def _measure(tracks: Rows[Track], lat_rad: float, lon_rad: float, ranges_m: Floats) -> None:
    for row in range(len(tracks)):
        ranges_m[row] = apart_m(lat_rad, lon_rad, tracks[row].lat_rad, tracks[row].lon_rad)


class Table:
    """A track keeps its row, so later stages can keep their own notes by row. One station may have several."""

    def __init__(self) -> None:
        self.tracks = Track.rows(MAX_TRACKS)
        self.used_rows = 0
        self.overflowed_at_s = -math.inf
        self._bytes = raw_bytes(self.tracks)
        self._ranges_m = np.zeros(MAX_TRACKS)
        self._rows: dict[Station, list[int]] = {}
        self._stations: dict[int, Station] = {}
        self._free: list[int] = []
        self._serials = count(1)

    def rows_of(self, station: Station) -> Sequence[int]:
        return self._rows.get(station, ())

    def admit(self, station: Station, fix: Fix, own: Fix | None, now_s: float) -> int | None:
        """An empty row. In a full table, the farthest track makes way for a nearer one."""
        range_m = apart_m(*own, *fix) if own else math.inf
        if len(self._stations) == MAX_TRACKS:
            self.overflowed_at_s = now_s
            if self._ranges_m[farthest := int(self._ranges_m.argmax())] <= range_m:
                return None
            self.forget(farthest)
        row = heapq.heappop(self._free) if self._free else self.used_rows
        self.used_rows = max(self.used_rows, row + 1)
        self._rows.setdefault(station, []).append(row)
        self._stations[row], self._ranges_m[row] = station, range_m
        self.tracks["serial"][row], self.tracks["number"][row] = next(self._serials), station[1]
        return row

    def forget(self, row: int) -> None:
        part(self.tracks, row)
        station = self._stations.pop(row)
        self._rows[station].remove(row)
        if not self._rows[station]:
            del self._rows[station]
        self._bytes[row] = 0
        heapq.heappush(self._free, row)

    def sweep(self, own: Fix | None, now_s: float) -> None:
        """Drop the tracks that have been silent too long, and take the ranges of the rest."""
        tracks = self.tracks[: self.used_rows]
        for row in np.flatnonzero((tracks["serial"] != 0) & (tracks["dropped_s"] < now_s)).tolist():
            twin = int(tracks["twin"][row])
            if not (twin and tracks["radar_leads"][twin - 1]):  # or its twin would go back to an older report
                self.forget(row)
        if own:
            _measure(tracks, *own, self._ranges_m)

    def frozen(self) -> bytes:
        return self._bytes[: self.used_rows].tobytes()
