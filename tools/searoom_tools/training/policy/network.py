"""The policy's network."""

from torch import Tensor, nn

from searoom.helm.features import OPTIONS_AT, PERMITTED_FEATURE
from searoom.inference.contract import OPTION_FEATURES, POLICY_OPTIONS

WIDTH = 96


class Policy(nn.Module):
    """Scores every option with one shared network, which sees the option beside the whole scene."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = nn.Sequential(nn.Linear(OPTIONS_AT, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.option = nn.Linear(OPTION_FEATURES, WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, features: Tensor) -> Tensor:
        mixed = self.option(options_of(features)) + self.scene(features[:, :OPTIONS_AT])[:, None]
        scores: Tensor = self.score(mixed)
        return scores[..., 0]


def options_of(features: Tensor) -> Tensor:
    return features[:, OPTIONS_AT:].reshape(-1, POLICY_OPTIONS, OPTION_FEATURES)


def masked(scores: Tensor, features: Tensor) -> Tensor:
    return scores.masked_fill(options_of(features)[..., PERMITTED_FEATURE] == 0.0, -1e9)
