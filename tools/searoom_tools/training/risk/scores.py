"""How good a set of probabilities was."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.records import Features, Floats

BINS = 10


class Reliability(NamedTuple):
    """For each tenth of the range in which any probability fell."""

    said: Floats
    happened: Floats
    cases: NDArray[np.int64]

    @property
    def error(self) -> float:
        """The expected calibration error."""
        return float(np.abs(self.said - self.happened) @ self.cases / self.cases.sum()) if len(self.cases) else np.nan


def brier(said: NDArray[Any], outcomes: Features) -> float:
    return float(np.mean((said - outcomes) ** 2, dtype=float))


def reliability(said: NDArray[Any], outcomes: Features) -> Reliability:
    _, bin_of, cases = np.unique(np.minimum(said * BINS, BINS - 1).astype(int), return_inverse=True, return_counts=True)
    return Reliability(np.bincount(bin_of, said) / cases, np.bincount(bin_of, outcomes) / cases, cases)
