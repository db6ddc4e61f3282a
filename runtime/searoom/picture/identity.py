"""Which AIS reports are own ship's. A shore feed passes on other stations' VDO too."""

import math

from searoom.picture.globe import apart_m
from searoom.picture.instruments import Instruments
from searoom.units import MINUTE_S
from searoom.wire.reports import AisPosition

ABOARD_M = 50.0  # on top of the boat's length, and a minute's run for an echo's delay
ELSEWHERE_M = 2000.0
TALKING_S = 5.0
_MAX_STRANGERS = 4000


class Identity:
    def __init__(self, mmsi: int | None, length_m: float, instruments: Instruments) -> None:
        self._configured, self._length_m, self._instruments = mmsi, length_m, instruments
        self._learned: int | None = None
        self._learned_at_s = -math.inf
        self._strangers: set[int] = set()  # which send VDO, and have been seen to be somewhere else

    def is_own(self, report: AisPosition, now_s: float) -> bool:
        if report.mmsi == self._configured:
            return True
        if report.mmsi in self._strangers or not (report.own or report.mmsi == self._learned):
            return False
        own = self._instruments.fix.value
        if own is None or report.fix is None:
            is_own = report.mmsi == self._learned or (report.fix is not None and self._is_nameless())
        else:
            is_own = apart_m(*own, *report.fix) < self._farthest_m(report, now_s)
            if not is_own:
                self._disown(report)
        if is_own and report.own:
            self._learned, self._learned_at_s = report.mmsi, now_s
        return is_own

    def _is_nameless(self) -> bool:
        return self._configured is None and self._learned is None

    def _farthest_m(self, report: AisPosition, now_s: float) -> float:
        instruments, learned = self._instruments, report.mmsi == self._learned
        if learned and not instruments.has_receiver(now_s):
            return math.inf
        if self._is_nameless() or (learned and (report.own or now_s - self._learned_at_s < TALKING_S)):
            return ELSEWHERE_M
        velocity = instruments.velocity.value
        return ABOARD_M + self._length_m + MINUTE_S * (velocity.speed_mps if velocity else 0.0)

    def _disown(self, report: AisPosition) -> None:
        if report.mmsi == self._learned:
            self._learned = None
        if report.own and len(self._strangers) < _MAX_STRANGERS:
            self._strangers.add(report.mmsi)
