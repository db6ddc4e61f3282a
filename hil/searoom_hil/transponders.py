"""The other ships' AIS reports, at the intervals of ITU-R M.1371."""

import cmath
import heapq
import math
from collections import deque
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
_MOORED = 5
# A status, and the ship type that a class B set, which has no status, would send.
_CODES = {
    "engine": (0, 70),
    "not_under_command": (2, 70),
    "restricted": (3, 33),
    "deep_draught": (4, 80),
    "fishing": (7, 30),
    "sailing": (8, 36),
}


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

    Its name and size come when its six-minute cycle next reaches them; but at once if its type is what makes it
    privileged, since otherwise nobody could know.
    """

    def __init__(self, ships: Sequence[Ship], sensors: Sensors, geography: Geography, random: Random) -> None:
        self._ships, self._sensors, self._geography, self._random = ships, sensors, geography, random
        self._due = [(0.0, _POSITION, row) for row in range(len(ships))]
        self._due += [
            (random.uniform(0.0, sensors.first_static_within_s) * (ship.status == "engine"), _STATIC, row)
            for row, ship in enumerate(ships)
        ]
        heapq.heapify(self._due)
        self._in_the_air: deque[tuple[float, bytes]] = deque()

    def read(self, fleet: Fleet, now_s: float) -> bytes:
        sensors = self._sensors
        while self._due and self._due[0][0] <= now_s:
            due_s, kind, row = heapq.heappop(self._due)
            ship, mover = self._ships[row], fleet.movers[row]
            if kind == _STATIC:
                sentences = self._static(ship, row)
                interval_s = STATIC_INTERVAL_S
            else:
                sentences = self._position(ship, mover, now_s)
                turning = abs(mover.yaw_rate_radps) > TURNING_RADPS
                interval_s = report_interval_s(ship.ais_class, mover.speed_mps / KNOT_MPS, turning=turning)
                interval_s = sensors.ais_interval_s or interval_s
                interval_s *= self._random.uniform(0.0 if due_s == 0.0 else 0.9, 1.1)  # its slot in the frame
            heapq.heappush(self._due, (now_s + interval_s, kind, row))
            loss = sensors.class_a_loss if ship.ais_class == "A" else sensors.class_b_loss
            if due_s == 0.0 or self._random.random() >= loss:
                self._in_the_air.append((now_s + sensors.ais_delay_s if due_s else now_s, sentences))
        heard = b""
        while self._in_the_air and self._in_the_air[0][0] <= now_s:
            heard += self._in_the_air.popleft()[1]
        return heard

    def _position(self, ship: Ship, mover: Mover, now_s: float) -> bytes:
        sensors, gauss = self._sensors, self._random.gauss
        fix = self._geography.fix(
            gauss(mover.north_m, sensors.ais_position_noise_m),
            gauss(mover.east_m, sensors.ais_position_noise_m),
        )
        twist_rad, velocity = self._geography.twist_rad(fix), complex(mover.north_mps, mover.east_mps)
        course_rad = cmath.phase(velocity) - twist_rad
        return _sentences(
            {
                "type": 1 if ship.ais_class == "A" else 18,
                "mmsi": ship.mmsi,
                "status": _CODES[ship.status][0] if mover.speed_mps > 0.0 else _MOORED,
                "lat": math.degrees(fix.lat_rad),
                "lon": math.degrees(fix.lon_rad),
                "speed": round(abs(gauss(abs(velocity) / KNOT_MPS, sensors.ais_speed_noise_kn)), 1),
                "course": compass_deg(gauss(course_rad, math.radians(sensors.ais_course_noise_deg))),
                "heading": int(compass_deg(mover.course_rad - twist_rad, 0)) if ship.ais_class == "A" else 511,
                "cs": True,  # a class B set of the kind that reports no faster at speed
                "second": int(now_s) % 60,
            }
        )

    def _static(self, ship: Ship, row: int) -> bytes:
        half_m, half_beam_m = math.ceil(ship.length_m / 2.0), math.ceil(ship.length_m / 12.0)
        size = {"to_bow": half_m, "to_stern": half_m, "to_port": half_beam_m, "to_starboard": half_beam_m}
        size["ship_type"] = _CODES[ship.status][1]
        named = {"mmsi": ship.mmsi, "shipname": ship.name.upper()}
        if ship.ais_class == "A":
            return _sentences({"type": 5, **named, **size}, sequence=1 + row % 9)
        return _sentences({"type": 24, "partno": 0, **named}) + _sentences(
            {"type": 24, "partno": 1, "mmsi": ship.mmsi, **size}
        )
