"""A case: a target as the tracker saw it, own ship holding course and speed, and how close they really came."""

from collections.abc import Iterable

import numpy as np

from searoom.inference.contract import RISK_FEATURES
from searoom.kernel import entry, kernel
from searoom.picture.tracks import Target
from searoom.records import Features, Record, Rows, freeze
from searoom.rules.risk import Outlook, describe_risk


class Case(Record):
    """In a frame centred on own ship."""

    target: Target
    north_mps: float
    east_mps: float
    radius_m: float
    passing_m: float
    horizon_s: float
    at_s: float
    imagined: bool  # own ship's velocity is not the one that it had
    gap_m: float  # the least between the hulls, inside the horizon


@kernel
def _outlook(case: Case) -> Outlook:
    return Outlook(0.0, 0.0, case.north_mps, case.east_mps, case.passing_m + case.radius_m, case.horizon_s)


@entry
def _describe(cases: Rows[Case], out: Features) -> None:
    for row in range(len(cases)):
        describe_risk(cases[row].target, _outlook(cases[row]), out[row])


def features_of(cases: Rows[Case]) -> Features:
    features = np.zeros((len(cases), RISK_FEATURES), np.float32)
    _describe(cases, features)
    return features


def came_close(cases: Rows[Case]) -> Features:
    return np.asarray(cases["gap_m"] < cases["passing_m"], np.float32)


def joined(parts: Iterable[bytes]) -> Rows[Case]:
    return Case.thaw(b"".join(parts))


def at_other_distances(cases: Rows[Case], random: np.random.Generator) -> Rows[Case]:
    """What happened does not depend on the distance that is asked about, so one model can serve any."""
    cases = Case.thaw(freeze(cases))
    cases["passing_m"][:] = np.clip(cases["passing_m"] * random.lognormal(0.0, 1.0, len(cases)), 3.0, 4000.0)
    return cases
