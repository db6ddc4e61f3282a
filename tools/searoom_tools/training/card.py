"""How the quantised models do on passages that training never saw."""

import numpy as np
import torch

from searoom.inference import Models, Request
from searoom.rules.menu import KEEP
from searoom_tools.training.lessons import Lessons
from searoom_tools.training.networks import Policy, masked

CARD = """# Model card

Written by `{command}`. All of the data is simulated: {episodes:,} passages to learn from, and {held_out:,}
more for the figures below. Neither model has met a real boat.

## policy.onnx

Scores the helm orders that the rules permit; the shield then checks the best. It imitates the classical planner,
and each order's cost by that planner is among its inputs, so it is no better a helm.
int8, {policy_kb} kB, from {decisions:,} decisions.

| On held-out decisions with a choice to make | |
| --- | --- |
| Same order as the planner | {agreement:.1%} |
| The same, where the planner gave a new order | {new_agreement:.1%} |
| Same order as the float network | {float_agreement:.1%} |

## risk.onnx

The probability that a target comes within the passing distance inside the horizon, if own ship holds course and
speed. Its labels are what the simulated ships really did next. It is reported as `cri`, and steers nothing.
int8, {risk_kb} kB, from {sightings:,} sightings.

| Brier score on held-out sightings (lower is better) | |
| --- | --- |
| This model | {brier:.4f} |
| A yes-or-no alarm on the predicted closest approach | {alarm_brier:.4f} |
"""


def measure(models: Models, policy: Policy, lessons: Lessons) -> dict[str, float]:
    features, no_risk = torch.from_numpy(lessons.policy), lessons.risk[:1]
    scores = np.array([models.answer(Request(0, row[None], no_risk)).scores for row in lessons.policy])
    chosen = masked(torch.from_numpy(scores), features).argmax(dim=1).numpy()
    with torch.no_grad():
        float_chosen = masked(policy(features), features).argmax(dim=1).numpy()
    # In small batches, as on the boat: a dynamic int8 model takes its scale from the whole batch.
    batches = np.array_split(lessons.risk, max(1, len(lessons.risk) // 8))
    risk = np.concatenate([models.answer(Request(0, None, batch)).risk for batch in batches])
    alarm = lessons.risk[:, 0] < 0.0  # the first feature is the predicted miss, less the passing distance
    agrees = chosen == lessons.choices
    return {
        "agreement": float(agrees.mean()),
        "new_agreement": float(agrees[lessons.choices != KEEP].mean()),
        "float_agreement": float((chosen == float_chosen).mean()),
        "brier": float(np.mean((risk - lessons.came_close) ** 2)),
        "alarm_brier": float(np.mean(alarm != lessons.came_close)),
    }
