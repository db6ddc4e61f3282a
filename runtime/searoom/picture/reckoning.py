"""Checks one instrument's rate against another's readings: a velocity against positions, a turn against headings."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from searoom.picture.sources import FRESH_S

T = TypeVar("T")

DIFFER_SHARE = 0.25  # of the change, on top of the slack


class Reckoning(Generic[T]):
    """`change` is from one reading to another. A verdict is reached once in each window."""

    def __init__(self, change: Callable[[T, T], complex], *, window_s: float, slack: float) -> None:
        self.agrees = True
        self._change, self._window_s, self._slack = change, window_s, slack
        self._start: tuple[T, float] | None = None
        self._reckoned, self._at_s = 0j, 0.0

    def restart(self) -> None:
        self._start, self.agrees = None, True

    def disputes(self, now_s: float) -> bool:
        return not self.agrees and now_s - self._at_s <= FRESH_S

    def take(self, rate: complex, reading: T, reading_age_s: float, now_s: float) -> None:
        self._reckoned, self._at_s = self._reckoned + rate * (now_s - self._at_s), now_s
        if self._start is not None:
            origin, since_s = self._start
            if now_s - since_s < self._window_s:
                return
            measured = self._change(origin, reading) + rate * reading_age_s
            if math.isfinite(off := abs(measured - self._reckoned)):
                self.agrees = off < self._slack + DIFFER_SHARE * abs(measured)
        self._start, self._reckoned = (reading, now_s), rate * reading_age_s
