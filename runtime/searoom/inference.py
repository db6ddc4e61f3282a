"""The models' side of the boat: numbered requests in, answers out. Imports no numba."""

import os
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from searoom.errors import InputError, read_limited
from searoom.records import Features

# The shapes that the feature kernels and the models agree on.
OWN_FEATURES, TARGET_FEATURES, OPTION_FEATURES = 8, 12, 9
POLICY_TARGETS, POLICY_OPTIONS = 4, 37
POLICY_FEATURES = OWN_FEATURES + POLICY_TARGETS * TARGET_FEATURES + POLICY_OPTIONS * OPTION_FEATURES
RISK_FEATURES = 11

LIMIT_MB = 50


class Request(NamedTuple):
    number: int
    policy: Features | None  # one row; None when the classical planner is the proposer
    risk: Features  # a row for each row of the track table


class Answer(NamedTuple):
    number: int
    scores: Features | None  # one for each option: the highest that the rules permit is the proposal
    risk: Features


def open_session(path: Path, features: int) -> Any:
    # onnxruntime reports usage to its makers unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    model = read_limited(path, LIMIT_MB)
    try:
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        session.run(None, {"features": np.zeros((1, features), np.float32)})
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise InputError(f"{path}: not a model for this version. Make it again with `searoom train`.") from error
    return session


class Models:
    """The policy and the risk index, from a folder that `searoom train` wrote or else the shipped pair."""

    def __init__(self, folder: str | None = None) -> None:
        root = Path(folder or str(resources.files("searoom_models")))
        self._policy = open_session(root / "policy.onnx", POLICY_FEATURES)
        self._risk = open_session(root / "risk.onnx", RISK_FEATURES)

    def answer(self, request: Request) -> Answer:
        scores = None if request.policy is None else self._policy.run(None, {"features": request.policy})[0][0]
        return Answer(request.number, scores, self._risk.run(None, {"features": request.risk})[0][:, 0])
