"""Like a bare actuator, it holds its last command for ever."""

import math
from contextlib import suppress

from searoom_hil.autopilots.base import NmeaAutopilot


class HtcAutopilot(NmeaAutopilot):
    def obey(self, data: bytes) -> None:
        for kind, fields in self.sentences(data):
            with suppress(ValueError, IndexError, KeyError):  # a real one ignores what it cannot read
                if kind == "HTC" and fields[0] == "V" and fields[3] == "R":
                    self.rudder_rad = math.radians(float(fields[1])) * {"R": 1.0, "L": -1.0}[fields[2]]
                    self.commands += 1
                elif kind == "PRC" and fields[1] == "A":
                    self.thrust = float(fields[0]) / 100.0
