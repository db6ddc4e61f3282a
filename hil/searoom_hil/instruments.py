"""Own ship's GNSS receiver, compass and rudder sensor, as NMEA."""

import math
from datetime import datetime, timedelta, timezone
from random import Random

from searoom.units import KNOT_MPS, compass_deg
from searoom.wire.reports import Fix
from searoom_firmware.frames import seal
from searoom_hil.geography import Geography
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Sensors

EPOCH = datetime(2026, 6, 15, 12, tzinfo=timezone.utc)
WANDER_S = 60.0  # half of a position's error variance wanders with this time constant; the rest is white
EARLY_S = 1e-6


def _degrees_minutes(angle_rad: float, width: int, letters: str) -> str:
    degrees, rest = divmod(round(abs(math.degrees(angle_rad)) * 60e5), 60 * 10**5)
    return f"{degrees:0{width}d}{rest / 1e5:08.5f},{letters[angle_rad < 0.0]}"


def position_fields(fix: Fix) -> str:
    return f"{_degrees_minutes(fix.lat_rad, 2, 'NS')},{_degrees_minutes(fix.lon_rad, 3, 'EW')}"


class Instruments:
    def __init__(self, sensors: Sensors, geography: Geography, random: Random) -> None:
        self._sensors, self._geography, self._random = sensors, geography, random
        self._fix_due_s = self._heading_due_s = self._twist_rad = 0.0
        self._wander_m = self._noise(sensors.position_noise_m / math.sqrt(2.0))

    def read(self, plant: Plant, now_s: float) -> bytes:
        sentences = b""
        if now_s >= self._fix_due_s - EARLY_S:
            self._fix_due_s = max(self._fix_due_s + 1.0 / self._sensors.fix_hz, now_s)
            sentences += self._fix(plant, now_s) + seal(f"IIRSA,{math.degrees(plant.rudder_rad):.1f},A,,V")
        if now_s >= self._heading_due_s - EARLY_S:
            self._heading_due_s = max(self._heading_due_s + 1.0 / self._sensors.heading_hz, now_s)
            error_rad = math.radians(self._random.gauss(0.0, self._sensors.compass_noise_deg))
            sentences += seal(
                f"HEHDT,{compass_deg(plant.heading_rad + plant.wave_yaw_rad - self._twist_rad + error_rad)},T"
            )
        return sentences

    def _noise(self, sigma: float) -> complex:
        return complex(self._random.gauss(0.0, sigma), self._random.gauss(0.0, sigma))

    def _fix(self, plant: Plant, now_s: float) -> bytes:
        sensors = self._sensors
        sigma_m, kept = sensors.position_noise_m / math.sqrt(2.0), math.exp(-1.0 / sensors.fix_hz / WANDER_S)
        self._wander_m = kept * self._wander_m + self._noise(sigma_m * math.sqrt(1.0 - kept * kept))
        position = complex(plant.north_m, plant.east_m) + self._wander_m + self._noise(sigma_m)
        fix = self._geography.fix(position.real, position.imag)
        self._twist_rad = self._geography.twist_rad(fix)
        velocity_kn = complex(plant.north_mps, plant.east_mps) / KNOT_MPS + self._noise(sensors.velocity_noise_kn)
        course_deg = compass_deg(math.atan2(velocity_kn.imag, velocity_kn.real) - self._twist_rad)
        utc = EPOCH + timedelta(seconds=round(now_s, 2))
        time = f"{utc:%H%M%S}.{utc.microsecond // 10_000:02d}"
        return seal(f"GPRMC,{time},A,{position_fields(fix)},{abs(velocity_kn):.2f},{course_deg},{utc:%d%m%y},,,A")
