"""The policy's network, and the critic that trains it."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from searoom.helm.features import OPTIONS_AT, PRESENT_FEATURE, TARGETS_AT
from searoom.inference.contract import OPTION_FEATURES, POLICY_OPTIONS, POLICY_TARGETS, TARGET_FEATURES

WIDTH = 64


def _layers(*widths: int) -> nn.Sequential:
    return nn.Sequential(*(part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.ReLU())))


def options_of(features: Tensor) -> Tensor:
    return features[:, OPTIONS_AT:].reshape(-1, POLICY_OPTIONS, OPTION_FEATURES)


def masked(scores: Tensor, features: Tensor) -> Tensor:
    return scores.masked_fill(options_of(features)[..., PRESENT_FEATURE] == 0.0, -1e9)


class _Trunk(nn.Module):
    """One network reads every target, so their order does not matter. Another reads every option beside the scene."""

    def __init__(self) -> None:
        super().__init__()
        self.target = _layers(TARGET_FEATURES, WIDTH, WIDTH)
        self.own = _layers(TARGETS_AT, WIDTH)
        self.mix = _layers(3 * WIDTH, 2 * WIDTH)
        self.context = nn.Linear(2 * WIDTH, WIDTH)
        self.option = nn.Linear(OPTION_FEATURES, WIDTH)
        self.together = nn.Sequential(nn.ReLU(), *_layers(WIDTH, WIDTH))

    def scene(self, features: Tensor) -> Tensor:
        targets = features[:, TARGETS_AT:OPTIONS_AT].reshape(-1, POLICY_TARGETS, TARGET_FEATURES)
        each = self.target(targets) * targets[..., PRESENT_FEATURE, None]
        parts = self.own(features[:, :TARGETS_AT]), each.amax(dim=1), each.mean(dim=1) * 2.0
        scene: Tensor = self.mix(torch.cat(parts, dim=1))
        return scene

    def read(self, options: Tensor, context: Tensor) -> Tensor:
        read: Tensor = self.together(self.option(options) + context)
        return read

    def read_permitted(self, features: Tensor, scene: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Their rows and columns too. Only a third of the options are, so this saves most of the work."""
        options = options_of(features)
        rows, columns = options[..., PRESENT_FEATURE].nonzero(as_tuple=True)
        return self.read(options[rows, columns], self.context(scene).index_select(0, rows)), rows, columns


class Policy(_Trunk):
    def __init__(self) -> None:
        super().__init__()
        self.score = nn.Linear(WIDTH, 1)

    def forward(self, features: Tensor) -> Tensor:
        scores: Tensor = self.score(self.read(options_of(features), self.context(self.scene(features))[:, None]))
        return scores[..., 0]

    def logits(self, features: Tensor) -> Tensor:
        """As `forward`, masked."""
        read, rows, columns = self.read_permitted(features, self.scene(features))
        return features.new_full((len(features), POLICY_OPTIONS), -1e4).index_put(
            (rows, columns), self.score(read)[:, 0]
        )


class Critic(_Trunk):
    def __init__(self) -> None:
        super().__init__()
        self.value = nn.Sequential(*_layers(3 * WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, 1))

    def forward(self, features: Tensor) -> Tensor:
        scene = self.scene(features)
        read, rows, _ = self.read_permitted(features, scene)
        total = read.new_zeros(len(features), WIDTH).index_add(0, rows, read)
        value: Tensor = self.value(torch.cat((scene, total / rows.bincount(minlength=len(features))[:, None]), dim=1))
        return value
