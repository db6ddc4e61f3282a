"""Whether an instrument that goes on talking has frozen. Each source of a quantity has a vigil of its own."""

import math
from collections.abc import Callable

from searoom.picture.globe import offset
from searoom.picture.sources import FRESH_S
from searoom.wire.reports import Clock, Fix, Velocity

STILL_MPS = 0.25  # receivers leave the course blank below about this speed
COARSEST_M, FINEST_M = 25.0, 1.0  # the run after which any receiver, and the best, must have changed its position
JITTERY, JITTER_REPORTS = 0.4, 20.0  # white noise turns about on two reports in three
STEADY_S, STEADY_REPORTS = 2.0, 8
COURSE_MOVED_RAD = math.radians(25.0)


class ClockVigil:
    def __init__(self) -> None:
        self._clock: Clock | None = None
        self._since_s = 0.0

    def __call__(self, clock: Clock, now_s: float) -> bool:
        if clock != self._clock:
            self._clock, self._since_s = clock, now_s
        return now_s - self._since_s > FRESH_S


class FixVigil:
    """`speeds` gives the reported speed over the ground, and the speed that the helm has been driving the boat at."""

    def __init__(self, speeds: Callable[[], tuple[float, float]]) -> None:
        self._speeds = speeds
        self._fix: Fix | None = None
        self._at_s = self._run_m = self._driven_m = 0.0
        self._step_m = math.inf  # the least that it has been seen to move, so at least what it resolves

    def __call__(self, fix: Fix, now_s: float) -> bool:
        dt_s, self._at_s = min(now_s - self._at_s, FRESH_S), now_s
        if fix != self._fix:
            if self._fix is not None and self._step_m > FINEST_M / 2.0:
                self._step_m = min(self._step_m, max(map(abs, offset(*self._fix, *fix)[:2])))
            self._fix, self._run_m, self._driven_m = fix, 0.0, 0.0
            return False
        reported_mps, driven_mps = self._speeds()
        self._run_m += dt_s * reported_mps * (reported_mps > 2.0 * STILL_MPS)
        self._driven_m += dt_s * driven_mps
        return self._run_m > min(max(2.0 * self._step_m, FINEST_M), COARSEST_M) or self._driven_m > COARSEST_M


class HeadingVigil:
    """A good compass can be steady for ever. So it has frozen only if it used to jitter, or the course has moved."""

    def __init__(self, velocity: Callable[[], Velocity | None]) -> None:
        self._velocity = velocity
        self._heading_rad, self._change_rad, self._jitter = math.nan, 0.0, 0.0
        self._since_s, self._repeats = 0.0, 0
        self._velocity_then: Velocity | None = None

    def __call__(self, heading_rad: float, now_s: float) -> bool:
        if heading_rad == self._heading_rad:
            self._repeats += 1
            is_steady = self._repeats >= STEADY_REPORTS and now_s - self._since_s >= STEADY_S
            return (is_steady and self._jitter > JITTERY) or self._course_has_moved()
        change_rad = heading_rad - self._heading_rad
        self._jitter *= (1.0 - 1.0 / JITTER_REPORTS) ** (1 + self._repeats)
        self._jitter += (change_rad * self._change_rad < 0.0) / JITTER_REPORTS
        self._heading_rad, self._change_rad, self._since_s, self._repeats = heading_rad, change_rad, now_s, 0
        self._velocity_then = self._velocity()
        return False

    def _course_has_moved(self) -> bool:
        """In a current, a change of speed moves it too."""
        then, now = self._velocity_then, self._velocity()
        if then is None or now is None or then.course_rad is None or now.course_rad is None:
            return False
        slower_mps, faster_mps = sorted((then.speed_mps, now.speed_mps))
        has_way = slower_mps > max(3.0 * STILL_MPS, 0.6 * faster_mps)
        return has_way and abs(math.remainder(now.course_rad - then.course_rad, math.tau)) > COURSE_MOVED_RAD
