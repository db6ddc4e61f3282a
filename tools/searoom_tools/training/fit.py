"""Supervised training."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from searoom_tools.progress import with_progress


def fit(network: nn.Module, next_loss: Callable[[], Tensor], steps: int, *, rate: float, decay: float) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps + 1)
    for _ in with_progress(range(steps), steps, f"steps of {type(network).__name__.lower()}"):
        optimiser.zero_grad()
        torch.autograd.backward(next_loss())
        optimiser.step()
        schedule.step()
    network.eval()
