"""Scored episodes, and what many of them add up to."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from msgspec.structs import replace

from searoom.config.boat import Helm
from searoom_hil.comparison import Rival
from searoom_hil.episode import glimpse, sail
from searoom_hil.helms.roster import SHIPPED_MODELS, pilot_for
from searoom_hil.result import Result, result_of, result_under_faults
from searoom_hil.scenario import Scenario
from searoom_hil.scoring.confidence import mean_bounds, share_bounds
from searoom_hil.scoring.figures import Measure, combined
from searoom_hil.suites.catalogue import Suite
from searoom_hil.world import World

WATCHED_S = 180.0  # at least, after a fault has ended the passage


def run_episode(
    scenario: Scenario, helm: str = "policy", models: Helm = SHIPPED_MODELS, measure: Measure | None = None
) -> Result:
    world, authors, log, ended_s = World(scenario), [], [], math.inf
    for decision in sail(world, pilot_for(scenario, helm, models)):
        authors.append(decision.by)
        if scenario.faults:
            log.append(glimpse(world, decision))
            if decision.mode in ("manual", "failsafe") or decision.state == "hold":
                ended_s = min(ended_s, decision.t_s)
                if decision.t_s > ended_s + WATCHED_S and world.has_played_out:
                    break
    shielded, proposed = authors.count("shield"), authors.count("policy") + authors.count("classical")
    shares = (shielded / len(authors), (shielded + proposed) / len(authors))
    if scenario.faults:
        return result_under_faults(scenario, world.truth(), log, *shares)
    result = result_of(scenario, world.truth(), measure, *shares)
    return result._replace(faults=result.faults + ["went into failsafe"] * ("failsafe" in authors))


class Campaign(NamedTuple):
    suite: Suite
    helm: str
    models: Helm
    batch: bool = False
    rival: str | None = None

    def run(self, seeds: Sequence[int]) -> list[tuple[Result, Rival | None]]:
        scenarios = list(map(self.suite.scenario, seeds))
        results = self._sail(scenarios, self.helm, self.suite.measure)
        if self.rival is None:
            return [(result, None) for result in results]
        alone = self._sail([replace(scenario, traffic=()) for scenario in scenarios], "classical", None)
        rivals = map(
            Rival, self._sail(scenarios, self.rival, self.suite.measure), (one.score.duration_s for one in alone)
        )
        return list(zip(results, rivals, strict=True))

    def _sail(self, scenarios: list[Scenario], helm: str, measure: Measure | None) -> list[Result]:
        if not self.batch:
            return [run_episode(scenario, helm, self.models, measure) for scenario in scenarios]
        from searoom_hil.batch.episodes import run_batch  # compiled only when it is asked for

        return run_batch(scenarios, helm, self.models, measure)


def _lowest_marks(results: Sequence[Result]) -> list[float]:
    return [mark for result in results for mark in result.lowest_marks]


def totals(results: Sequence[Result]) -> dict[str, Any]:
    scores = [result.score for result in results]
    passings = [passing for score in scores for passing in score.passings]
    shielded, avoiding = (
        fmean(result.shield_share for result in results),
        fmean(result.avoiding_share for result in results),
    )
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
        "shield_share": round(shielded, 4),
        "shield_share_off_route": round(shielded / (avoiding or 1.0), 4),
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
