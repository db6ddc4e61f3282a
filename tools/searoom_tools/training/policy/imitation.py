"""The start: the policy learns the classical planner's preferences, sailing by its own choices as it goes."""

import numpy as np
import torch
from torch import Tensor

from searoom.inference.contract import POLICY_FEATURES, POLICY_OPTIONS
from searoom.rules.menu import KEEP
from searoom_hil.learning.environment import HelmVectorEnv
from searoom_tools.training.fit import fit
from searoom_tools.training.policy.network import Policy

BATCH, UPDATES_PER_STEP, REMEMBERED = 512, 4, 200_000
# The preferences are soft, so that PPO will try the orders that the planner thinks dear.
SHARPNESS, NEAR_HOLDS, STEADINESS = 1.6, 0.3, 2.5


def preferences(costs: Tensor) -> Tensor:
    logits = -SHARPNESS * torch.log1p(costs / NEAR_HOLDS)
    logits[:, : KEEP + 1] += STEADINESS * (costs[:, : KEEP + 1] == 0.0)
    return logits.softmax(dim=1)


def imitate(policy: Policy, env: HelmVectorEnv, steps: int, seed: int) -> None:
    """`steps` counts every boat's."""
    device, boats, env.lesson = policy.score.weight.device, env.num_envs, "pilotage"
    capacity = min(REMEMBERED, steps + boats) // boats * boats
    seen, wanted = (torch.zeros(capacity, width, device=device) for width in (POLICY_FEATURES, POLICY_OPTIONS))
    (features, info), kept, updates = env.reset(seed=seed), 0, 0

    def loss_of(rows: Tensor) -> Tensor:
        nonlocal features, info, kept, updates
        if updates % UPDATES_PER_STEP == 0:
            place, kept = slice(kept % capacity, kept % capacity + boats), kept + boats
            seen[place], wanted[place] = (
                torch.from_numpy(features),
                preferences(torch.from_numpy(info["planner_costs"])),
            )
            with torch.no_grad():
                chances = wanted[place] if kept < steps / 3 else policy.logits(seen[place]).softmax(dim=1)
            features, *_, info = env.step(np.asarray(chances.multinomial(1)[:, 0].cpu()))
        rows, updates = rows.to(device) % min(kept, capacity), updates + 1
        return torch.nn.functional.cross_entropy(policy.logits(seen[rows]), wanted[rows])

    fit(policy, loss_of, capacity, steps=UPDATES_PER_STEP * (1 + steps // boats), batch=BATCH, decay=0.01)
