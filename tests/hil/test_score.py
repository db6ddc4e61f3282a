"""The scorer must fail bad helms, or its passes mean nothing."""

import numpy as np
import pytest
from msgspec.structs import replace

from searoom.config.boat import Safety, Vessel
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.scoring.score import score
from searoom_hil.scoring.vesselnav import vesselnav_score
from searoom_hil.truth import Truth

SPEED_MPS = 8 * 1852 / 3600
OPEN_SEA = Scenario(Vessel(preset="launch"), ((0, 0), (4000, 0)), safety=Safety(stand_on=True))
HEAD_ON = Ship(mmsi=2, north_m=2000, east_m=0, course_deg=180, speed_kn=8)
FROM_STARBOARD = Ship(mmsi=2, north_m=1000, east_m=1000, course_deg=270, speed_kn=8)
FROM_PORT = Ship(mmsi=2, north_m=1100, east_m=-1100, course_deg=90, speed_kn=8)


def scripted(ship, turn_deg, from_s, to_s, speed=1.0, **changes):
    """A helm that alters course and speed between two times, and never looks."""
    time_s = np.arange(0, 900, 0.5)
    altered = (from_s < time_s) & (time_s < to_s)
    heading_rad = np.radians(np.where(altered, turn_deg, 0))
    velocity = SPEED_MPS * np.exp(1j * heading_rad) * np.where(altered, speed, 1)
    its_velocity = np.full((len(time_s), 1), SPEED_MPS * np.exp(1j * np.radians(ship.course_deg)))
    its_track = complex(ship.north_m, ship.east_m) + its_velocity * time_s[:, None]
    truth = Truth(time_s, np.cumsum(velocity) / 2, velocity, heading_rad, its_track, its_velocity, 0j, 0.0, True)
    return replace(OPEN_SEA, traffic=(ship,), **changes), truth


@pytest.mark.parametrize(
    ("ship", "manoeuvre", "rule"),
    [(HEAD_ON, (35, 10, 90), "14"), (FROM_STARBOARD, (35, 10, 90), "15"), (FROM_PORT, (0, 200, 260, 0), "17")],
)
def test_good_helms_pass_with_high_marks(ship, manoeuvre, rule):
    scored = score(*scripted(ship, *manoeuvre))
    assert scored.faults == []
    assert scored.passings[0].marks[rule] > 0.9


@pytest.mark.parametrize(
    ("ship", "manoeuvre", "fault"),
    [
        pytest.param(HEAD_ON, (0, 0, 0), "collided", id="sails blind"),
        pytest.param(HEAD_ON, (35, 10, 40), "kept only", id="shaves"),
        pytest.param(HEAD_ON, (-35, 10, 90), "starboard to starboard", id="turns to port head-on"),
        pytest.param(HEAD_ON, (60, 170, 240), "did not act early", id="acts late"),
        pytest.param(HEAD_ON, (12, 10, 240), "boldly", id="nibbles"),
        pytest.param(FROM_STARBOARD, (-40, 10, 800), "turned to port", id="turns to port, crossing"),
        pytest.param(FROM_STARBOARD, (0, 10, 200, 1.4), "crossed ahead", id="races ahead"),
        pytest.param(FROM_PORT, (60, 10, 130), "did not stand on", id="flinches"),
        pytest.param(FROM_PORT, (-60, 170, 260), "turned to port", id="breaks 17(c)"),
        pytest.param(FROM_STARBOARD, (0, 10, 700, 0), "waited for nobody", id="hides and waits"),
        pytest.param(replace(FROM_PORT, status="fishing"), (0, 200, 260, 0), "did not act early", id="ignores Rule 18"),
    ],
)
def test_bad_helms_fail(ship, manoeuvre, fault):
    scored = score(*scripted(ship, *manoeuvre))
    assert fault in " ".join(scored.faults)
    assert fault in ("waited for nobody", "kept only") or min(scored.passings[0].marks.values()) < 0.8


def test_standing_on_fails_in_fog():
    assert "did not act early" in str(score(*scripted(FROM_PORT, 0, 200, 260, 0, visibility="restricted")).faults)


def test_a_thin_pier_between_samples_is_a_grounding():
    pier = ((500.2, -9), (500.2, 9), (500.3, 9), (500.3, -9))
    assert "grounded" in score(*scripted(FROM_PORT, 0, 0, 0, land=(pier,))).faults


@pytest.mark.parametrize(("turn_deg", "mark"), [(35, 1.0), (-35, 0.5)])
def test_vesselnavs_score_gives_half_a_head_on_mark_for_the_side(turn_deg, mark):
    scenario, truth = scripted(HEAD_ON, turn_deg, 140, 220)
    assert vesselnav_score(scenario, truth, wrecked=False) == pytest.approx(75 + 25 * mark)
    assert vesselnav_score(scenario, truth, wrecked=True) == 0
