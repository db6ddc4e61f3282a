"""Plane geometry on north + 1j * east."""

import cmath
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searoom.kernel import kernel

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]

OVERTAKING, OVERTAKEN, HEAD_ON, CROSSING = range(4)
HEAD_ON_DEG = 13.0  # Hagen et al. 2023
ABAFT_THE_BEAM_DEG = 112.5


@kernel
def degrees_from(direction: complex, to: complex) -> float:
    """Clockwise, from -180 to 180."""
    return math.degrees(cmath.phase(to * direction.conjugate()))


@kernel
def kind_of(relative: complex, own: complex, ship: complex) -> int:
    bearing_deg, aspect_deg = abs(degrees_from(own, relative)), abs(degrees_from(ship, -relative))
    if aspect_deg > ABAFT_THE_BEAM_DEG and abs(own) > abs(ship):
        return OVERTAKING
    if bearing_deg > ABAFT_THE_BEAM_DEG:
        return OVERTAKEN
    return HEAD_ON if bearing_deg < HEAD_ON_DEG and aspect_deg < HEAD_ON_DEG else CROSSING


def encounter_of(relative: complex, own: complex, ship: complex) -> str:
    return ("overtaking", "overtaken", "head_on", "crossing")[kind_of(relative, own, ship)]


def times_to_closest_s(relative: Points, closing: Any) -> Numbers:
    return np.asarray(-(relative * np.conj(closing)).real / np.maximum(np.abs(closing) ** 2, 1e-12))


def least_distances_m(relative: Points) -> Numbers:
    """On each step from one sample to the next."""
    start, step = relative[:-1], np.diff(relative, axis=0)
    return np.asarray(np.abs(start + np.clip(times_to_closest_s(start, step), 0.0, 1.0) * step))
