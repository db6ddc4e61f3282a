"""Own ship's position, heading, time and battery, as the autopilot reports them."""

import math
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from pymavlink.dialects.v20 import common as mav

from searoom.units import DAY_S
from searoom.wire.reports import Charge, Clock, Fix, Heading, OwnReport, Velocity

RATES_HZ = {
    mav.MAVLINK_MSG_ID_GLOBAL_POSITION_INT: 10,
    mav.MAVLINK_MSG_ID_GPS_RAW_INT: 5,
    mav.MAVLINK_MSG_ID_SYS_STATUS: 1,
    mav.MAVLINK_MSG_ID_SYSTEM_TIME: 1,
}
_UNKNOWN = 65_535
_EPOCH, _LAST_DAY = date(1970, 1, 1), 47_000


def fix_of(lat_e7: int, lon_e7: int) -> Fix | None:
    known = (lat_e7 or lon_e7) and abs(lat_e7) <= 90e7 and abs(lon_e7) <= 180e7
    return Fix(math.radians(lat_e7 / 1e7), math.radians(lon_e7 / 1e7)) if known else None


class Telemetry:
    def __init__(self) -> None:
        self._has_fix = True  # without one, its filter goes on giving positions by dead reckoning

    def reports(self, message: Any) -> Iterator[OwnReport | Charge]:
        match message.get_type():
            case "GPS_RAW_INT":
                self._has_fix = message.fix_type >= mav.GPS_FIX_TYPE_2D_FIX
            case "GLOBAL_POSITION_INT":
                if message.hdg <= 36_000:
                    yield Heading(math.radians(message.hdg / 100.0), magnetic=False)
                if self._has_fix and (fix := fix_of(message.lat, message.lon)):
                    yield fix
                    yield Velocity(math.hypot(message.vx, message.vy) / 100.0, math.atan2(message.vy, message.vx))
            case "SYSTEM_TIME":
                days, second = divmod(message.time_unix_usec / 1e6, DAY_S)
                if 0 < days < _LAST_DAY:
                    yield Clock(second, _EPOCH + timedelta(days=days), self._has_fix)
            case "SYS_STATUS" if 0 < message.voltage_battery < _UNKNOWN:
                percent = message.battery_remaining
                yield Charge(message.voltage_battery / 1000.0, percent if percent >= 0 else None)
