"""Whether the AIS receiver has gone deaf. An empty sea is silent too, so only what was lately near counts."""

import math
from collections import deque

from searoom.wire.reports import AisPosition, Fix

NEAR_RAD = 5000.0 / 6.371e6  # a ship this close does not fade out of range
REMEMBERED, LEAST_NEAR = 24, 6
MISSED_REPORTS, LEAST_SILENCE_S = 12.0, 30.0
_OWN_SHIP = 0


class Hearing:
    def __init__(self) -> None:
        self._heard: deque[tuple[float, int | None]] = deque(maxlen=REMEMBERED)  # when, and who if it was near

    def take(self, report: AisPosition, own: Fix | None, now_s: float) -> None:
        fix = report.fix
        is_near = (
            fix is not None
            and own is not None
            and abs(fix.lat_rad - own.lat_rad) < NEAR_RAD
            and abs(math.remainder(fix.lon_rad - own.lon_rad, math.tau)) * math.cos(own.lat_rad) < NEAR_RAD
        )
        self._heard.append((now_s, _OWN_SHIP if report.own else report.mmsi if is_near else None))

    def deaf_s(self, now_s: float) -> float:
        """For how long it has been known to be deaf, or 0. One ship alone may just have switched off."""
        if not self._heard or (quiet_s := now_s - self._heard[-1][0]) < LEAST_SILENCE_S:
            return 0.0
        near = [who for _, who in self._heard if who is not None]
        if len(near) < LEAST_NEAR or (len(set(near)) < 2 and _OWN_SHIP not in near):
            return 0.0
        gap_s = (self._heard[-1][0] - self._heard[0][0]) / (len(near) - 1)
        return max(quiet_s - max(LEAST_SILENCE_S, MISSED_REPORTS * gap_s), 0.0)
