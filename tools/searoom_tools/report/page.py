"""Gathers a campaign's scores, and sails its worst episodes again to keep every decision."""

import json
from functools import partial
from importlib import resources
from typing import Any

import numpy as np

from searoom.config.boat import Helm
from searoom_hil.campaign import summary
from searoom_hil.cluster import on_every_core
from searoom_hil.episode import sail
from searoom_hil.helms.roster import pilot_for
from searoom_hil.result import Result
from searoom_hil.suites.catalogue import Suite
from searoom_hil.world import World

REPLAYS = 12
MOST_LISTED = 2000
MOST_FRAMES = 900  # besides one for every change of order


def _colregs(result: Result) -> float:
    return min(result.lowest_marks, default=1.0)


def _badness(result: Result) -> tuple[bool, int, float, float]:
    score = result.score
    return score.collided or score.grounded, len(result.faults), -round(_colregs(result), 2), score.delay_s


def _replay(suite: Suite, helm: str, models: Helm, seed: int) -> dict[str, Any]:
    """An episode is repeatable from its seed, so this is the run that was scored."""
    scenario = suite.scenario(seed)
    world, frames = World(scenario), []
    every_s, due_s, last = max(1.0, scenario.time_limit_s / 2.0 / MOST_FRAMES), 0.0, None
    for decision in sail(world, pilot_for(scenario, helm, models)):
        order = decision.order
        if world.now_s >= due_s or (order and (order["why"], order["by"])) != last:
            due_s, last = world.now_s + every_s, order and (order["why"], order["by"])
            ships, own = world.movers, world.plant
            poses = [
                (own.north_m, own.east_m, own.heading_rad),
                *zip(ships["north_m"], ships["east_m"], ships["course_rad"], strict=True),
            ]
            keys = ("id", "range_m", "cpa_m", "tcpa_s", "cri", "encounter", "role")
            seen = [[target[key] for key in keys] for target in decision.targets if target["role"]]
            frames.append([round(world.now_s, 1), np.round(poses, 2).tolist(), order, seen, decision.alarms])
    return {
        "route": scenario.route,
        "land": [np.round(ring, 1).tolist() for ring in scenario.land],
        "fence": scenario.fence,
        "lengths": [scenario.vessel.length_m, *(ship.length_m for ship in scenario.traffic)],
        "ids": [f"{ship.mmsi:09d}" for ship in scenario.traffic],
        "names": [ship.name for ship in scenario.traffic],
        "frames": frames,
    }


def report_page(name: str, suite: Suite, helm: str, models: Helm, results: dict[int, Result]) -> str:
    worst = sorted(results, key=lambda seed: _badness(results[seed]), reverse=True)[:MOST_LISTED]
    replays = dict(zip(worst, on_every_core(partial(_replay, suite, helm, models), worst[:REPLAYS]), strict=False))
    episodes = [
        {
            "name": results[seed].score.name,
            "seed": seed,
            "faults": results[seed].faults,
            "colregs": round(_colregs(results[seed]), 2),
            "delay_s": round(results[seed].score.delay_s),
            "replay": replays.get(seed),
        }
        for seed in worst
    ]
    data = {"suite": name, "helm": helm, "totals": summary(results), "episodes": episodes}
    files = resources.files("searoom_tools.report")
    page = (
        files.joinpath("page.html")
        .read_text("utf-8")
        .replace("/*SCRIPT*/", files.joinpath("page.js").read_text("utf-8"))
    )
    # No name can end the script element, and the script only ever sets textContent.
    return page.replace("/*DATA*/", json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))
