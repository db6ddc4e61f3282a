"""Checks one instrument's velocity against another's positions."""

import math

from searoom.picture.globe import offset
from searoom.wire.reports import Fix

WINDOW_S = 10.0
DIFFER_M, DIFFER_SHARE = 15.0, 0.25  # of the distance run


class Reckoning:
    def __init__(self) -> None:
        self.agrees = True
        self._start: tuple[Fix, float] | None = None
        self._run_m, self._at_s = 0j, 0.0

    def restart(self) -> None:
        self._start, self.agrees = None, True

    def take(self, north_mps: float, east_mps: float, fix: Fix, fix_age_s: float, now_s: float) -> None:
        velocity_mps = complex(north_mps, east_mps)
        self._run_m, self._at_s = self._run_m + velocity_mps * (now_s - self._at_s), now_s
        if self._start is not None:
            origin, since_s = self._start
            if now_s - since_s < WINDOW_S:
                return
            made_good_m = complex(*offset(*origin, *fix)[:2]) + velocity_mps * fix_age_s
            if math.isfinite(off_m := abs(made_good_m - self._run_m)):
                self.agrees = off_m < DIFFER_M + DIFFER_SHARE * abs(made_good_m)
        self._start, self._run_m = (fix, now_s), velocity_mps * fix_age_s
