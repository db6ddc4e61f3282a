import json

import numpy as np
import pytest
from numba.core import event

from helpers import ais, away, boat_file, hdt, pilot_in, rmc, under_way
from searoom import Pilot
from searoom.config.boat import Helm, load_config
from searoom.inference.contract import Answer
from searoom.inference.models import Models
from searoom.rules.menu import FIRST_ALTERATION, OPTIONS, TURNS_RAD

HEAD_ON = ais(999000002, away(0, 1500), 8, 180)
UNDER_WAY = rmc(sog_kn=8) + hdt()


def ticks(pilot, start_s, end_s, data=b"", own=lambda now_s: under_way(now_s) + hdt()):
    decisions = []
    for tick in range(round(start_s * 10), round(end_s * 10)):
        pilot.feed(own(tick / 10) + data, tick / 10)
        decisions.append(pilot.step(tick / 10))
    return decisions


def test_a_decision_has_the_documented_shape(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    pilot.feed(HEAD_ON, 0)
    decision = ticks(pilot, 0, 1)[-1]
    shown = json.loads(json.dumps(decision.to_dict(), allow_nan=False))
    assert (shown["t_s"], shown["utc"], shown["mode"]) == (0.9, "2026-06-15T12:00:00Z", "auto")
    assert shown["own"].keys() >= {"lat", "lon", "sog_kn", "cog_deg", "heading_deg"}
    (target,) = shown["targets"]
    assert (target["encounter"], target["role"], target["lost"]) == ("head_on", "give_way", False)
    assert target["cri"] > 0.8
    assert shown["order"]["by"] == "policy"
    assert 30 <= shown["order"]["course_deg"] <= 90
    assert shown["order"]["why"].startswith("Rule 14: meeting 999000002")
    assert shown["command"] == {"rudder_deg": decision.command.rudder_deg, "thrust": decision.command.thrust}
    assert decision.command.rudder_deg > 5
    assert shown["alarms"] == ["collision_risk: 999000002"]


def test_before_any_input_everything_is_unknown(tmp_path):
    shown = pilot_in(tmp_path).step(0).to_dict()
    assert set(shown["own"].values()) == {None}
    assert (shown["utc"], shown["order"], shown["command"], shown["targets"]) == (None, None, None, [])


def test_a_decision_does_not_change_afterwards(tmp_path):
    early, late = pilot_in(tmp_path), pilot_in(tmp_path)
    read_at_once = ticks(early, 0, 0.1, HEAD_ON)[0].to_dict()
    kept = ticks(late, 0, 0.1, HEAD_ON)[0]
    ticks(late, 0.1, 3, ais(999000002, away(9, 99), 1, 1, type=19, shipname="LATER"))
    assert kept.to_dict() == read_at_once


def test_shadow_mode_advises_and_commands_nothing(tmp_path):
    decision = ticks(pilot_in(tmp_path), 0, 1, HEAD_ON)[-1]
    assert (decision.mode, decision.command) == ("shadow", None)
    assert decision.order["course_deg"] >= 30


def test_every_refusal_is_named_at_once(tmp_path):
    (tmp_path / "bare.toml").write_text('[vessel]\npreset = "otter"')
    pilot = Pilot.from_config(tmp_path / "bare.toml")
    pilot.engage()
    refusal = pilot.step(0).alarms[0]
    assert all(cause in refusal for cause in ("no position", "no heading", "no route", "open_water"))


@pytest.mark.parametrize(("ready_at_s", "mode"), [(1029, "auto"), (1031, "shadow")])
def test_engage_waits_for_the_checks_and_then_lapses(tmp_path, ready_at_s, mode):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    assert pilot.step(1000).command is None
    assert ticks(pilot, ready_at_s, ready_at_s + 1)[-1].mode == mode


def test_a_lost_position_ends_in_zero_thrust_until_engaged_again(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    ticks(pilot, 0, 2)
    blind = ticks(pilot, 2, 13, own=lambda _: hdt())
    assert any(alarm.startswith("no_position") for alarm in blind[29].alarms)
    assert blind[29].command.thrust > 0
    assert (blind[-1].mode, blind[-1].command, blind[-1].order["by"]) == ("failsafe", (0, 0), "failsafe")
    assert {decision.command for decision in ticks(pilot, 13, 19)} == {(0, 0)}
    pilot.engage()
    assert ticks(pilot, 19, 20)[-1].command.thrust > 0


def test_stop_cuts_thrust_and_cancels_a_waiting_engage(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    pilot.stop()
    assert ticks(pilot, 0, 1)[-1].command is None
    pilot.engage()
    ticks(pilot, 1, 2)
    pilot.stop()
    assert ticks(pilot, 2, 3)[0].command == (0, 0)


def hard_to_port(request):
    scores = np.zeros(OPTIONS, np.float32)
    scores[FIRST_ALTERATION:] = -TURNS_RAD
    return Answer(request.number, scores, np.zeros(len(request.risk), np.float32))


@pytest.mark.parametrize(
    ("adviser", "author"),
    [
        (None, "classical"),
        (lambda request: hard_to_port(request)._replace(number=-1), "classical"),
        (lambda request: hard_to_port(request)._replace(scores=np.full(OPTIONS, np.nan)), "classical"),
        (lambda request: hard_to_port(request)._replace(scores=np.zeros(3)), "classical"),
        (lambda request: hard_to_port(request)._replace(risk=np.array([7.0])), "classical"),
        (hard_to_port, "policy"),
    ],
)
def test_whatever_the_models_say_the_boat_turns_to_starboard(tmp_path, adviser, author):
    pilot = Pilot(load_config(boat_file(tmp_path)), adviser)
    pilot.engage()
    decisions = ticks(pilot, 0, 6, HEAD_ON)
    assert decisions[2].order["by"] == author
    assert 30 <= decisions[2].order["course_deg"] <= 150
    assert any(alarm.startswith("models_silent") for alarm in decisions[-1].alarms) == (author == "classical")


def test_models_that_come_back_are_used_again(tmp_path):
    pilot, models = Pilot(load_config(boat_file(tmp_path))), Models(Helm())
    pilot.engage()
    ticks(pilot, 0, 6, HEAD_ON)
    for tick in range(60, 100):
        (decision,) = ticks(pilot, tick / 10, tick / 10 + 0.1)
        if pilot.request:
            pilot.answer(models.answer(pilot.request))
    assert (decision.order["by"], decision.alarms) == ("classical", ["collision_risk: 999000002"])  # still its order
    pilot.stop()
    ticks(pilot, 10, 10.1)
    pilot.engage()
    for tick in range(101, 110):
        (decision,) = ticks(pilot, tick / 10, tick / 10 + 0.1)
        if pilot.request:
            pilot.answer(models.answer(pilot.request))
    assert decision.order["by"] == "policy"


def test_a_policy_that_is_always_late_raises_the_alarm_though_the_risk_index_answers(tmp_path):
    pilot, models, alarms = Pilot(load_config(boat_file(tmp_path))), Models(Helm()), []
    pilot.engage()
    for tick in range(2000):
        (decision,) = ticks(pilot, tick / 10, tick / 10 + 0.1, HEAD_ON * (tick % 50 == 0))
        alarms += decision.alarms
        if pilot.request and pilot.request.policy is None:
            pilot.answer(models.answer(pilot.request))
    assert any(alarm.startswith("models_silent") for alarm in alarms)


def test_ports_do_not_garble_each_other(tmp_path):
    pilot = pilot_in(tmp_path)
    for own, other in zip(rmc().ljust(99), HEAD_ON.ljust(99), strict=True):
        pilot.feed(bytes([own]), 0, source="gnss")
        pilot.feed(bytes([other]), 0, source="ais")
    assert pilot.step(0).targets[0]["range_m"] == pytest.approx(1500, abs=1)


def test_nothing_compiles_in_a_tick(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    with event.install_recorder("numba:compile") as compiled:
        for second in range(5):  # whole seconds, as ints
            pilot.feed(bytearray(UNDER_WAY + HEAD_ON + ais(3, away(5, 40), 20, 180)), second)
            pilot.step(second).to_dict()
    assert compiled.buffer == []
