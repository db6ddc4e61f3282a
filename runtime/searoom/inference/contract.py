"""What the feature kernels and the models agree on."""

import math
from typing import NamedTuple

from searoom.records import Features

OWN_FEATURES, LAND_RAYS, TARGET_FEATURES, OPTION_FEATURES = 28, 16, 18, 25
POLICY_TARGETS, POLICY_OPTIONS = 8, 37
POLICY_FEATURES = OWN_FEATURES + LAND_RAYS + POLICY_TARGETS * TARGET_FEATURES + POLICY_OPTIONS * OPTION_FEATURES
RISK_FEATURES = 32


class Kind(NamedTuple):
    name: str
    feature_version: int  # raised whenever an input or an output changes its meaning
    inputs: int
    outputs: int
    batched: bool  # it is given many rows at once


POLICY = Kind("policy", 3, POLICY_FEATURES, POLICY_OPTIONS, batched=False)
RISK = Kind("risk", 1, RISK_FEATURES, 1, batched=True)
KINDS = {kind.name: kind for kind in (POLICY, RISK)}


class Request(NamedTuple):
    number: int
    policy: Features | None  # one row; None when the policy has nothing to choose
    risk: Features  # a row for each row of the track table


class Answer(NamedTuple):
    number: int
    scores: Features | None  # one for each option: the highest that the rules permit is the proposal
    risk: Features

    def has_sound_scores(self) -> bool:
        return self.scores is None or (self.scores.shape == (POLICY_OPTIONS,) and math.isfinite(self.scores.sum()))

    def has_sound_risk(self, rows: int) -> bool:
        return bool(self.risk.shape == (rows,) and 0.0 <= self.risk.min() <= self.risk.max() <= 1.0)
