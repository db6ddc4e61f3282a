"""A scenario's faults, and what those of the sensors do to the readings."""

import cmath
import math
from random import Random

from searoom.picture.globe import displace
from searoom_hil.instruments import Instruments
from searoom_hil.scenario import FaultKind, Scenario

JUMP_M = (150.0, 2000.0)
SWEEP = 1.5  # times top speed


class Faults:
    def __init__(self, scenario: Scenario) -> None:
        self.active: frozenset[FaultKind] = frozenset()
        self._faults, self._random = scenario.faults, Random(f"faults {scenario.seed}")
        self._shift_m = self._jump_m()
        self._fix, self._heading_rad = (0.0, 0.0, 0.0, 0.0), 0.0

    def advance(self, now_s: float) -> None:
        if self._faults:
            self.active = frozenset(fault.kind for fault in self._faults if 0.0 <= now_s - fault.at_s < fault.for_s)

    def spoil(self, gear: Instruments, fixes: bool, heads: bool) -> tuple[bool, bool]:
        """After `sense`, and as it returns."""
        active = self.active
        if fixes and "position_frozen" in active:
            gear.lat_rad, gear.lon_rad, gear.north_mps, gear.east_mps = self._fix
        elif fixes:
            self._fix = (gear.lat_rad, gear.lon_rad, gear.north_mps, gear.east_mps)
        if fixes and active & {"position_jumping", "position_shifted"}:
            by_m = self._jump_m() if "position_jumping" in active else self._shift_m
            gear.lat_rad, gear.lon_rad = displace(gear.lat_rad, gear.lon_rad, by_m.real, by_m.imag)
        if "heading_frozen" in active:
            gear.heading_rad = self._heading_rad
        self._heading_rad = gear.heading_rad
        return fixes and "position_lost" not in active, heads and "heading_lost" not in active

    def _jump_m(self) -> complex:
        return cmath.rect(self._random.uniform(*JUMP_M), self._random.uniform(0.0, math.tau))
