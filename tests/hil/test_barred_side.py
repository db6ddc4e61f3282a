"""The mask, against a proposer that takes every turn to port that it is allowed."""

import numpy as np
import pytest

from searoom.config.boat import Helm
from searoom.inference.contract import Answer
from searoom.pilot import Pilot
from searoom.rules.menu import FIRST_ALTERATION, OPTIONS, SLOW_LANE, TURNS_RAD
from searoom_hil.episode import sail
from searoom_hil.geography import voyage_of
from searoom_hil.scoring.score import score
from searoom_hil.suites.crowds import crowd
from searoom_hil.world import World


def slow_then_to_port(request):
    scores = np.zeros(OPTIONS, np.float32)
    scores[FIRST_ALTERATION:] = np.where((TURNS_RAD < -0.5) & (TURNS_RAD > -1.0), 2.0, -1.0)
    scores[SLOW_LANE] = 1.0
    return Answer(request.number, scores, np.zeros(len(request.risk), np.float32))


def faults_of(scenario):
    world = World(scenario)
    for _ in sail(world, Pilot(scenario.config(Helm()), slow_then_to_port, voyage=voyage_of(scenario))):
        pass
    return str(score(scenario, world.truth()).faults)


@pytest.mark.parametrize("seed", [7428, 13167, 13989])
def test_crabbing_at_half_speed_is_no_licence_to_turn_to_port(seed):
    assert "turned to port" not in faults_of(crowd(seed))


@pytest.mark.parametrize("seed", [4136, 7461])
def test_a_turn_to_port_out_of_an_overtakers_way_is_followed_by_a_wide_pass_of_the_crossing_ship(seed):
    assert "turned to port" not in faults_of(crowd(seed))
