"""What is wrong with the boat at one instant, and the events that it makes."""

import math
from typing import NamedTuple

from searoom.config.boat import Battery
from searoom.links.contract import LOST_S, Link
from searoom.picture.chart import ON_LAND
from searoom.picture.estimator import COAST_S
from searoom.supervisor.table import Event
from searoom.wire.reports import Charge

SAG_S = 10.0  # a battery sags under a burst of thrust
RECOVERED = 1.05
DEAF_FOR_S = 300.0  # until then the tracks coast
MOST_DEBT_S, DEBT_FORGIVEN = 2.0, 0.5  # of missed time; and the share of each second that may be missed for ever
OVERRUN_ALARM_S = 10.0


class Health(NamedTuple):
    fix_age_s: float = 0.0
    has_jumped: bool = False  # the latest fix was too far from the reckoning to be believed
    compass_age_s: float = 0.0
    heading_age_s: float = 0.0  # from the compass, or from the course over the ground
    whereabouts: str | None = None  # on land, or outside the fence
    is_astray: bool = False  # outside it for too long
    is_ignored: bool = False
    deaf_s: float = 0.0
    battery_is_low: bool = False
    overrun_debt_s: float = 0.0
    has_arrived: bool = False

    def events(self, link: Link, now_s: float) -> dict[Event, str | None]:
        found: tuple[tuple[Event, object, str | None], ...] = (
            ("takeover", link.takeover, link.takeover),
            ("cut", link.cut, link.cut),
            ("link_lost", link.silent_s(now_s) > LOST_S, None),
            ("overrun", self.overrun_debt_s > MOST_DEBT_S, None),
            ("position_lost", self.fix_age_s > COAST_S, "position lost: it jumped" if self.has_jumped else None),
            ("aground", self.whereabouts == ON_LAND, None),
            ("heading_lost", self.heading_age_s > COAST_S, None),
            ("not_following", self.is_ignored, None),
            ("astray", self.is_astray, None),
            ("battery_low", self.battery_is_low, None),
            ("deaf", self.deaf_s > DEAF_FOR_S, None),
            ("arrived", self.has_arrived, None),
        )
        return {event: reason for event, holds, reason in found if holds}


class Gauge:
    """Whether the battery is low. It stays so until it has clearly recovered, as it will a little at rest."""

    def __init__(self, battery: Battery) -> None:
        self.is_low = False
        self._battery, self._low_since_s = battery, math.inf

    def take(self, charge: Charge, autopilots_low_v: float | None, now_s: float) -> None:
        if charge.transducer != self._battery.transducer:
            return
        low_v = max(self._battery.low_v or 0.0, autopilots_low_v or 0.0)
        levels = ((charge.volts, low_v), (charge.percent, self._battery.low_percent))
        share = min((level / low for level, low in levels if level is not None and low), default=math.nan)
        if share < 1.0:
            self._low_since_s = min(self._low_since_s, now_s)
            self.is_low = self.is_low or now_s - self._low_since_s >= SAG_S
        elif share >= 1.0:
            self._low_since_s, self.is_low = math.inf, self.is_low and share < RECOVERED


class Timekeeping:
    def __init__(self) -> None:
        self._debt_s, self._at_s = 0.0, -math.inf

    def note_overrun(self, late_s: float, now_s: float) -> None:
        self._debt_s, self._at_s = min(self.debt_s(now_s - late_s) + late_s, 2.0 * MOST_DEBT_S), now_s

    def debt_s(self, now_s: float) -> float:
        return max(self._debt_s - DEBT_FORGIVEN * max(now_s - self._at_s, 0.0), 0.0)

    def was_late(self, now_s: float) -> bool:
        return now_s - self._at_s < OVERRUN_ALARM_S
