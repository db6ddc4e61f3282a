"""What every link does. Each tick calls exactly one of `drive`, `halt` and `stand_by`, and sends what it returns."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from searoom.config.boat import Config
from searoom.picture.routes.draft import Ring
from searoom.wire.reports import Charge, Fix, OwnReport

LOST_S = 2.5  # under ArduPilot's own 3 s, so that thrust which has timed out never comes back with the link


class Command(NamedTuple):
    """Positive rudder turns to starboard. Thrust runs from -1 to 1."""

    rudder_deg: float
    thrust: float


NEUTRAL = Command(0.0, 0.0)


class Bearing(NamedTuple):
    """The shield's order, for an autopilot that does its own steering."""

    course_rad: float  # over the ground
    heading_rad: float  # that makes it good
    ahead_mps: float  # over the ground, along that heading
    position: Fix
    variation_rad: float
    cross_track_m: float  # to starboard of the leg


class Bounds(NamedTuple):
    """What the autopilot will not go beyond."""

    top_mps: float = math.inf
    turn_radps: float = math.inf
    sideways_mps2: float = math.inf
    keep_in: Sequence[Ring] = ()
    keep_out: Sequence[Ring] = ()
    fence_margin_m: float = 0.0
    low_v: float | None = None


class Timer:
    def __init__(self, period_s: float) -> None:
        self._period_s, self.rang_s = period_s, -math.inf

    def rings(self, now_s: float) -> bool:
        """A little early will do, or a tick's jitter would put it off for a whole tick."""
        if now_s - self.rang_s < 0.95 * self._period_s:
            return False
        self.rang_s = now_s
        return True


class Link(ABC):
    can_stop: ClassVar[bool] = True
    least_rate_hz: ClassVar[float] = 1.0  # of the loop

    def __init__(self, config: Config) -> None:
        self.bounds = Bounds()
        self.takeover: str | None = None  # why something else has the helm
        self.cut: str | None = None  # why the far end has taken the thrust off
        self.heard_s = -math.inf  # when the far end last said what state it is in
        self._closed_since_s = math.inf

    @staticmethod
    @abstractmethod
    def bytes_per_s(rate_hz: float) -> float:
        """The most that the line carries, in its busier direction."""

    def hear(self, data: bytes, now_s: float) -> Sequence[OwnReport | Charge]:
        return ()

    def note_port(self, now_s: float, *, is_open: bool) -> None:
        self._closed_since_s = math.inf if is_open else min(self._closed_since_s, now_s)

    def silent_s(self, now_s: float) -> float:
        """For how long nothing is known to have got through."""
        return max(now_s - self._closed_since_s, 0.0)

    def prepare(self) -> None:  # noqa: B027
        """A person has asked to engage."""

    def refusals(self, now_s: float) -> Iterator[str]:
        if self._closed_since_s < math.inf:
            yield "the autopilot's port is gone"

    def claim(self, now_s: float) -> str | None:
        """Every check has passed, so take the helm. Returns what it is still waiting for."""
        return None

    def notes(self) -> Iterator[str]:
        """What a person who engages should know of the far end."""
        return iter(())

    @abstractmethod
    def halt(self, now_s: float) -> bytes:
        """In a failsafe, when stopped, and as the service's last words."""

    def stand_by(self, now_s: float, *, engaging: bool) -> bytes:
        """While someone else has the helm."""
        return b""


class RudderLink(Link):
    @abstractmethod
    def drive(self, command: Command, now_s: float) -> bytes: ...


class CourseLink(Link):
    @abstractmethod
    def drive(self, bearing: Bearing, now_s: float) -> bytes: ...
