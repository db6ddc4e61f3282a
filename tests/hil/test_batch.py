"""The batch simulator, and the shipped policy in it. The full runs are in docs/figures.md."""

import json

import numpy as np
import pytest
from msgspec.structs import replace

from helpers import searoom
from searoom.config.boat import Helm, Vessel
from searoom_hil.batch.episodes import run_batch
from searoom_hil.batch.flotilla import Flotilla
from searoom_hil.campaign import run_episode
from searoom_hil.scenario import Scenario, Sensors, Ship, Start
from searoom_hil.scoring.score import score
from searoom_hil.suites.coast import LAYOUTS
from searoom_hil.suites.crowds import crowd
from searoom_hil.suites.harbour import harbour
from searoom_hil.suites.inshore import inshore


@pytest.mark.parametrize("helm", ["classical", "policy"])
def test_it_agrees_with_the_bench_through_bytes(helm):
    """A crowd is chaotic, so a few episodes part. The tolerances are those that docs/bench.md states."""
    scenarios = [*map(crowd, range(30)), *(inshore(seed, list(LAYOUTS)) for seed in range(8)), harbour(0), harbour(1)]
    both = run_batch(scenarios, helm, Helm()), [run_episode(scenario, helm) for scenario in scenarios]
    times_s, passed, wrecked = (
        np.array([[figure(result) for result in results] for results in both])
        for figure in (
            lambda r: r.score.duration_s,
            lambda r: not r.faults,
            lambda r: r.score.collided or r.score.grounded,
        )
    )
    marks = [np.mean([mark for result in results for mark in result.lowest_marks]) for results in both]
    assert np.median(np.abs(times_s[0] / times_s[1] - 1)) < 0.01
    assert times_s[0].mean() == pytest.approx(times_s[1].mean(), rel=0.03)
    assert (passed[0] == passed[1]).mean() >= 0.9
    assert wrecked[0].tolist() == wrecked[1].tolist()
    assert marks[0] == pytest.approx(marks[1], abs=0.05)


def test_an_episode_is_the_same_in_any_company():
    late = replace(crowd(5), sensors=Sensors(ais_delay_s=25))
    scenarios = [crowd(3), late, inshore(1, list(LAYOUTS)), harbour(0)]
    together = run_batch(scenarios, "policy", Helm())
    assert together == [run_batch([scenario], "policy", Helm())[0] for scenario in scenarios]


@pytest.mark.parametrize(("helm", "grounds"), [("unshielded", True), ("policy", False)])
def test_unshielded_nothing_stops_a_helm_that_makes_straight_for_an_island(helm, grounds):
    island, far_off = ((500, -150), (500, 150), (700, 150), (700, -150)), Ship(2, -3000, 0, 180, 5)
    scenario = Scenario(
        Vessel(preset="launch"),
        ((0, 0), (1200, 0)),
        start=Start(speed_kn=8),
        land=(island,),
        traffic=(far_off,),
        time_limit_s=600,
    )
    flotilla = Flotilla(1)
    flotilla.launch(0, scenario, helm)
    while not list(flotilla.sail()):
        menu = flotilla.boats[0].bridge.menu
        northing = np.where(flotilla.permitted[0], menu.speed_mps * np.cos(menu.course_rad), -np.inf)
        flotilla.give(np.array([0]), np.array([northing.argmax()]))
    assert score(*flotilla.outcome(0)).grounded == grounds


def bench(*arguments):
    return json.loads(searoom("bench", *arguments, "--batch", "--json").stdout)


@pytest.mark.parametrize("engine", ["onnx", "tflite"])
def test_the_shipped_policy_loses_less_time_than_the_planner(engine):
    totals = bench("random", "--episodes", 600, "--against", "classical", "--engine", engine)
    assert totals["against"]["time_lost_ratio"]["bounds"][1] < 1
    assert totals["passed"] >= 0.98 * 600
    assert totals["shield_share_off_route"] < 0.03


def test_a_helm_against_itself_loses_the_same_time():
    against = bench("single", "--episodes", 30, "--helm", "classical", "--against", "classical")["against"]
    assert against["time_lost_ratio"] == {"mean": 1, "bounds": [1, 1]}
    assert 10 < against["time_lost_s"]["helm"] < 100
    assert against["wrecked"]["difference"]["bounds"] == pytest.approx([-0.087, 0.087], abs=0.001)  # 30 prove little


def test_with_no_traffic_there_is_no_ratio():
    told = searoom("bench", "survey", "--episodes", 1, "--batch", "--against", "classical").stdout
    assert told.split()[-4:] == ["time", "lost", "ratio", "none"]


def test_the_shipped_policy_keeps_off_the_land_by_itself():
    totals = bench("inshore", "--episodes", 150, "--helm", "unshielded")
    assert totals["groundings"] <= 3
    assert totals["arrived"] >= 145


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--batch", "--helm", "vo"), "no helm in a batch is called 'vo'"),
        (("--helm", "unshielded"), "with --batch, unshielded"),
        (("--against", "nobody"), "--against"),
        (("--batch", "--report", "r.html"), "Leave out --batch"),
    ],
)
def test_what_a_batch_cannot_do_is_one_message(tmp_path, arguments, words):
    result = searoom("bench", "random", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
