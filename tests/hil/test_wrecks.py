"""The collisions and groundings that campaigns have found."""

import pytest
from msgspec.structs import replace

from searoom_hil.batch.episodes import run_batch
from searoom_hil.campaign import run_episode
from searoom_hil.helms.roster import SHIPPED_MODELS
from searoom_hil.scenario import HullError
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


TURNED_UNHEARD = [
    *(1002475, 1003006, 1005443, 2005743, 2011096, 3000494, 3005631, 3008575, 3010192),
    *(3016020, 3016753, 3027716, 3054261, 3064562, 3087301, 3087949, 3090726, 3094515),
]
TURNED_IN_CLOSE = 3062785


@pytest.mark.parametrize("seed", [*TURNED_UNHEARD, TURNED_IN_CLOSE])
def test_a_ship_that_turned_and_hit_is_avoided_when_it_is_heard_every_3_s(seed):
    """With its real intervals and losses, the collision stands."""
    scenario = crowd(seed)
    heard = replace(scenario, sensors=replace(scenario.sensors, ais_interval_s=3.0))
    (result,) = run_batch([heard], "policy", SHIPPED_MODELS)
    assert min(passing.kept for passing in result.score.passings) > 0.7


def test_a_boat_that_starts_facing_into_a_cove_gets_out_if_it_turns_as_configured():
    """With the hull that the seed draws, which turns wider, it touches."""
    assert run_episode(replace(coast(2000414), hull_error=HullError())).faults == []
