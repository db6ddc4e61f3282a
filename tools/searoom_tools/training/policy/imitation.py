"""Imitation: of the classical planner at the start, and of a careful one whenever the policy sails unshielded."""

import numpy as np
import torch
from torch import Tensor

from searoom.inference.contract import POLICY_FEATURES, POLICY_OPTIONS
from searoom.records import Features, Floats
from searoom.rules.menu import KEEP
from searoom_hil.learning.environment import HelmVectorEnv
from searoom_tools.training.fit import fit
from searoom_tools.training.policy.network import Policy

BATCH, UPDATES_PER_STEP, REMEMBERED = 384, 4, 200_000
RATE, DECAY = 3e-3, 0.01
# The preferences are soft, so that PPO will try the orders that the planner thinks dear.
SHARPNESS, NEAR_HOLDS, STEADINESS = 1.6, 0.3, 2.5
DEAR_HOLDS, MOST_REGRET = 30.0, 10.0


def preferences(costs: Tensor) -> Tensor:
    logits = -SHARPNESS * torch.log1p(costs / NEAR_HOLDS)
    logits[:, : KEEP + 1] += STEADINESS * (costs[:, : KEEP + 1] == 0.0)
    return logits.softmax(dim=1)


class Lessons:
    """The latest scenes, with what the teacher would do in each."""

    def __init__(self, policy: Policy) -> None:
        self.count, self._policy, device = 0, policy, policy.score.weight.device
        self._seen, self._costs = (
            torch.empty(REMEMBERED, width, device=device) for width in (POLICY_FEATURES, POLICY_OPTIONS)
        )

    def add(self, features: Features, costs: Floats) -> None:
        places, self.count = (
            torch.arange(self.count, self.count + len(features)) % REMEMBERED,
            self.count + len(features),
        )
        self._seen[places], self._costs[places] = (torch.from_numpy(rows).to(self._seen) for rows in (features, costs))

    def loss(self) -> Tensor:
        """Besides the preferences, each chance that is given to a dear order costs by how dear it is."""
        rows = torch.randint(min(self.count, REMEMBERED), (BATCH,))
        logits, costs = self._policy.logits(self._seen[rows]), self._costs[rows]
        regret = (logits.softmax(dim=1) * (costs.nan_to_num(posinf=0.0) / DEAR_HOLDS).clamp(max=MOST_REGRET)).sum(dim=1)
        return torch.nn.functional.cross_entropy(logits, preferences(costs)) + regret.mean()


def imitate(policy: Policy, env: HelmVectorEnv, steps: int, seed: int) -> None:
    """The boats soon sail by the policy's own choices, so that it learns to recover. `steps` counts every boat's."""
    lessons, env.lesson = Lessons(policy), "pilotage"
    (features, info), updates = env.reset(seed=seed), 0

    def chances() -> Tensor:
        if lessons.count < steps / 4:
            return preferences(torch.from_numpy(info["planner_costs"]))
        with torch.no_grad():
            return policy.logits(torch.from_numpy(features).to(policy.score.weight.device)).softmax(dim=1).cpu()

    def next_loss() -> Tensor:
        nonlocal features, info, updates
        if updates % UPDATES_PER_STEP == 0:
            lessons.add(features, info["planner_costs"])
            features, *_, info = env.step(np.asarray(chances().multinomial(1)[:, 0]))
        updates += 1
        return lessons.loss()

    fit(policy, next_loss, UPDATES_PER_STEP * (1 + steps // env.num_envs), rate=RATE, decay=DECAY)
