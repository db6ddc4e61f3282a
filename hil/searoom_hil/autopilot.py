"""The far end of the HTC link. Like a bare actuator, it holds its last command for ever."""

import math

from searoom.wire.framer import Framer


class HtcAutopilot:
    def __init__(self) -> None:
        self.rudder_rad = self.thrust = math.nan  # until the first command
        self.commands = 0
        self._framer = Framer()

    def obey(self, data: bytes) -> None:
        for sentence in self._framer.feed(data):
            address, *fields = sentence[1:-3].decode().split(",")
            try:
                self._take(address[2:], fields)
            except (ValueError, IndexError, KeyError):
                continue  # a real one ignores what it cannot read

    def _take(self, kind: str, fields: list[str]) -> None:
        if kind == "HTC" and fields[0] == "V" and fields[3] == "R":
            self.rudder_rad = math.radians(float(fields[1])) * {"R": 1.0, "L": -1.0}[fields[2]]
            self.commands += 1
        elif kind == "PRC" and fields[1] == "A":
            self.thrust = float(fields[0]) / 100.0
