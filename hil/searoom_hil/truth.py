"""What really happened. The scorer sees this and nothing else. Positions are north + 1j * east."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.kernel import kernel
from searoom.records import Floats, Record, Rows, freeze
from searoom_hil.plant.state import Plant
from searoom_hil.traffic import Mover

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


class Moment(Record):
    time_s: float
    position: complex
    velocity: complex
    through_water: complex  # surge and sway
    heading_rad: float


class Pose(Record):
    position: complex
    velocity: complex


@kernel
def observe(plant: Plant, movers: Rows[Mover], moment: Moment, poses: Rows[Pose]) -> None:
    moment.time_s, moment.heading_rad = plant.time_s, plant.heading_rad
    moment.position, moment.velocity = complex(plant.north_m, plant.east_m), complex(plant.north_mps, plant.east_mps)
    moment.through_water = complex(plant.surge_mps, plant.sway_mps)
    for row in range(len(movers)):
        ship, pose = movers[row], poses[row]
        pose.position, pose.velocity = complex(ship.north_m, ship.east_m), complex(ship.north_mps, ship.east_mps)


class TruthLog:
    def __init__(self, ships: int) -> None:
        self._ships, self._moments, self._poses = ships, bytearray(), bytearray()

    def keep(self, moments: Rows[Moment], poses: Rows[Pose], count: int) -> None:
        self._moments += freeze(moments[:count])
        self._poses += freeze(poses[: count * self._ships])

    def truth(self, rudder_travel_rad: float, *, arrived: bool) -> Truth:
        own, poses = Moment.thaw(self._moments), Pose.thaw(self._poses)
        return Truth(
            time_s=own["time_s"],
            own=own["position"],
            own_velocity=own["velocity"],
            heading_rad=own["heading_rad"],
            ships=poses["position"].reshape(len(own), self._ships),
            ship_velocities=poses["velocity"].reshape(len(own), self._ships),
            drift=complex(np.mean(own["velocity"] - own["through_water"] * np.exp(1j * own["heading_rad"]))),
            rudder_travel_rad=rudder_travel_rad,
            arrived=arrived,
        )
