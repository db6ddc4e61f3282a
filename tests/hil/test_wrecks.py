"""The collisions and groundings that campaigns have found."""

import pytest
from msgspec.structs import replace

from searoom_hil.campaign import run_episode
from searoom_hil.suites.coast import coast
from searoom_hil.suites.crowds import crowd
from searoom_hil.suites.inshore import inshore
from searoom_hil.suites.vesselnav import vesselnav


@pytest.mark.parametrize("helm", ["classical", "policy"])
@pytest.mark.parametrize(
    ("seed", "kind"), [(686, "channel"), (930, "piers"), (1261, "piers")], ids=["set onto a wall", "a corner", "a skid"]
)
def test_a_boat_that_has_left_its_route_turns_off_the_shore_while_it_can(seed, kind, helm):
    assert run_episode(inshore(seed, [kind]), helm).score.shore_gap_m > 2


@pytest.mark.parametrize("seed", [600082, 600829, 600910, 601101, 601164, 601367, 601504])
def test_a_boat_is_not_turned_away_into_the_bank_of_a_channel(seed):
    score = run_episode(coast(seed, ["channel"])).score
    assert (score.faults, score.shore_gap_m > 2) == ([], True)


@pytest.mark.parametrize("seed", [154, 704, 841])
def test_a_route_that_ends_beside_a_fence_is_no_way_out(seed):
    assert not run_episode(vesselnav(seed), "classical").score.grounded


@pytest.mark.parametrize("seed", [1002475, 1003006, 1005443])
def test_a_class_b_boat_that_hit_unheard_is_avoided_when_it_is_heard(seed):
    """With its real intervals and losses, the collision stands."""
    scenario = crowd(seed)
    heard = replace(scenario, sensors=replace(scenario.sensors, ais_interval_s=3.0))
    assert min(passing.kept for passing in run_episode(heard).score.passings) > 0.7
