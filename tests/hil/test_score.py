"""The scorer must fail bad helms, or its passes mean nothing."""

import numpy as np
import pytest
from msgspec.structs import replace

from helpers import KN
from searoom.config.boat import Safety, Vessel
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.scoring.figures import combined
from searoom_hil.scoring.score import score
from searoom_hil.scoring.vesselnav import vesselnav_parts
from searoom_hil.truth import Truth

SPEED_MPS, TIME_S = 8 * KN, np.arange(0, 900, 0.5)
OPEN_SEA = Scenario(Vessel(preset="launch"), ((0, 0), (4000, 0)), safety=Safety(stand_on=True))
HEAD_ON = Ship(mmsi=2, north_m=2000, east_m=0, course_deg=180, speed_kn=8)
FROM_STARBOARD = Ship(mmsi=2, north_m=1000, east_m=1000, course_deg=270, speed_kn=8)
FROM_PORT = Ship(mmsi=2, north_m=1100, east_m=-1100, course_deg=90, speed_kn=8)


def track(course_deg, speed_mps, start=0j):
    velocity = speed_mps * np.exp(1j * np.radians(course_deg))
    return start + (np.cumsum(velocity) - velocity[0]) / 2, velocity


def between(from_s, to_s):
    return (from_s < TIME_S) & (to_s > TIME_S)


def scripted(ship, turn_deg, from_s, to_s, speed=1.0, *, also_deg=0, its_turn_deg=0, others=(), **changes):
    """A helm that alters course and speed between two times, and never looks. The extra turns are over time."""
    heading_deg = turn_deg * between(from_s, to_s) + also_deg
    own, velocity = track(heading_deg, SPEED_MPS * np.where(between(from_s, to_s), speed, 1))
    ships = [
        track(
            each.course_deg + its_turn_deg * (each is ship) + 0 * TIME_S,
            each.speed_kn * KN,
            complex(each.north_m, each.east_m),
        )
        for each in (ship, *others)
    ]
    tracks, velocities = map(np.column_stack, zip(*ships, strict=True))
    truth = Truth(TIME_S, own, velocity, np.radians(heading_deg), tracks, velocities, 0j, 0.0, True)
    return replace(OPEN_SEA, traffic=(ship, *others), **changes), truth


def moored(north_m, east_m):
    return Ship(mmsi=3, north_m=north_m, east_m=east_m, course_deg=0, speed_kn=0)


def rock(north_m, east_m):
    return (((north_m, east_m), (north_m + 10, east_m), (north_m, east_m + 10)),)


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


FLINCHES, LATE, TO_PORT = (FROM_PORT, 60, 10, 130), (HEAD_ON, 60, 170, 240), (HEAD_ON, -35, 10, 90)
ASTERN = Ship(mmsi=3, north_m=-200, east_m=0, course_deg=180, speed_kn=8)


@pytest.mark.parametrize(
    ("helm", "excuse", "fault"),
    [
        pytest.param(
            (replace(HEAD_ON, north_m=4000), -35, 300, 380),
            {"also_deg": 4 * np.sin(TIME_S / 4.8)},
            "turned to port",
            id="weaving",
        ),
        pytest.param(
            TO_PORT, {"its_turn_deg": 9 * between(245, 900)}, "starboard to starboard", id="its last-second turn"
        ),
        pytest.param(TO_PORT, {"its_turn_deg": 20 * between(150, 900)}, "turned to port", id="its later turn"),
        pytest.param(LATE, {"also_deg": 11 * between(10, 20)}, "did not act early", id="an early nibble"),
        pytest.param(LATE, {"land": rock(-200, 0)}, "did not act early", id="a rock astern"),
        pytest.param(TO_PORT, {"land": rock(700, -90)}, "turned to port", id="a rock on the other side"),
        pytest.param(FLINCHES, {"others": [ASTERN]}, "did not stand on", id="a ship going away"),
        pytest.param(FLINCHES, {"others": [moored(500, -265)]}, "did not stand on", id="a moored boat"),
        pytest.param((HEAD_ON, 35, 10, 50), {"others": [moored(1000, 370)]}, "kept only", id="is no crowd"),
        pytest.param((moored(900, 11), 0, 0, 0), {"land": rock(50_000, 0)}, "kept only", id="an islet far away"),
        pytest.param((moored(2000, 280), 0, 10, 700, 0), {}, "waited for nobody", id="a moored boat ahead"),
    ],
)
def test_what_had_no_bearing_on_a_fault_does_not_excuse_it(helm, excuse, fault):
    assert fault in " ".join(score(*scripted(*helm, **excuse)).faults)


def test_a_shore_to_starboard_excuses_the_turn_but_not_the_side():
    assert score(*scripted(*TO_PORT, land=rock(150, 90))).faults == ["2: passed starboard to starboard"]


def test_a_start_ashore_is_a_grounding():
    assert score(*scripted(FROM_PORT, 0, 0, 0, land=(((-9e3, -9e3), (-9e3, 9e3), (9e4, 0)),))).grounded


def test_a_worst_figure_is_not_averaged():
    rows = [{"worst_off_line_m": off_m, "time_s": off_m} for off_m in (0.2, 2.4)]
    assert combined(rows) == {"worst_off_line_m": 2.4, "time_s": 1.3}


def test_standing_on_fails_in_fog():
    assert "did not act early" in str(score(*scripted(FROM_PORT, 0, 200, 260, 0, visibility="restricted")).faults)


def test_a_thin_pier_between_samples_is_a_grounding():
    pier = ((500.2, -9), (500.2, 9), (500.3, 9), (500.3, -9))
    assert "grounded" in score(*scripted(FROM_PORT, 0, 0, 0, land=(pier,))).faults


@pytest.mark.parametrize(("turn_deg", "mark"), [(35, 1.0), (-35, 0.5)])
def test_vesselnavs_score_gives_half_a_head_on_mark_for_the_side(turn_deg, mark):
    met, alone = scripted(HEAD_ON, turn_deg, 140, 220), scripted(ASTERN, 0, 0, 0)
    runs = [vesselnav_parts(*run, wrecked=False) for run in (met, alone)]  # a run with no encounter earns no mark
    assert combined(runs)["vesselnav_score"] == pytest.approx(75 + 25 * mark)
    assert combined([vesselnav_parts(*met, wrecked=True)])["vesselnav_score"] == 0
