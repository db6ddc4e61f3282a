"""Masked PPO through the curriculum, with a checkpoint and a line of the log after every round."""

import csv
import os
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

from searoom_hil.learning.environment import HelmVectorEnv
from searoom_hil.learning.rewards import TERMS
from searoom_tools.training.policy.adapters import ActorCritic, Boats
from searoom_tools.training.policy.imitation import Lessons, imitate
from searoom_tools.training.policy.network import Policy

CHECKPOINT, LOG = "checkpoint.pt", "training.csv"
BOATS, ROUND_STEPS, BATCHES, EPOCHS = 256, 128, 16, 3
RATE, WARM_UP, GAE_LAMBDA, ENTROPY = 1.2e-3, 0.02, 0.9, 0.008
UNSHIELDED_WEIGHT = 0.3  # of imitation, beside PPO's own loss
IMITATED = 0.04  # of the steps, on top
CURRICULUM = ((0.005, "open water"), (0.02, "crowds"), (1.0, "coasts"))  # until this share of the steps


def _rate(left: float) -> float:
    """Slowly at first, while the critic knows nothing."""
    return RATE * max(min(left, (1.0 - left) / WARM_UP), 0.0)


def _save(model: MaskablePPO, rounds: list[dict[str, Any]], folder: Path) -> None:
    """The log is a copy of what the checkpoint holds."""
    networks = {"weights": model.policy.state_dict(), "optimiser": model.policy.optimizer.state_dict()}
    torch.save({"rounds": rounds, **networks}, part := folder / f"{CHECKPOINT}.part")
    part.replace(folder / CHECKPOINT)
    with (folder / LOG).open("w", newline="", encoding="utf-8") as log:
        csv.writer(log, lineterminator="\n").writerows([*rounds[:1], *(row.values() for row in rounds)])


class _Coach(BaseCallback):
    model: MaskablePPO

    def __init__(self, boats: Boats, steps: int, rounds: list[dict[str, Any]], folder: Path) -> None:
        super().__init__()
        self._rounds = rounds
        self._boats, self._steps, self._folder = boats, steps, folder
        self._terms, self._episodes = np.zeros(len(TERMS)), 0

    def _on_training_start(self) -> None:
        assert isinstance(self.model.policy, ActorCritic)
        self._began, self._lessons = (time.monotonic(), self.model.num_timesteps), Lessons(self.model.policy.actor)
        self._unshielded = np.zeros((ROUND_STEPS + 1, self._boats.num_envs), bool)
        self.model.policy.optimizer.register_step_pre_hook(self._imitate)

    def _imitate(self, *_: object) -> None:
        """Unshielded, PPO would learn to cut corners long before it learned what a grounding costs."""
        if self._lessons.count:
            torch.autograd.backward(UNSHIELDED_WEIGHT * self._lessons.loss())

    def _on_rollout_start(self) -> None:
        if self.model.num_timesteps > self._began[1]:
            self._end_round()

    def _on_step(self) -> bool:
        """Move the scorer's verdict from an episode's last step to the steps that earned it.

        What falls before this round is dropped, since the last step did not earn it.
        """
        info, buffer = self._boats.info, self.model.rollout_buffer
        for boat in np.flatnonzero(info["_verdicts"]):
            earlier = info["verdicts"][boat].sum(axis=1)[:-1]
            self.locals["rewards"][boat] -= earlier.sum()
            kept = min(len(earlier), buffer.pos)
            buffer.rewards[buffer.pos - kept : buffer.pos, boat] += earlier[len(earlier) - kept :]
        alone = self._unshielded[buffer.pos + 1] = info["unshielded"]
        self._lessons.add(self.locals["new_obs"][alone], info["planner_costs"][alone])
        self._terms += [info[term][~self._unshielded[buffer.pos]].sum() for term in TERMS]
        self._episodes += int(info["_verdicts"][~self._unshielded[buffer.pos]].sum())
        return True

    def _on_rollout_end(self) -> None:
        self.model.rollout_buffer.advantages[self._unshielded[:-1]] = 0.0
        self._unshielded[0] = self._unshielded[-1]

    def _on_training_end(self) -> None:
        self._end_round()

    def _end_round(self) -> None:
        done, (began_s, began_at), trained = self.model.num_timesteps, self._began, self.logger.name_to_value
        rewards = {
            term: round(total / max(self._episodes, 1), 4)
            for term, total in zip(TERMS, self._terms.tolist(), strict=True)
        }
        health = {
            name: round(float(trained[f"train/{name}"]), 4)
            for name in ("entropy_loss", "approx_kl", "explained_variance")
        }
        row = {"steps": done, "lesson": self._boats.env.lesson, "episodes": self._episodes, **rewards, **health}
        self._rounds.append(row)
        _save(self.model, self._rounds, self._folder)
        left_s = (time.monotonic() - began_s) * max(self._steps - done, 0) / (done - began_at)
        shown = ", ".join(f"{term} {mean:.3f}" for term, mean in rewards.items())
        print(f"{done:,} of {self._steps:,} steps, about {left_s / 60:.0f} min to go: {shown}", file=sys.stderr)
        self._terms, self._episodes, self._boats.env.lesson = np.zeros(len(TERMS)), 0, _lesson(done / self._steps)


def _lesson(done: float) -> str:
    return next((lesson for until, lesson in CURRICULUM if done < until), CURRICULUM[-1][1])


def learn(steps: int, seed: int, folder: Path) -> Policy:
    """Goes on from the checkpoint in `folder`, if there is one. The networks are on a GPU if torch finds one."""
    boats = min(BOATS, max(steps // (4 * ROUND_STEPS), 2))
    saved = torch.load(folder / CHECKPOINT, "cpu") if (folder / CHECKPOINT).exists() else None
    rounds = saved["rounds"] if saved else []
    done, env = rounds[-1]["steps"] if rounds else 0, HelmVectorEnv(boats, workers=len(os.sched_getaffinity(0)))
    with closing(Boats(env, seed=(seed << 32) + done + 1)) as fleet:
        model = MaskablePPO(
            ActorCritic,
            fleet,
            _rate,
            n_steps=ROUND_STEPS,
            batch_size=boats * ROUND_STEPS // BATCHES,
            n_epochs=EPOCHS,
            gamma=1.0,
            gae_lambda=GAE_LAMBDA,
            ent_coef=ENTROPY,
            max_grad_norm=1.0,
            seed=seed % 2**32,
        )
        assert isinstance(model.policy, ActorCritic)
        if saved:
            print(f"Going on from step {done:,}.", file=sys.stderr)
            model.policy.load_state_dict(saved["weights"])
            model.policy.optimizer.load_state_dict(saved["optimiser"])
        else:
            imitate(model.policy.actor, env, int(IMITATED * steps), seed << 32)
        _save(model, rounds, folder)
        model.num_timesteps, env.lesson = done, _lesson(done / steps)
        if done < steps:
            coach, never = _Coach(fleet, steps, rounds, folder), steps  # it keeps the log, so SB3 need not
            model.learn(steps - done, coach, log_interval=never, reset_num_timesteps=False)
    return model.policy.actor.cpu().eval()
