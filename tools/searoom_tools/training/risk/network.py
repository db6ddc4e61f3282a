"""The risk model, and its fitting."""

import torch
from torch import Tensor, nn

from searoom.inference.contract import RISK_FEATURES
from searoom.records import Features
from searoom_tools.training.fit import fit

WIDTH = 64
BATCH, EPOCHS, LEAST_STEPS = 1024, 12, 500


class Risk(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.logit = nn.Sequential(
            nn.Linear(RISK_FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )

    def forward(self, features: Tensor) -> Tensor:
        return torch.sigmoid(self.logit(features))


def fit_outcomes(
    logit: nn.Module, features: Features, outcomes: Features, *, most_steps: int, rate: float, decay: float
) -> None:
    inputs, happened = torch.from_numpy(features), torch.from_numpy(outcomes)[:, None]

    def next_loss() -> Tensor:
        rows = torch.randint(len(inputs), (BATCH,))
        return nn.functional.binary_cross_entropy_with_logits(logit(inputs[rows]), happened[rows])

    steps = min(LEAST_STEPS + EPOCHS * len(inputs) // BATCH, most_steps)
    fit(logit, next_loss, steps, rate=rate, decay=decay)
