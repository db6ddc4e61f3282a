"""Every collision and grounding that a campaign has found."""

import pytest

from searoom_hil.campaign import run_episode
from searoom_hil.suites.coast import LAYOUTS
from searoom_hil.suites.inshore import inshore


@pytest.mark.parametrize("helm", ["classical", "policy"])
def test_a_slow_boat_that_is_set_onto_a_wall_turns_while_it_can(helm):
    assert not run_episode(inshore(686, [*LAYOUTS, "channel"]), helm).score.grounded
