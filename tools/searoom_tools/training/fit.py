"""Supervised training."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn

from searoom_tools.progress import with_progress
from searoom_tools.training.lessons import Lessons
from searoom_tools.training.networks import Policy, Risk, masked

LEARNING_RATE = 3e-3


def _fit(network: nn.Module, loss_of: Callable[[Tensor], Tensor], rows: int, epochs: int, batch: int) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = epochs * math.ceil(rows / batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps + 1)
    for _ in with_progress(range(epochs), epochs, f"epochs of {type(network).__name__.lower()}"):
        for chosen in torch.split(torch.randperm(rows), batch):
            optimiser.zero_grad()
            torch.autograd.backward(loss_of(chosen))
            optimiser.step()
            schedule.step()
    network.eval()


def fit_policy(lessons: Lessons) -> Policy:
    network, features, choices = Policy(), torch.from_numpy(lessons.policy), torch.from_numpy(lessons.choices)

    def loss_of(rows: Tensor) -> Tensor:
        return nn.functional.cross_entropy(masked(network(features[rows]), features[rows]), choices[rows])

    _fit(network, loss_of, len(choices), epochs=25, batch=128)
    return network


def fit_risk(lessons: Lessons) -> Risk:
    network, features, outcomes = Risk(), torch.from_numpy(lessons.risk), torch.from_numpy(lessons.came_close)

    def loss_of(rows: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(network.logit(features[rows])[:, 0], outcomes[rows])

    _fit(network, loss_of, len(outcomes), epochs=10, batch=512)
    return network
