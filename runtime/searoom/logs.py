"""A plain NMEA log: its lines, and the time at which each was heard."""

import gzip
import logging
import math
import re
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from searoom.errors import InputError
from searoom.units import DAY_S, HOUR_S, MINUTE_S
from searoom.wire.reader import Reader
from searoom.wire.reports import Clock

log = logging.getLogger(__name__)

LINE_BYTES = 4096  # a longer line is read in pieces
AGREE_S = 10.0  # two times that differ by more than this come from different clocks
CLOCK_STEP_S = 600.0  # a longer step, beside a receiver that has a fix, is a clock being set
STRAY_LINES = 8  # a stamp after more lines than this without one was pasted in from another log

_TIMED = re.compile(rb"\$..(?:RMC|GGA|GNS|GLL|ZDA),")
# A logger's time of day before a sentence, or a Gatehouse shore station's on a line of its own.
_TIME_OF_DAY = re.compile(
    rb"(?:[^$!]{0,60}?(?<![\d:])(?=\d\d?:[^$!]{0,80}[$!])|\$PGHP,1,\d+,\d+,\d+,)"
    rb"(\d\d?)[:,](\d\d?)[:,](\d\d?(?:\.\d+)?)"
)
# Unix seconds or milliseconds: before a sentence, in its tag block, or after its checksum.
_UNIX_TIME = re.compile(rb"(?:[^$!]{0,120}?|[$!][^*]*\*..[ ,;\t].*?)(?<![\w.-])([12]\d{9})(\d{3}|\.\d+)?(?![\w.-])")


def lines_of(path: Path) -> Iterator[bytes]:
    """With any line end. A gzipped log that was cut short gives what it holds."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    # Latin-1 keeps every byte as it is, while text mode finds line ends of any kind.
    with opener(path, "rt", encoding="latin-1", newline="") as file:
        try:
            for line in iter(partial(file.readline, LINE_BYTES), ""):
                yield line.encode("latin-1")
        except EOFError:
            log.warning("%s is cut short. All that it holds was read.", path)
        except (gzip.BadGzipFile, zlib.error):
            raise InputError(f"{path}: is damaged, or not gzipped. Unpack it, or take .gz off its name.") from None


class LogClock:
    """Seconds since the log's first time. It never runs backwards, and carries on through midnight.

    A log may hold several clocks. Each moves time on by its own steps, and a receiver with a fix outranks the rest.
    """

    def __init__(self) -> None:
        self.now_s = 0.0
        self._reader = Reader()
        self._latest: float | None = None
        self._last: dict[object, tuple[float, float]] = {}  # by clock: its last reading, and log time then
        self._fixed_at_s = -math.inf
        self._latest_unix_s, self._behind, self._unstamped = 0.0, 0, 0

    def read(self, line: bytes) -> float:
        self._unstamped += 1
        if stamp := _TIME_OF_DAY.match(line):
            self._take_stamp("logger", int(stamp[1]) * HOUR_S + int(stamp[2]) * MINUTE_S + float(stamp[3]))
        elif stamp := _UNIX_TIME.match(line):
            self._take_unix(float(b"%s.%s" % (stamp[1], (stamp[2] or b"0").lstrip(b"."))))
        if _TIMED.search(line):
            for address, report in self._reader.feed(line, self.now_s):
                if isinstance(report, Clock):
                    self._take((address, report.sure), report.second_of_day, sure=report.sure)
        return self.now_s

    def _take_unix(self, unix_s: float) -> None:
        """A satellite's reports come in any order. But if all are behind the latest, that one was wrong."""
        self._behind = self._behind + 1 if unix_s < self._latest_unix_s else 0
        if not 0 < self._behind <= STRAY_LINES:
            self._latest_unix_s = unix_s
        self._take_stamp("unix", self._latest_unix_s)

    def _take_stamp(self, clock: str, second: float) -> None:
        if self._unstamped <= STRAY_LINES:
            self._take(clock, second, sure=False)
        self._unstamped = 0

    def _take(self, clock: object, second: float, *, sure: bool) -> None:
        last_second, last_at_s = self._last.get(clock, (second, self.now_s))
        step_s = second - last_second if clock == "unix" else math.remainder(second - last_second, DAY_S)
        if self._latest is not None and abs(ahead_s := math.remainder(second - self._latest, DAY_S)) <= AGREE_S:
            at_s = self.now_s + ahead_s
        elif step_s < -AGREE_S:  # two logs joined
            at_s = last_at_s + 1.0
        else:
            at_s = last_at_s + step_s
        if not sure and at_s - self.now_s > CLOCK_STEP_S and self.now_s - self._fixed_at_s <= AGREE_S:
            at_s = self.now_s
        self._last[clock] = (second, at_s)
        if at_s > self.now_s or self._latest is None:
            self.now_s, self._latest = round(at_s, 3), second
        if sure:
            self._fixed_at_s = self.now_s
