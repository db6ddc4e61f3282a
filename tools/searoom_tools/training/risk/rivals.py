"""The classical indices, each tuned and calibrated to give the best probabilities that it can on some cases."""

from collections.abc import Callable
from itertools import product

import numpy as np
from scipy.optimize import isotonic_regression

from searoom.records import Features, Floats, Rows
from searoom_tools.training.export import float_outputs
from searoom_tools.training.risk import classical
from searoom_tools.training.risk.anfis import Anfis, anfis_inputs
from searoom_tools.training.risk.cases import Case, came_close
from searoom_tools.training.risk.geometry import Geometry, geometry_of
from searoom_tools.training.risk.network import fit_outcomes
from searoom_tools.training.risk.scores import brier

Rival = Callable[[Geometry], Floats]

ALARM = "Yes-or-no CPA/TCPA alarm"
SCALES, REACHES = (0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.5), (0.15, 0.3, 0.5, 0.75, 1.0, 1.5, 2.5, 4.0, 8.0, 16.0)
MOST_TUNING_CASES = 100_000


def _calibration(index: Floats, outcomes: Features) -> Callable[[Floats], Floats]:
    """The rising curve that best turns an index into a probability."""
    levels, level_of, counts = np.unique(index, return_inverse=True, return_counts=True)
    shares = isotonic_regression(np.bincount(level_of, outcomes) / counts, weights=counts).x
    return lambda index: np.asarray(np.interp(index, levels, shares))


def _calibrated(index: Rival, cases: Rows[Case]) -> Rival:
    curve = _calibration(index(geometry_of(cases)), came_close(cases))
    return lambda seen: curve(index(seen))


def _tuned(index: classical.Index, cases: Rows[Case], *, calibrated: bool = True) -> Rival:
    some = cases[:: 1 + len(cases) // MOST_TUNING_CASES]
    seen, outcomes = geometry_of(some), came_close(some)

    def score(scales: tuple[float, float]) -> float:
        found = index(seen, *scales)
        return brier(_calibration(found, outcomes)(found) if calibrated else found, outcomes)

    best = min(product(SCALES, REACHES), key=score)
    return _calibrated(lambda seen: index(seen, *best), cases) if calibrated else lambda seen: index(seen, *best)


def _anfis(cases: Rows[Case]) -> Rival:
    network = Anfis()
    fit_outcomes(network, anfis_inputs(geometry_of(cases)), came_close(cases), most_steps=8000, rate=0.1, decay=0.0)
    return _calibrated(lambda seen: float_outputs(network, anfis_inputs(seen))[:, 0].astype(float), cases)


def rivals_on(cases: Rows[Case]) -> dict[str, Rival]:
    return {
        ALARM: _tuned(classical.alarm, cases, calibrated=False),
        "Closest approach": _tuned(classical.nearness, cases),
        "Five-factor fuzzy index": _tuned(classical.fuzzy, cases),
        "Ship domain": _tuned(classical.domain, cases),
        "Dempster-Shafer": _tuned(classical.evidence, cases),
        "ANFIS": _anfis(cases),
    }
