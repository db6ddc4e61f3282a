"""A course, as APB and RMB sentences, for a yacht's autopilot. It cannot stop the boat."""

import math
from collections.abc import Iterator

from searoom.config.boat import Config
from searoom.links.contract import Bearing, Bounds, CourseLink, Timer
from searoom.links.nmea import NmeaLink
from searoom.picture.globe import displace
from searoom.units import KNOT_MPS, compass_deg
from searoom.wire.fields import position_fields
from searoom.wire.framer import seal
from searoom.wire.reports import Fix

PERIOD_S, SOONEST_S = 1.0, 0.7  # pypilot drops one that comes within 0.5 s of the last
PRESSING_RAD = math.radians(5.0)
AHEAD_M = 1852.0  # the waypoint is always this far off, so the autopilot never arrives
ON_THE_LEG_M = 9.0  # less than the sentence resolves
LONGEST_BYTES = 150


class Apb(NmeaLink, CourseLink):
    """The cross-track error is always zero. An autopilot would add its own correction for any other, and so steer
    a course that the shield has not seen.
    """

    can_stop = False

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        assert config.autopilot is not None
        self._autopilot, self._timer = config.autopilot, Timer(PERIOD_S)
        self.bounds = Bounds(turn_radps=math.radians(self._autopilot.turn_rate_deg_s or math.inf))
        self._sent: Bearing | None = None

    @staticmethod
    def bytes_per_s(rate_hz: float) -> float:
        return LONGEST_BYTES / SOONEST_S

    def refusals(self, now_s: float) -> Iterator[str]:
        yield from super().refusals(now_s)
        if not (self._autopilot.person_aboard or self._autopilot.engine_cut):
            yield "APB cannot stop the boat: set [autopilot] person_aboard or engine_cut to true, if it is so"

    def drive(self, bearing: Bearing, now_s: float) -> bytes:
        turn_rad = math.remainder(bearing.course_rad - (self._sent or bearing).course_rad, math.tau)
        if abs(turn_rad) > PRESSING_RAD and now_s - self._timer.rang_s >= SOONEST_S:
            self._timer.rang_s = -math.inf
        if not self._timer.rings(now_s):
            return b""
        self._sent = bearing
        return self._apb(bearing) + self._rmb(bearing)

    def halt(self, now_s: float) -> bytes:
        """The last course is held. RMB needs a position, which may be what was lost."""
        return self._apb(self._sent) if self._sent and self._timer.rings(now_s) else b""

    def _apb(self, bearing: Bearing) -> bytes:
        letter, east_rad = ("M", bearing.variation_rad) if self._autopilot.reference == "magnetic" else ("T", 0.0)
        course, heading = (
            f"{compass_deg(true_rad - east_rad):05.1f},{letter}"
            for true_rad in (bearing.course_rad, bearing.heading_rad)
        )
        return seal(f"INAPB,A,A,0.00,{_side(bearing)},N,V,V,{course},AVOID,{course},{heading},A")

    def _rmb(self, bearing: Bearing) -> bytes:
        course_rad = bearing.course_rad
        ahead = Fix(*displace(*bearing.position, AHEAD_M * math.cos(course_rad), AHEAD_M * math.sin(course_rad)))
        way = f"1.0,{compass_deg(course_rad):05.1f},{bearing.ahead_mps / KNOT_MPS:.1f}"
        return seal(f"INRMB,A,0.00,{_side(bearing)},,AVOID,{position_fields(ahead)},{way},V,A")


def _side(bearing: Bearing) -> str:
    """The way to steer for the leg, not the side of it that the boat is on."""
    return "L" if bearing.cross_track_m > ON_THE_LEG_M else "R"
