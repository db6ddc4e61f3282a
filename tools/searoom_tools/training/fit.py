"""Supervised training."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from searoom_tools.progress import with_progress


def fit(
    network: nn.Module,
    loss_of: Callable[[Tensor], Tensor],
    rows: int,
    *,
    steps: int,
    batch: int,
    rate: float = 3e-3,
    decay: float = 0.05,
) -> None:
    """`loss_of` takes the numbers of a batch's rows."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps + 1)
    for _ in with_progress(range(steps), steps, f"steps of {type(network).__name__.lower()}"):
        optimiser.zero_grad()
        torch.autograd.backward(loss_of(torch.randint(rows, (batch,))))
        optimiser.step()
        schedule.step()
    network.eval()
