"""The Gymnasium environments. A step lasts from one choice to the next, and holds every decision between."""

from functools import cache
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from searoom.inference.contract import POLICY_FEATURES, POLICY_OPTIONS
from searoom.kernel import compile_entries
from searoom.records import Features, Floats
from searoom_hil.cluster import process_pool
from searoom_hil.learning.curriculum import LESSONS
from searoom_hil.learning.rewards import TERMS
from searoom_hil.learning.shard import Shard, Step

Info = dict[str, Any]
Mask = NDArray[np.bool_]

_shard = cache(Shard)  # a worker's one


def _in_worker(size: int, method: str, rows: NDArray[np.int64], lesson: str) -> Step:
    step: Step = getattr(_shard(size), method)(rows, lesson)
    return step


def _spaces() -> tuple[Any, Any]:
    return Box(-4.0, 4.0, (POLICY_FEATURES,), np.float32), Discrete(POLICY_OPTIONS)


def _checked(lesson: str) -> str:
    if lesson not in LESSONS:
        raise ValueError(f"no lesson is called {lesson!r}. Use one of: {', '.join(LESSONS)}.")
    return lesson


def _info(step: Step) -> Info:
    rewards = dict(zip(TERMS, step.terms.T, strict=True))
    return {
        "action_mask": step.permitted,
        "planner_costs": step.costs,
        "unshielded": step.unshielded,
        "decisions": step.decisions,
        **rewards,
    }


class HelmEnv(gymnasium.Env[Features, np.int64]):
    def __init__(self, lesson: str = "coasts") -> None:
        self.observation_space, self.action_space = _spaces()
        self.lesson, self._shard = _checked(lesson), Shard(1)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Features, Info]:
        super().reset(seed=seed)
        return self._shown(self._shard.reset(self.np_random.integers(2**48, size=1), self.lesson))

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, Info]:
        last, step = self._last, self._shard.step(np.array([action]), self.lesson)
        if ended := step.endings[0] is not None:  # the boat has been launched again
            step = step._replace(
                features=last.features.copy(), permitted=last.permitted, costs=last.costs, unshielded=last.unshielded
            )
        features, info = self._shown(step)
        return features, float(step.terms.sum()), ended, False, info

    def action_masks(self) -> Mask:
        mask: Mask = self._last.permitted[0]
        return mask

    def _shown(self, step: Step) -> tuple[Features, Info]:
        self._last = step
        return step.features[0], {key: rows[0].copy() for key, rows in _info(step).items()}


class HelmVectorEnv(VectorEnv[Features, NDArray[np.int64], Any]):
    """`workers` processes share the boats, or with none they sail in this one. The results are the same."""

    metadata: ClassVar[Info] = {"autoreset_mode": AutoresetMode.SAME_STEP}  # type: ignore[misc]

    def __init__(self, num_envs: int = 256, lesson: str = "coasts", workers: int = 0) -> None:
        self.num_envs, self.lesson = num_envs, _checked(lesson)
        self.single_observation_space, self.single_action_space = spaces = _spaces()
        self.observation_space, self.action_space = (batch_space(space, num_envs) for space in spaces)
        compile_entries()  # once, and not in every worker
        self._workers = [process_pool(1) for _ in range(min(workers, num_envs))]
        self._shard = None if workers else Shard(num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Features, Info]:
        super().reset(seed=seed)
        step = self._each("reset", self.np_random.integers(2**48, size=self.num_envs))
        return step.features, _info(step)

    def step(self, actions: NDArray[np.int64]) -> tuple[Features, Floats, Mask, Mask, Info]:
        """For a boat whose episode ends, `verdicts` lays the scorer's terms on the steps that earned them."""
        last, step = self._last, self._each("step", np.asarray(actions))
        ended, final = np.array([ending is not None for ending in step.endings]), np.full(self.num_envs, None)
        for row in np.flatnonzero(ended):
            final[row] = last.features[row]
        info = _info(step) | {"verdicts": step.endings, "_verdicts": ended, "final_obs": final, "_final_obs": ended}
        return step.features, step.terms.sum(axis=1), ended, np.zeros_like(ended), info

    def action_masks(self) -> Mask:
        return self._last.permitted

    def close_extras(self, **_: Any) -> None:
        for worker in self._workers:
            worker.shutdown(cancel_futures=True)

    def _each(self, method: str, rows: NDArray[np.int64]) -> Step:
        if self._shard:
            self._last: Step = getattr(self._shard, method)(rows, self.lesson)
        else:
            shares = zip(self._workers, np.array_split(rows, len(self._workers)), strict=True)
            jobs = [worker.submit(_in_worker, len(share), method, share, self.lesson) for worker, share in shares]
            self._last = Step(*map(np.concatenate, zip(*(job.result() for job in jobs), strict=True)))
        return self._last


gymnasium.register("searoom/Helm-v0", f"{__name__}:HelmEnv", vector_entry_point=f"{__name__}:HelmVectorEnv")
