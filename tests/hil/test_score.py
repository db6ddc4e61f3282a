"""The scorer must fail bad helms, or its passes mean nothing."""

import numpy as np
import pytest

from searoom.config.boat import Vessel
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.score import Standard, score
from searoom_hil.truth import Truth

SPEED_MPS = 8 * 1852 / 3600
HEAD_ON = Ship(mmsi=2, north_m=2000, east_m=0, course_deg=180, speed_kn=8)
CROSSING = Ship(mmsi=2, north_m=1000, east_m=1000, course_deg=270, speed_kn=8)


def faults(ship, turn_deg, from_s, to_s):
    time_s = np.arange(0, 600, 0.5)
    heading_rad = np.radians(np.where((from_s < time_s) & (time_s < to_s), turn_deg, 0))
    velocity = SPEED_MPS * np.exp(1j * heading_rad)
    its_velocity = np.full((len(time_s), 1), SPEED_MPS * np.exp(1j * np.radians(ship.course_deg)))
    its_track = complex(ship.north_m, ship.east_m) + its_velocity * time_s[:, None]
    truth = Truth(time_s, np.cumsum(velocity) / 2, velocity, heading_rad, its_track, its_velocity, 0.0, True)
    scenario = Scenario(vessel=Vessel(preset="launch"), route=((0, 0), (2500, 0)), traffic=(ship,))
    return " ".join(score(scenario, Standard(100, 10, 300), truth).faults)


@pytest.mark.parametrize("ship", [HEAD_ON, CROSSING])
def test_an_early_bold_turn_to_starboard_passes(ship):
    assert faults(ship, 35, 10, 90) == ""


@pytest.mark.parametrize(
    ("ship", "manoeuvre", "fault"),
    [
        (HEAD_ON, (0, 0, 0), "collided"),
        (HEAD_ON, (35, 10, 40), "kept only"),
        (HEAD_ON, (-35, 10, 90), "starboard to starboard"),
        (HEAD_ON, (60, 170, 240), "did not turn early"),
        (HEAD_ON, (12, 10, 240), "boldly"),
        (CROSSING, (-40, 10, 400), "crossed ahead"),
    ],
)
def test_bad_helms_fail(ship, manoeuvre, fault):
    assert fault in faults(ship, *manoeuvre)
