import numpy as np
import pytest

from helpers import KN, ais, away, boat_file, hdt, pilot_in, rmc, targets
from searoom import Pilot
from searoom.config.boat import load_config
from searoom.inference.contract import POLICY, RISK, Answer
from searoom.picture.habit import RECENT_S, Habit, note_change


def approach(pilot, abeam_m, courses_deg):
    """Own ship goes north at 8 kn. A ship that has steered these courses, 30 s each, ends 1,500 m ahead going south."""
    end_s = 30 * (len(courses_deg) - 1)
    places = [away(90, abeam_m, away(0, 8 * KN * end_s + 1500))]
    for course_deg in courses_deg[:0:-1]:
        places.insert(0, away(course_deg + 180, 8 * KN * 30, places[0]))
    for now_s in range(end_s + 3):
        pilot.feed(rmc(away(0, 8 * KN * now_s), 8, second=now_s) + hdt(), now_s)
        if now_s % 30 == 0:
            pilot.feed(ais(2, places[now_s // 30], 8, courses_deg[now_s // 30]), now_s)
        seen = targets(pilot, now_s)
    return seen["000000002"]["cri"]


def test_a_ship_that_keeps_turning_is_less_sure_to_hit_and_less_sure_to_miss(tmp_path):
    steady, restless = [180] * 9, [140, 140, 220, 220, 150, 210, 210, 180, 180]
    hits, misses = ([approach(pilot_in(tmp_path), abeam_m, c) for c in (steady, restless)] for abeam_m in (0, 350))
    assert hits[0] > 0.8 > hits[1]
    assert 0 < 2 * misses[0] < misses[1]


@pytest.mark.parametrize("range_m", [8_000, 40_000, 400_000])
@pytest.mark.parametrize("own_kn", [0, 8])
def test_a_ship_out_of_reach_is_no_risk(tmp_path, range_m, own_kn):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc(sog_kn=own_kn) + ais(2, away(0, range_m), 15, 180) + ais(3, away(1, range_m), 0, 0), 0)
    pilot.step(0)
    assert max(target["cri"] for target in pilot.step(0.1).targets) < 0.01


def test_the_risk_of_a_ship_with_no_course_is_unknown_and_not_zero(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc(sog_kn=0) + ais(2, away(0, 600), 8, 360), 0)
    pilot.step(0)
    assert pilot.step(0.1).targets[0]["cri"] is None


def told(tmp_path, ship, risks, extra=""):
    """The alarms and the order, after the model has given each risk."""
    said, shown = [0.0], []
    config = load_config(boat_file(tmp_path, f'[helm]\nproposer = "classical"\n{extra}'))
    pilot = Pilot(config, lambda request: Answer(request.number, None, np.full(len(request.risk), said[0], np.float32)))
    pilot.engage()
    for step, said[0] in enumerate(risks):
        for tick in range(20 * step, 20 * step + 20):
            pilot.feed(rmc(away(0, 0.4 * tick), 8) + hdt() + ship * (tick == 0), tick / 10)
            decision = pilot.step(tick / 10)
        shown.append((decision.alarms, decision.order))
    return shown


def test_the_index_warns_without_flicker_and_steers_nothing(tmp_path):
    shown = told(tmp_path, ais(2, away(30, 1500), 8, 180), [0.25, 0.35, 0.15, 0.05])
    assert [alarms for alarms, _ in shown] == [[], *[["collision_risk: 000000002"]] * 2, []]
    assert {order["by"] for _, order in shown} == {"route"}


def test_a_low_index_takes_away_no_warning_and_no_caution(tmp_path):
    low, high = (told(tmp_path, ais(2, away(0, 1500), 8, 180), [risk]) for risk in (0.0, 1.0))
    assert low == high
    assert (low[0][0], low[0][1]["rule"]) == (["collision_risk: 000000002"], "14")


@pytest.mark.parametrize(("speed_kn", "extra"), [(0, ""), (8, "[safety]\nescorts = [2]")])
def test_the_index_does_not_warn_of_a_moored_boat_or_an_escort(tmp_path, speed_kn, extra):
    assert told(tmp_path, ais(2, away(150, 90), speed_kn, 0), [1.0], extra)[0][0] == []


@pytest.mark.parametrize("interval_s", [2, 30, 150])
def test_a_habit_is_the_same_at_any_rate_of_reporting(interval_s):
    habit = Habit.new()
    for _ in range(600 // interval_s):
        note_change(habit, 0.01 * interval_s, 0.0, interval_s)
    assert habit.recent_north_mps == pytest.approx(0.01 * RECENT_S, rel=1e-4)


def test_a_change_to_the_features_needs_a_new_feature_version(tmp_path):
    pilot = Pilot(load_config(boat_file(tmp_path)))
    pilot.engage()
    asked = []
    for now_s, course_deg in ((0, 200), (2, 190)):
        pilot.feed(rmc(away(0, 4 * now_s), 8) + hdt() + ais(2, away(5, 1500 - 4 * now_s), 8, course_deg), now_s)
        pilot.step(now_s)
        asked += [] if pilot.request.policy is None else [pilot.request.policy]
    prints = {
        (kind.name, kind.feature_version): float(rows[0] @ np.cos(np.arange(kind.inputs)))
        for kind, rows in ((POLICY, asked[0]), (RISK, pilot.request.risk))
    }
    assert prints == pytest.approx({("policy", 3): 2.277, ("risk", 1): -0.927}, abs=0.002)
