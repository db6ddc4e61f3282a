"""A sample of every suite. The full runs, and their figures, are in docs/figures.md."""

import pytest

from searoom.config.boat import Helm
from searoom_hil.campaign import Campaign
from searoom_hil.suites.catalogue import find_suite
from searoom_hil.suites.real_coast import coast_folder

SAMPLES = {
    "imazu": (1, 11, 16, 25, 34, 42),
    "vesselnav": (5, 12, 19, 25, 36, 38, 156, 316, 351, 1013),
    "random": (0, 1, 2, 3),
    "stand-on": (0, 1, 2),
    "coast": (0, 1, 2, 3, 300003),
    "inshore": (0, 1, 2, 4),
    "harbour": (0, 1, 2, 3),
    "survey": (0,),
}


def run_seed(suite, helm, seed):
    return Campaign(suite, helm, Helm()).run([seed])[0][0]


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name, seeds in SAMPLES.items() for seed in seeds])
def test_the_default_helm_passes(name, seed):
    assert run_seed(find_suite(name), "policy", seed).faults == []


@pytest.mark.skipif(not coast_folder(), reason='needs the coastline: pip install ".[coast]"')
def test_real_coastline():
    result = run_seed(find_suite("coast"), "policy", 4)
    assert (result.score.name, result.faults) == ("real/4", [])


def test_dnvs_situations_are_read_and_sailed(shared):
    suite = find_suite(str(shared / "scenarios/dnv"))
    assert suite.episodes == 55
    result = run_seed(suite, "policy", 6)
    assert ([passing.rule for passing in result.score.passings], result.faults) == (["14", "15"], [])


@pytest.mark.parametrize("helm", ["vo", "sbmpc", "apf"])
def test_each_baseline_avoids_a_head_on_ship_to_starboard(helm):
    score = run_seed(find_suite("single"), helm, 0).score
    assert (score.arrived, score.passings[0].kept > 0.6) == (True, True)
    assert "starboard to starboard" not in str(score.faults)
