"""What a plotter shows of each case: all that the classical indices take. Positions are north + 1j * east."""

from typing import NamedTuple

import numpy as np

from searoom.records import Floats, Rows
from searoom_hil.truth import Points
from searoom_tools.training.risk.cases import Case


class Geometry(NamedTuple):
    offset_m: Points  # of the target
    own_mps: Points
    its_mps: Points
    within_m: Floats  # between centres, when the hulls are the passing distance apart
    horizon_s: Floats
    range_m: Floats
    bearing_rad: Floats  # from own course
    relative_mps: Floats
    cpa_m: Floats
    tcpa_s: Floats

    def least_m(self, horizons: float = 1.0) -> Floats:
        """The closest approach that is yet to come, inside so many horizons."""
        when_s = np.clip(self.tcpa_s, 0.0, horizons * self.horizon_s)
        return np.abs(self.offset_m + (self.its_mps - self.own_mps) * when_s)


def geometry_of(cases: Rows[Case]) -> Geometry:
    target = cases["target"]
    offset_m, its_mps = target["north_m"] + 1j * target["east_m"], target["north_mps"] + 1j * target["east_mps"]
    own_mps = cases["north_mps"] + 1j * cases["east_mps"]
    relative_mps = np.abs(its_mps - own_mps) + 1e-3
    tcpa_s = -(offset_m * np.conj(its_mps - own_mps)).real / relative_mps**2
    return Geometry(
        offset_m,
        own_mps,
        its_mps,
        within_m=cases["passing_m"] + cases["radius_m"] + target["radius_m"],
        horizon_s=cases["horizon_s"],
        range_m=np.abs(offset_m) + 1e-3,
        bearing_rad=np.angle(offset_m * np.conj(own_mps)),
        relative_mps=relative_mps,
        cpa_m=np.abs(offset_m + (its_mps - own_mps) * tcpa_s),
        tcpa_s=tcpa_s,
    )
