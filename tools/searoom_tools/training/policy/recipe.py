"""Fits the policy to the classical planner's choices, and says how it does on passages that it never saw."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from searoom.inference.bundle import CARD, one_by_one
from searoom.inference.contract import POLICY
from searoom.inference.engines import Network
from searoom.records import Features
from searoom.rules.menu import KEEP
from searoom_tools.training.export import export, float_outputs
from searoom_tools.training.fit import fit
from searoom_tools.training.policy.lessons import Lessons
from searoom_tools.training.policy.network import Policy, masked

EPOCHS, BATCH = 25, 128

_TEXT = """# Policy

Written by `{command}`.

It scores the helm orders that the rules permit; the shield then checks the best. It imitates the classical planner, and
each order's cost by that planner is among its inputs, so it is no better a helm. It learned from {decisions:,}
simulated decisions, and has met no boat.

{table}
"""


def _fitted(lessons: Lessons) -> Policy:
    network, features, choices = Policy(), torch.from_numpy(lessons.policy), torch.from_numpy(lessons.choices)

    def loss_of(rows: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.cross_entropy(masked(network(features[rows]), features[rows]), choices[rows])

    fit(network, loss_of, len(choices), steps=EPOCHS * (1 + len(choices) // BATCH), batch=BATCH)
    return network


def agreement_table(network: Policy, engines: Mapping[str, Network], unseen: Lessons) -> str:
    def chosen(scores: Features) -> NDArray[np.int64]:
        return masked(torch.from_numpy(scores), torch.from_numpy(unseen.policy)).argmax(dim=1).numpy()

    by_float = chosen(float_outputs(network, unseen.policy))
    rows = [
        f"| On {len(by_float):,} unseen choices | Same as the planner | Its new orders only | Same as in float |",
        "| --- | --- | --- | --- |",
    ]
    for name, engine in engines.items():
        orders = chosen(one_by_one(engine, unseen.policy))
        agrees = orders == unseen.choices
        shares = (agrees.mean(), agrees[unseen.choices != KEEP].mean(), (orders == by_float).mean())
        rows.append(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    return "\n".join(rows)


def make_policy(lessons: Lessons, unseen: Lessons, folder: Path, command: str) -> None:
    network = _fitted(lessons)
    table = agreement_table(network, export(network, POLICY, lessons.policy, folder), unseen)
    (folder / CARD).write_text(_TEXT.format(command=command, decisions=len(lessons.choices), table=table), "utf-8")
