"""Many episodes, on every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple, TypeVar

from searoom.config.boat import Helm
from searoom.kernel import compile_entries
from searoom.motion.hull import hull_from
from searoom.rules.limits import limits_from
from searoom_hil.episode import sail
from searoom_hil.helms import HELMS
from searoom_hil.scenario import Scenario
from searoom_hil.score import Score, Standard, score
from searoom_hil.world import World

T = TypeVar("T")


class Result(NamedTuple):
    score: Score
    shield_share: float  # of the time


def standard_for(scenario: Scenario) -> Standard:
    limits = limits_from(scenario.config(Helm()), hull_from(scenario.vessel))
    return Standard(float(limits.passing_m), float(limits.moored_m), float(limits.horizon_s))


def run_episode(scenario: Scenario, helm: str = "policy", models: str | None = None) -> Result:
    world = World(scenario)
    authors = [decision.by for decision in sail(world, HELMS[helm](scenario, models))]
    return Result(score(scenario, standard_for(scenario), world.truth()), authors.count("shield") / len(authors))


def on_every_core(work: Callable[[Any], T], jobs: Sequence[Any]) -> Iterator[T]:
    """Results come in the order of the jobs."""
    compile_entries()  # once, into the cache, and not in every process at the same time
    if len(jobs) < 4:
        yield from map(work, jobs)
        return
    pool = ProcessPoolExecutor(os.cpu_count(), get_context("spawn"))
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)
