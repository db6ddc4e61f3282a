"""Trains the policy, exports it, and checks each engine against it on passages that it never saw."""

import csv
import shutil
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from searoom.inference.bundle import CARD, one_by_one
from searoom.inference.contract import POLICY
from searoom.inference.engines import Network
from searoom.records import Features
from searoom.rules.menu import KEEP
from searoom_hil.learning.environment import HelmVectorEnv
from searoom_tools.training.export import export, float_outputs
from searoom_tools.training.policy.network import Policy, masked
from searoom_tools.training.policy.ppo import LOG, learn

CHECKED, CHECKING_BOATS = 30_000, 64

_TEXT = """# Policy

Written by `{command}`.

It scores the helm orders that the rules permit; the shield then checks the best. It began by imitating the classical
planner, and went on by masked PPO for {steps:,} choices in {episodes:,} simulated passages. `{log}` has each
term of the reward, for each round. It has met no boat.

{table}
"""


def _chosen(scores: Features, features: Features) -> NDArray[np.int64]:
    return masked(torch.from_numpy(scores), torch.from_numpy(features)).argmax(dim=1).numpy()


def _unseen_choices(policy: Policy, count: int, seed: int) -> Features:
    with closing(HelmVectorEnv(CHECKING_BOATS)) as env:
        seen = [env.reset(seed=seed)[0]]
        while len(seen) * CHECKING_BOATS < count:
            seen.append(env.step(_chosen(float_outputs(policy, seen[-1]), seen[-1]))[0])
    return np.concatenate(seen)


def agreement_table(policy: Policy, engines: Mapping[str, Network], features: Features) -> str:
    by_float = _chosen(float_outputs(policy, features), features)
    new = by_float > KEEP
    rows = [
        f"| The same order as in float | In {len(new):,} unseen choices | In the {new.sum():,} that were new orders |",
        "| --- | --- | --- |",
    ]
    for name, engine in engines.items():
        agrees = _chosen(one_by_one(engine, features), features) == by_float
        rows.append(f"| {name} | {agrees.mean():.2%} | {agrees[new].sum() / max(new.sum(), 1):.2%} |")
    return "\n".join(rows)


def make_policy(steps: int, seed: int, workshop: Path, folder: Path, command: str) -> None:
    policy = learn(steps, seed, workshop)
    features = _unseen_choices(policy, min(CHECKED, steps), (seed << 32) + 2**31)
    table = agreement_table(policy, export(policy, POLICY, features, folder), features)
    with shutil.copyfile(workshop / LOG, folder / LOG).open(encoding="utf-8") as log:
        rounds = list(csv.DictReader(log))
    totals = {"steps": int(rounds[-1]["steps"]), "episodes": sum(int(row["episodes"]) for row in rounds)}
    (folder / CARD).write_text(_TEXT.format(command=command, log=LOG, table=table, **totals), "utf-8")
