"""Scored episodes, and what many of them add up to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from searoom.config.boat import Helm
from searoom_hil.episode import sail
from searoom_hil.helms.roster import SHIPPED_MODELS, pilot_for
from searoom_hil.scenario import Scenario
from searoom_hil.scoring.confidence import mean_bounds, share_bounds
from searoom_hil.scoring.figures import Measure, combined
from searoom_hil.scoring.score import Score, score
from searoom_hil.suites.catalogue import Suite
from searoom_hil.world import World


class Result(NamedTuple):
    score: Score
    faults: list[str]
    figures: dict[str, float]
    shield_share: float  # of the time


def run_episode(
    scenario: Scenario, helm: str = "policy", models: Helm = SHIPPED_MODELS, measure: Measure | None = None
) -> Result:
    world = World(scenario)
    authors = [decision.by for decision in sail(world, pilot_for(scenario, helm, models))]
    truth = world.truth()
    scored = score(scenario, truth)
    figures, faults = measure(scenario, truth, scored) if measure else ({}, [])
    return Result(scored, scored.faults + faults, figures, authors.count("shield") / len(authors))


def run_seed(suite: Suite, helm: str, models: Helm, seed: int) -> Result:
    return run_episode(suite.scenario(seed), helm, models, suite.measure)


def _lowest_marks(results: Sequence[Result]) -> list[float]:
    return [min(passing.marks.values()) for result in results for passing in result.score.passings if passing.marks]


def totals(results: Sequence[Result]) -> dict[str, Any]:
    scores = [result.score for result in results]
    passings = [passing for score in scores for passing in score.passings]
    marks = [passing.marks for passing in passings if passing.marks]
    return {
        "episodes": len(scores),
        "passed": sum(not result.faults for result in results),
        "collisions": sum(score.collided for score in scores),
        "groundings": sum(score.grounded for score in scores),
        "arrived": sum(score.arrived for score in scores),
        "colregs": round(fmean(_lowest_marks(results) or [1.0]), 3),
        "colregs_by_rule": combined(marks),
        "least_kept": min((round(passing.kept, 3) for passing in passings), default=None),
        "mean_delay_s": round(fmean(score.delay_s for score in scores), 1),
        "worst_rudder_deg_s": round(max(score.rudder_deg_s for score in scores), 2),
        "shield_share": round(fmean(result.shield_share for result in results), 4),
        **combined(result.figures for result in results),
    }


def summary(by_seed: Mapping[int, Result]) -> dict[str, Any]:
    """The totals and their bounds; totals for each group, where names are `group/episode`; and every failure."""
    results, groups = list(by_seed.values()), defaultdict(list)
    for result in results:
        group, slash, _ = result.score.name.partition("/")
        if slash:
            groups[group].append(result)
    overall = totals(results)
    return {
        **overall,
        "bounds": {
            **{
                key: share_bounds(overall[key], len(results))
                for key in ("passed", "collisions", "groundings", "arrived")
            },
            "colregs": mean_bounds(_lowest_marks(results)),
            "mean_delay_s": mean_bounds([result.score.delay_s for result in results]),
        },
        "groups": {name: totals(group) for name, group in groups.items()},
        "failures": {result.score.name: result.faults for result in results if result.faults},
        "failed_seeds": {result.score.name: seed for seed, result in by_seed.items() if result.faults},
    }
