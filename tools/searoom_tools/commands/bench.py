"""`searoom bench`."""

import json
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any

from searoom.errors import InputError
from searoom_hil.campaign import Result, on_every_core, run_episode
from searoom_hil.helms import HELMS
from searoom_hil.scenario import load_scenario
from searoom_hil.suites.single import single
from searoom_tools.progress import with_progress

SINGLE_EPISODES = 300


def totals(results: Sequence[Result]) -> dict[str, Any]:
    scores = [result.score for result in results]
    return {
        "episodes": len(scores),
        "passed": sum(not score.faults for score in scores),
        "collisions": sum(score.collided for score in scores),
        "arrived": sum(score.arrived for score in scores),
        "least_kept": min((round(p.kept, 3) for score in scores for p in score.passings), default=None),
        "mean_delay_s": round(fmean(score.delay_s for score in scores), 1),
        "worst_rudder_deg_s": round(max(score.rudder_deg_s for score in scores), 2),
        "shield_share": round(fmean(result.shield_share for result in results), 4),
        "failures": {score.name: score.faults for score in scores if score.faults},
    }


def run(options: Namespace) -> int:
    if options.helm not in HELMS:
        raise InputError(f"--helm: no helm is called {options.helm!r}. Use one of: {', '.join(HELMS)}.")
    if options.suite == "single":
        scenarios = [single(options.seed + number) for number in range(options.episodes or SINGLE_EPISODES)]
    else:
        scenarios = [load_scenario(options.suite)]
    work = partial(run_episode, helm=options.helm, models=options.models)
    summary = totals(list(with_progress(on_every_core(work, scenarios), len(scenarios), "episodes")))
    print(json.dumps(summary, indent=None if options.json else 2))
    return 0 if summary["passed"] == summary["episodes"] else 1
