"""What own ship's instruments last said, and which of them to believe."""

import math
from datetime import date, datetime, time, timedelta, timezone
from typing import Generic, NamedTuple, TypeVar

from searoom.picture import estimator
from searoom.picture.estimator import Estimator
from searoom.units import DAY_S
from searoom.wire.reports import (
    AisPosition,
    Clock,
    Fix,
    Heading,
    OwnReport,
    RudderAngle,
    Variation,
    Velocity,
    YawRate,
)

T = TypeVar("T")

FRESH_S = 2.5
STILL_MPS = 0.25  # receivers leave the course blank below about this speed
SETTLE_S = 3.0  # of fixes, before a velocity worked out from them is believed
_SAME_EPOCH_S = 0.5


class Reading(Generic[T]):
    __slots__ = ("at_s", "rank", "value")

    def __init__(self) -> None:
        self.value: T | None = None
        self.at_s = -math.inf
        self.rank = 0

    def take(self, value: T, now_s: float, rank: int = 0) -> bool:
        """Keep a value, unless a source of better (lower) rank is still talking."""
        if rank > self.rank and now_s - self.at_s <= FRESH_S:
            return False
        self.value, self.at_s, self.rank = value, now_s, rank
        return True

    def repeats(self, value: T, now_s: float) -> bool:
        """RMC, GGA, GLL and VTG each repeat one measurement, which a filter must count once."""
        return value == self.value and now_s - self.at_s < _SAME_EPOCH_S

    def fresh(self, now_s: float) -> T | None:
        return self.value if now_s - self.at_s <= FRESH_S else None


class Reported(NamedTuple):
    """Own ship as a plotter would show it."""

    fix: Fix | None
    fix_age_s: float
    has_settled: bool
    velocity: Velocity | None
    heading_rad: float | None
    clock: Clock | None
    clock_age_s: float

    def utc(self) -> datetime | None:
        if self.clock is None or self.clock.day is None:
            return None
        midnight = datetime.combine(self.clock.day, time(), timezone.utc)
        return midnight + timedelta(seconds=round(self.clock.second_of_day + self.clock_age_s, 3))


class Instruments:
    """Sorts own ship's reports and passes the ones that count to the estimator."""

    def __init__(self, own_estimator: Estimator) -> None:
        self._estimator = own_estimator
        self.fix = Reading[Fix]()
        self.velocity = Reading[Velocity]()
        self.heading_rad = Reading[float]()
        self.rudder_rad = Reading[float]()
        self.clock = Reading[Clock]()
        self.variation_rad: float | None = None
        self.lacks_variation = False
        self.fixed_since_s = math.inf

    def take(self, report: OwnReport, now_s: float) -> None:
        match report:
            case Heading():
                self._take_heading(report, now_s)
            case Fix():
                self._take_fix(report, now_s)
            case Velocity():
                self._take_velocity(report, now_s)
            case Clock():
                self.clock.take(Clock(report.second_of_day, report.day or self._day_of(report)), now_s)
            case Variation():
                self.variation_rad = report.east_rad
            case YawRate():
                estimator.take_yaw_rate(self._estimator, report.starboard_radps)
            case RudderAngle():
                self.rudder_rad.take(report.starboard_rad, now_s)

    def take_transponder(self, report: AisPosition, now_s: float) -> None:
        """Own ship's AIS reports stand in for instruments that are silent."""
        if report.fix is not None:
            self._take_fix(report.fix, now_s, rank=1)
        if report.velocity is not None:
            self._take_velocity(report.velocity, now_s, rank=1)
        if report.heading_rad is not None and self.heading_rad.take(report.heading_rad, now_s, rank=2):
            estimator.take_heading(self._estimator, report.heading_rad)

    def has_settled(self) -> bool:
        return self.fix.at_s - self.fixed_since_s >= SETTLE_S

    def reported(self, now_s: float) -> Reported:
        fix, clock = self.fix, self.clock
        velocity = self.velocity.value if fix.at_s - self.velocity.at_s <= FRESH_S else None
        heading_rad = self.heading_rad.fresh(now_s)
        return Reported(
            fix.value,
            now_s - fix.at_s,
            self.has_settled(),
            velocity,
            heading_rad,
            clock.value,
            now_s - clock.at_s,
        )

    def _take_heading(self, report: Heading, now_s: float) -> None:
        variation_rad = self.variation_rad if report.magnetic else 0.0
        self.lacks_variation = variation_rad is None
        if variation_rad is not None:
            true_rad = report.heading_rad + variation_rad
            if self.heading_rad.take(true_rad, now_s, rank=report.magnetic):
                estimator.take_heading(self._estimator, true_rad)

    def _take_fix(self, fix: Fix, now_s: float, rank: int = 0) -> None:
        if now_s - self.fix.at_s > estimator.COAST_S:
            self.fixed_since_s = now_s
        if not self.fix.repeats(fix, now_s) and self.fix.take(fix, now_s, rank):
            estimator.take_fix(self._estimator, *fix)

    def _take_velocity(self, velocity: Velocity, now_s: float, rank: int = 0) -> None:
        if not self.velocity.repeats(velocity, now_s) and self.velocity.take(velocity, now_s, rank):
            north_mps, east_mps = components(velocity)
            if not math.isnan(north_mps):
                estimator.take_velocity(self._estimator, north_mps, east_mps)

    def _day_of(self, undated: Clock) -> date | None:
        last = self.clock.value
        if last is None or last.day is None:
            return None
        return last.day + timedelta(days=round((last.second_of_day - undated.second_of_day) / DAY_S))


def components(velocity: Velocity | None) -> tuple[float, float]:
    """North and east, or NaN where they are unknown."""
    if velocity is None:
        return math.nan, math.nan
    speed_mps, course_rad = velocity
    if course_rad is None:
        return (0.0, 0.0) if speed_mps <= STILL_MPS else (math.nan, math.nan)
    return speed_mps * math.cos(course_rad), speed_mps * math.sin(course_rad)
