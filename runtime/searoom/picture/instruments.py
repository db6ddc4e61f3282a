"""What own ship's instruments last said."""

import math
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, timezone
from typing import NamedTuple

from searoom.picture import estimator
from searoom.picture.estimator import Estimator
from searoom.picture.globe import apart_m, offset
from searoom.picture.reckoning import Reckoning
from searoom.picture.sources import FRESH_S, Choice, Source
from searoom.picture.variation import Magnetism
from searoom.picture.vigils import STILL_MPS, ClockVigil, FixVigil, HeadingVigil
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

SETTLE_S = 3.0  # of fixes, before a velocity worked out from them is believed
POSITIONS_DIFFER_M = 30.0  # on top of the boat's length, and of its run between reports
HEADINGS_DIFFER_RAD = math.radians(15.0)
FASTEST_TURN = 3.0  # times the rate at full rudder

_NEAR_ZERO_M = 1000.0
_GRADES = {b"HDG": 1, b"HDM": 2}  # true headings first, and HDM allows for no deviation
_TRANSPONDER_GRADE = 3


class Reported(NamedTuple):
    """Own ship as a plotter would show it."""

    fix: Fix | None
    fix_age_s: float
    fix_source: Source | None
    has_settled: bool
    velocity: Velocity | None
    heading_rad: float | None
    heading_source: Source | None
    clock: Clock | None
    clock_age_s: float

    def utc(self) -> datetime | None:
        if self.clock is None or self.clock.day is None:
            return None
        midnight = datetime.combine(self.clock.day, time(), timezone.utc)
        return midnight + timedelta(seconds=round(self.clock.second_of_day + min(self.clock_age_s, 1e9), 3))


class Instruments:
    """Chooses a source for each quantity, and passes its reports to the estimator."""

    def __init__(self, own_estimator: Estimator) -> None:
        self._estimator = own_estimator
        self.fix = Choice[Fix](self._believe_fix, self._positions_differ, lambda: FixVigil(self._speeds))
        self.velocity = Choice[Velocity](self._believe_velocity)
        self.heading_rad = Choice[float](
            self._believe_heading, _headings_differ, lambda: HeadingVigil(self._current_velocity)
        )
        self.rudder_rad = Choice[float]()
        self.magnetism = Magnetism()
        self.lacks_variation = False
        self.driven_mps = 0.0  # what the boat should be making, under the helm's orders
        self._yaw_rate_radps = Choice[float](self._believe_yaw_rate)
        self._clock, self._calendar = (Choice[Clock](vigil=ClockVigil) for _ in range(2))
        self._run = Reckoning(_run_m, window_s=10.0, slack=15.0)
        self._turn = Reckoning(_turn_rad, window_s=2.0, slack=math.radians(4.0))
        self._sending_zeros: set[Source] = set()
        self._sure_midnight_s = math.nan  # on the caller's clock
        self._fixed_since_s = math.inf

    def take(self, report: OwnReport, port_rank: int, port: str, address: bytes, now_s: float) -> None:
        """A receiver is one talker with several sentences. Compasses often share a talker."""
        match report:
            case Heading():
                self._take_heading(report, Source(_GRADES.get(address[2:], 0), port_rank, port, address), now_s)
            case Fix():
                self._take_fix(report, Source(0, port_rank, port, address[:2]), now_s)
            case Velocity():
                self._take_velocity(report, Source(0, port_rank, port, address[:2]), now_s)
            case Clock():
                self._take_clock(report, Source(not report.sure, port_rank, port, address[:2]), now_s)
            case Variation():
                self.magnetism.take(report, Source(0, port_rank, port, address), now_s)
            case YawRate():
                self._yaw_rate_radps.offer(report.starboard_radps, Source(0, port_rank, port, address), now_s)
            case RudderAngle():
                self.rudder_rad.offer(report.starboard_rad, Source(0, port_rank, port, address), now_s)

    def take_transponder(self, report: AisPosition, port_rank: int, port: str, address: bytes, now_s: float) -> None:
        """Own ship's AIS reports stand in for instruments that are silent."""
        source = Source(_TRANSPONDER_GRADE, port_rank, port, address)
        if report.fix is not None and report.measured:
            self._take_fix(report.fix, source, now_s)
        if report.velocity is not None and report.measured:
            self._take_velocity(report.velocity, source, now_s)
        if report.heading_rad is not None:
            self.heading_rad.offer(report.heading_rad, source, now_s)

    def has_receiver(self, now_s: float) -> bool:
        """Whether the position is current, and from something other than the transponder."""
        source = self.fix.source
        return source is not None and source.grade < _TRANSPONDER_GRADE and self.fix.fresh(now_s) is not None

    def bow_rad(self, now_s: float) -> float | None:
        """The heading at this instant, which in a turn is not the one last reported."""
        return None if self.heading_rad.fresh(now_s) is None else float(self._estimator.yaw.state[estimator.HEADING])

    def has_settled(self) -> bool:
        return self.fix.at_s - self._fixed_since_s >= SETTLE_S

    def utc_second(self, now_s: float) -> float:
        """Of the day, by a receiver that had a fix; or NaN."""
        return now_s - self._sure_midnight_s

    def ground_velocity(self) -> tuple[float, float]:
        """North and east, or NaN."""
        north_mps, east_mps = components(self._current_velocity())
        if math.isnan(north_mps) and self.has_settled():
            return estimator.ground_velocity(self._estimator)
        return north_mps, east_mps

    def variation_rad(self, now_s: float) -> float | None:
        reported_rad = self.magnetism.reported_rad(now_s)
        if reported_rad is not None or self.fix.value is None:
            return reported_rad
        return self.magnetism.modelled_rad(self.fix.value, self._clock.value and self._clock.value.day)

    def disputes(self, now_s: float) -> Iterator[tuple[str, Source | None, Source]]:
        """Each quantity that two sources disagree on, the one that is believed, and the other."""
        if other := self.fix.dissenter(now_s):
            yield "position", self.fix.source, other
        if self._run.disputes(now_s) and (other := self.velocity.source):
            yield "velocity", self.fix.source, other
        if other := self.heading_rad.dissenter(now_s):
            yield "heading", self.heading_rad.source, other

    def reported(self, now_s: float) -> Reported:
        fix, heading, clock = self.fix, self.heading_rad, self._clock
        return Reported(
            fix.value,
            now_s - fix.at_s,
            fix.source,
            self.has_settled(),
            self._current_velocity(),
            heading.fresh(now_s),
            heading.source,
            clock.value,
            now_s - clock.at_s,
        )

    def _current_velocity(self) -> Velocity | None:
        return self.velocity.value if self.fix.at_s - self.velocity.at_s <= FRESH_S else None

    def _take_fix(self, fix: Fix, source: Source, now_s: float) -> None:
        last = self.fix.value
        if any(fix) or last is None or apart_m(*last, *fix) < _NEAR_ZERO_M:
            self._sending_zeros.discard(source)
            self.fix.offer(fix, source, now_s)
        else:  # as some do when they have no fix, and for their speed too
            self._sending_zeros.add(source)

    def _take_velocity(self, velocity: Velocity, source: Source, now_s: float) -> None:
        passed_over = (source != self.fix.source and self.fix.has_heard(source)) or self.fix.is_frozen(source)
        if not passed_over and source not in self._sending_zeros:
            self.velocity.offer(velocity, source, now_s)

    def _take_heading(self, report: Heading, source: Source, now_s: float) -> None:
        variation_rad = self.variation_rad(now_s) if report.magnetic else 0.0
        self.lacks_variation = variation_rad is None
        if variation_rad is not None:
            self.heading_rad.offer(report.heading_rad + variation_rad, source, now_s)

    def _take_clock(self, report: Clock, source: Source, now_s: float) -> None:
        if report.day is not None:
            self._calendar.offer(report, source, now_s)
        self._clock.offer(Clock(report.second_of_day, self._day_of(report, now_s), report.sure), source, now_s)
        if (clock := self._clock.value) and clock.sure:
            self._sure_midnight_s = self._clock.at_s - clock.second_of_day

    def _day_of(self, clock: Clock, now_s: float) -> date | None:
        dated = self._calendar.value
        if dated is None or dated.day is None:
            return None
        since_s = min(now_s - self._calendar.at_s, 1e9)
        return dated.day + timedelta(days=round((dated.second_of_day + since_s - clock.second_of_day) / DAY_S))

    def _believe_fix(self, fix: Fix, afresh: bool) -> bool:
        now_s = float(self._estimator.at_s)
        if now_s - self.fix.at_s > estimator.COAST_S:
            self._fixed_since_s = now_s
        return estimator.take_fix(self._estimator, *fix, afresh)

    def _believe_velocity(self, velocity: Velocity, afresh: bool) -> bool:
        """One from another talker than the position's must fit the positions."""
        north_mps, east_mps = components(velocity)
        now_s, reckoning = float(self._estimator.at_s), self._run
        fix, agreed = self.fix.fresh(now_s), reckoning.agrees
        if afresh or fix is None or self.velocity.source == self.fix.source:
            reckoning.restart()
        else:
            reckoning.take(complex(north_mps, east_mps), fix, now_s - self.fix.at_s, now_s)
        if agreed and not reckoning.agrees:
            estimator.restart_velocity(self._estimator, self._estimator.has_compass)
        if reckoning.agrees and not math.isnan(north_mps):
            estimator.take_velocity(self._estimator, north_mps, east_mps)
        return reckoning.agrees

    def _believe_heading(self, heading_rad: float, afresh: bool) -> bool:
        estimator.take_heading(self._estimator, heading_rad, afresh)
        return True

    def _believe_yaw_rate(self, yaw_rate_radps: float, _: bool) -> bool:
        """The compass is enough to steer by, so a rate of turn counts only while it fits the headings."""
        now_s, heading = float(self._estimator.at_s), self.heading_rad
        if (heading_rad := heading.fresh(now_s)) is not None:
            self._turn.take(yaw_rate_radps, heading_rad, now_s - heading.at_s, now_s)
        believed = self._turn.agrees and abs(yaw_rate_radps) <= FASTEST_TURN * float(self._estimator.full_yaw_radps)
        if believed:
            estimator.take_yaw_rate(self._estimator, yaw_rate_radps)
        return believed

    def _speeds(self) -> tuple[float, float]:
        return self.velocity.value.speed_mps if self.velocity.value else 0.0, self.driven_mps

    def _positions_differ(self, one: Fix, other: Fix) -> bool:
        run_m = FRESH_S * (self.velocity.value.speed_mps if self.velocity.value else self._estimator.cruise_mps)
        return bool(apart_m(*one, *other) > POSITIONS_DIFFER_M + self._estimator.length_m + run_m)


def _run_m(start: Fix, end: Fix) -> complex:
    return complex(*offset(*start, *end)[:2])


def _turn_rad(start_rad: float, end_rad: float) -> float:
    return math.remainder(end_rad - start_rad, math.tau)


def _headings_differ(one_rad: float, other_rad: float) -> bool:
    return abs(_turn_rad(one_rad, other_rad)) > HEADINGS_DIFFER_RAD


def components(velocity: Velocity | None) -> tuple[float, float]:
    """North and east, or NaN where they are unknown."""
    if velocity is None:
        return math.nan, math.nan
    speed_mps, course_rad = velocity
    if course_rad is None:
        return (0.0, 0.0) if speed_mps <= STILL_MPS else (math.nan, math.nan)
    return speed_mps * math.cos(course_rad), speed_mps * math.sin(course_rad)
