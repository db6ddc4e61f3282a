"""An adaptive neuro-fuzzy index on the inputs of Namgung and Kim 2021: CPA, TCPA, change of bearing, and range."""

import numpy as np
import torch
from torch import Tensor, nn

from searoom.records import Features
from searoom_tools.training.risk.geometry import Geometry

INPUTS, TERMS = 4, 3


def anfis_inputs(seen: Geometry) -> Features:
    drawing_rad = seen.cpa_m * seen.relative_mps / seen.range_m**2 * seen.horizon_s
    ratios = np.stack(
        (seen.cpa_m / seen.within_m, seen.tcpa_s / seen.horizon_s, drawing_rad, seen.range_m / seen.within_m), axis=1
    )
    return np.asarray(ratios / (1.0 + np.abs(ratios)), np.float32)


class Anfis(nn.Module):
    """First-order Sugeno, with a rule for every combination of Gaussian terms. It gives a logit."""

    def __init__(self) -> None:
        super().__init__()
        self.centres = nn.Parameter(torch.tensor([[0.2, 0.5, 0.8], [-0.3, 0.2, 0.6], [0.1, 0.5, 0.9], [0.4, 0.7, 0.9]]))
        self.log_widths = nn.Parameter(torch.full((INPUTS, TERMS), -1.6))
        self.consequents = nn.Linear(INPUTS, TERMS**INPUTS)

    def forward(self, inputs: Tensor) -> Tensor:
        terms = torch.softmax(-(((inputs[..., None] - self.centres) / self.log_widths.exp()) ** 2), dim=-1)
        firing = torch.einsum("na,nb,nc,nd->nabcd", *terms.unbind(1)).flatten(1)
        logits: Tensor = (firing * self.consequents(inputs)).sum(dim=1, keepdim=True)
        return logits
