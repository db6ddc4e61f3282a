"""A plain NMEA log through the pilot, at full speed, timed by the log's own GNSS sentences."""

import math
import re
from collections.abc import Iterable, Iterator

from searoom.decision import Decision
from searoom.pilot import Pilot
from searoom.units import DAY_S
from searoom.wire.reader import Reader
from searoom.wire.reports import Clock

AGREE_S = 10.0  # two sentences' times that differ by more than this come from different clocks
LONGEST_GAP_S = 3600.0  # a longer silence is skipped, not replayed second by second

_TIMED = re.compile(rb"\$(..(?:RMC|GGA|GLL)),")


class LogClock:
    """Seconds since the log's first time of day. It never runs backwards, and carries on through midnight."""

    def __init__(self) -> None:
        self.now_s = 0.0
        self._reader = Reader()
        self._latest: float | None = None
        self._last: dict[bytes, tuple[float, float]] = {}  # by address: its last time of day, and log time then

    def read(self, line: bytes) -> float:
        if timed := _TIMED.search(line):
            for report in self._reader.feed(line, self.now_s):
                if isinstance(report, Clock):
                    self._take(timed[1], report.second_of_day)
        return self.now_s

    def _take(self, address: bytes, second: float) -> None:
        if self._latest is not None and abs(step_s := math.remainder(second - self._latest, DAY_S)) <= AGREE_S:
            at_s = self.now_s + step_s
        elif address in self._last:
            last_second, last_at_s = self._last[address]
            step_s = math.remainder(second - last_second, DAY_S)
            at_s = last_at_s + (step_s if step_s >= 0.0 else 1.0)  # backwards: two logs joined
        else:
            at_s = self.now_s
        self._last[address] = (second, at_s)
        if at_s > self.now_s or self._latest is None:
            self.now_s, self._latest = round(at_s, 3), second


def replay(lines: Iterable[bytes], pilot: Pilot) -> Iterator[Decision]:
    """One decision for each second of log time, and one after the last input."""
    clock = LogClock()
    due_s = 0.0
    for line in lines:
        now_s = clock.read(line)
        while due_s < now_s:
            yield _settled(pilot, due_s)
            due_s = due_s + 1.0 if now_s - due_s <= LONGEST_GAP_S else float(math.ceil(now_s))
        pilot.feed(line, now_s)
    yield _settled(pilot, clock.now_s)


def _settled(pilot: Pilot, now_s: float) -> Decision:
    """On the boat the models' answer comes a fraction of a second later, so it belongs to the same second."""
    decision = pilot.step(now_s)
    return decision if pilot.request is None else pilot.step(now_s)
