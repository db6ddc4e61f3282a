"""What really happened. The scorer sees this and nothing else. Positions are north + 1j * east."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.records import Floats, Rows, freeze
from searoom_hil.plant.state import Plant
from searoom_hil.traffic import Mover

SAMPLE_S = 0.5

Points = NDArray[np.complex128]


class Truth(NamedTuple):
    time_s: Floats
    own: Points
    own_velocity: Points
    heading_rad: Floats
    ships: Points  # by time, then ship
    ship_velocities: Points
    drift: complex  # own ship's mean, from current, wind and waves
    rudder_travel_rad: float  # of the command
    arrived: bool


class TruthLog:
    def __init__(self, plant: Plant, movers: Rows[Mover]) -> None:
        self._plant, self._movers = plant, movers
        self._times_s: list[float] = []
        self._plants, self._fleets = bytearray(), bytearray()
        self._rudder_rad = math.nan
        self._travel_rad = 0.0

    def note(self, now_s: float, rudder_rad: float) -> bool:
        """True if a sample was due."""
        if not math.isnan(self._rudder_rad):
            self._travel_rad += abs(rudder_rad - self._rudder_rad)
        self._rudder_rad = rudder_rad
        if self._times_s and now_s - self._times_s[-1] < SAMPLE_S - 1e-6:
            return False
        self._times_s.append(now_s)
        self._plants += freeze(self._plant)
        self._fleets += freeze(self._movers)
        return True

    def truth(self, *, arrived: bool) -> Truth:
        own = Plant.thaw(bytes(self._plants))
        ships = np.frombuffer(bytes(self._fleets), Mover.dtype).reshape(len(own), len(self._movers))
        velocity = own["north_mps"] + 1j * own["east_mps"]
        return Truth(
            time_s=np.array(self._times_s),
            own=own["north_m"] + 1j * own["east_m"],
            own_velocity=velocity,
            heading_rad=own["heading_rad"],
            ships=ships["north_m"] + 1j * ships["east_m"],
            ship_velocities=ships["north_mps"] + 1j * ships["east_mps"],
            drift=complex(
                np.mean(velocity - (own["surge_mps"] + 1j * own["sway_mps"]) * np.exp(1j * own["heading_rad"]))
            ),
            rudder_travel_rad=self._travel_rad,
            arrived=arrived,
        )
