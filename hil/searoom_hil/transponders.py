"""The other ships' AIS reports, at the intervals of ITU-R M.1371."""

import heapq
import math
from collections.abc import Sequence
from random import Random

from pyais import encode_dict

from searoom.units import KNOT_MPS, compass_deg
from searoom_hil.geography import Geography
from searoom_hil.scenario import Sensors, Ship
from searoom_hil.traffic import Fleet, Mover

STATIC_INTERVAL_S = 360.0
TURNING_RADPS = math.radians(5.0) / 30.0
_POSITION, _STATIC = range(2)
_UNDER_WAY, _MOORED = 0, 5


def report_interval_s(ais_class: str, speed_kn: float, *, turning: bool = False) -> float:
    if ais_class == "B":
        return 30.0 if speed_kn > 2.0 else 180.0
    if speed_kn == 0.0:
        return 180.0
    if speed_kn > 14.0:
        return 2.0 if turning or speed_kn > 23.0 else 6.0
    return 10.0 / 3.0 if turning else 10.0


def _sentences(message: dict[str, object], sequence: int = 0) -> bytes:
    lines = encode_dict(message, talker_id="AI", sentence_type="VDM", seq_id=sequence or None)  # type: ignore[arg-type]
    return "".join(f"{line}\r\n" for line in lines).encode()


class Transponders:
    """A receiver is switched on before the boat sails, so every ship's position is known from the start.

    Its name and size come when its six-minute cycle next reaches them.
    """

    def __init__(self, ships: Sequence[Ship], sensors: Sensors, geography: Geography, random: Random) -> None:
        self._ships, self._sensors, self._geography, self._random = ships, sensors, geography, random
        self._due = [(0.0, _POSITION, row) for row in range(len(ships))]
        self._due += [(random.uniform(0.0, sensors.first_static_within_s), _STATIC, row) for row in range(len(ships))]
        heapq.heapify(self._due)

    def read(self, fleet: Fleet, now_s: float) -> bytes:
        sentences = b""
        while self._due and self._due[0][0] <= now_s:
            due_s, kind, row = heapq.heappop(self._due)
            ship, mover = self._ships[row], fleet.movers[row]
            if kind == _STATIC:
                sentences += self._static(ship, row)
                interval_s = STATIC_INTERVAL_S
            else:
                sentences += self._position(ship, mover, now_s)
                turning = abs(mover.yaw_rate_radps) > TURNING_RADPS
                interval_s = report_interval_s(ship.ais_class, mover.speed_mps / KNOT_MPS, turning=turning)
                interval_s *= self._random.uniform(0.0 if due_s == 0.0 else 0.9, 1.1)  # its slot in the frame
            heapq.heappush(self._due, (now_s + interval_s, kind, row))
        return sentences

    def _position(self, ship: Ship, mover: Mover, now_s: float) -> bytes:
        sensors, gauss = self._sensors, self._random.gauss
        fix = self._geography.fix(
            gauss(mover.north_m, sensors.ais_position_noise_m),
            gauss(mover.east_m, sensors.ais_position_noise_m),
        )
        course_rad = mover.course_rad - self._geography.twist_rad(fix)
        return _sentences(
            {
                "type": 1 if ship.ais_class == "A" else 18,
                "mmsi": ship.mmsi,
                "status": _UNDER_WAY if mover.speed_mps > 0.0 else _MOORED,
                "lat": math.degrees(fix.lat_rad),
                "lon": math.degrees(fix.lon_rad),
                "speed": round(abs(gauss(mover.speed_mps / KNOT_MPS, sensors.ais_speed_noise_kn)), 1),
                "course": compass_deg(gauss(course_rad, math.radians(sensors.ais_course_noise_deg))),
                "heading": int(compass_deg(course_rad, 0)) if ship.ais_class == "A" else 511,
                "second": int(now_s) % 60,
            }
        )

    def _static(self, ship: Ship, row: int) -> bytes:
        half_m, half_beam_m = math.ceil(ship.length_m / 2.0), math.ceil(ship.length_m / 12.0)
        size = {"to_bow": half_m, "to_stern": half_m, "to_port": half_beam_m, "to_starboard": half_beam_m}
        named = {"mmsi": ship.mmsi, "shipname": ship.name.upper()}
        if ship.ais_class == "A":
            return _sentences({"type": 5, **named, **size}, sequence=1 + row % 9)
        return _sentences({"type": 24, "partno": 0, **named}) + _sentences(
            {"type": 24, "partno": 1, "mmsi": ship.mmsi, **size}
        )
