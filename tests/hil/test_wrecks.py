"""The collisions and groundings that campaigns have found."""

import pytest
from msgspec.structs import replace

from searoom_hil.campaign import run_episode
from searoom_hil.suites.coast import LAYOUTS, coast
from searoom_hil.suites.crowds import crowd
from searoom_hil.suites.inshore import inshore


@pytest.mark.parametrize("helm", ["classical", "policy"])
def test_a_slow_boat_that_is_set_onto_a_wall_turns_while_it_can(helm):
    assert not run_episode(inshore(686, [*LAYOUTS, "channel"]), helm).score.grounded


@pytest.mark.parametrize("seed", [600082, 601101, 601367])
def test_a_boat_is_not_turned_away_into_the_bank_at_the_mouth_of_a_channel(seed):
    assert not run_episode(coast(seed, ["channel"])).score.grounded


@pytest.mark.parametrize("seed", [1002475, 1003006, 1005443])
def test_a_class_b_boat_that_hit_unheard_is_avoided_when_it_is_heard(seed):
    """With its real intervals and losses, the collision stands."""
    scenario = crowd(seed)
    heard = replace(scenario, sensors=replace(scenario.sensors, ais_interval_s=3.0))
    assert min(passing.kept for passing in run_episode(heard).score.passings) > 0.7
