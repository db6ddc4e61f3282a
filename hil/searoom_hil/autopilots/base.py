"""What every far end does for the world."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator

from searoom.wire.framer import Framer, seal
from searoom_hil.faults import Faults
from searoom_hil.instruments import Instruments
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario

BATTERY_V, FLAT_V = 12.8, 11.0


class Autopilot(ABC):
    gives_position = False  # so that the boat has no other receiver or compass

    def __init__(self, scenario: Scenario, plant: Plant, gear: Instruments, faults: Faults) -> None:
        self.rudder_rad = self.thrust = math.nan  # NaN leaves the plant as it is
        self.commands = 0
        self.plant, self.gear, self.faults, self.now_s = plant, gear, faults, 0.0

    @property
    def battery_v(self) -> float:
        return FLAT_V if "battery_low" in self.faults.active else BATTERY_V

    @abstractmethod
    def obey(self, data: bytes) -> None: ...

    @abstractmethod
    def run(self, now_s: float) -> bytes:
        """Before each step of the plant. Returns its replies."""


class NmeaAutopilot(Autopilot):
    """A person takes its wheel, and from then on it reports in HTD."""

    def __init__(self, scenario: Scenario, plant: Plant, gear: Instruments, faults: Faults) -> None:
        super().__init__(scenario, plant, gear, faults)
        self._framer, self._reported_s = Framer(), -math.inf

    def sentences(self, data: bytes) -> Iterator[tuple[str, list[str]]]:
        for sentence in self._framer.feed(data):
            address, *fields = sentence[1:-3].decode().split(",")
            yield address[2:], fields

    def run(self, now_s: float) -> bytes:
        self.now_s = now_s
        is_taken = "takeover" in self.faults.active
        if is_taken:
            self.rudder_rad = 0.0
        if now_s - self._reported_s < 1.0 or not (is_taken or self._reported_s > -math.inf):
            return b""
        self._reported_s = now_s
        return seal(f"AGHTD,{'A,,,M' if is_taken else 'V,,,R'},,,,,,,,,T,A,A,A,")
