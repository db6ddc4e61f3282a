"""The supervisor by itself. `test_failsafes.py` sails it."""

import math
from types import SimpleNamespace

import pytest

from searoom.config.boat import Battery, Vessel
from searoom.motion.hull import hull_from
from searoom.picture.chart import ON_LAND, OUTSIDE_FENCE
from searoom.picture.estimator import Own
from searoom.supervisor import alarms
from searoom.supervisor.checks import Plan, boat_refusals, task_refusals
from searoom.supervisor.following import Following, is_ignored
from searoom.supervisor.health import Gauge, Health, Timekeeping
from searoom.supervisor.modes import Supervisor
from searoom.wire.reports import Charge

STATES = ("shadow", "route", "hold", "return", "manual", "stopped", "failsafe")
FAILSAFES = ("link_lost", "overrun", "position_lost", "aground", "heading_lost", "not_following", "astray")
# From each of STATES. A dash stays.
AFTER = {
    "takeover": "- manual manual manual - manual manual",
    "stop": "- stopped stopped stopped - - stopped",
    "cut": "- stopped stopped stopped - - -",
    **dict.fromkeys(FAILSAFES, "- failsafe failsafe failsafe - - -"),
    "battery_low": "- return return - - - -",
    "deaf": "- hold - - - - -",
    "arrived": "- hold - hold - - -",
}


def passing(_):
    return ()


def refusing(_):
    return ("one", "two")


def link(silent_s=0.0, takeover=None, cut=None, can_stop=True):
    return SimpleNamespace(silent_s=lambda _: silent_s, takeover=takeover, cut=cut, can_stop=can_stop)


def supervisor_in(state):
    supervisor, by = Supervisor(), {"manual": "takeover", "stopped": "stop", "failsafe": "aground"}
    if state != "shadow":
        supervisor.ask("route" if state in by else state)
        supervisor.update(0, {}, passing)
        supervisor.update(0, {by[state]: None} if state in by else {}, passing)
    assert supervisor.state == state
    return supervisor


@pytest.mark.parametrize("event", AFTER)
def test_every_event_from_every_state_and_a_reason_for_each_change(event):
    for state, after in zip(STATES, AFTER[event].split(), strict=True):
        for own_reason in (None, "its own"):
            supervisor = supervisor_in(state)
            before = supervisor.reason
            supervisor.update(1, {event: own_reason}, passing)
            assert (supervisor.state, supervisor.refusals) == (state if after == "-" else after, ())
            assert bool(supervisor.reason)
            assert (supervisor.reason == before) == (after == "-")
            assert (supervisor.reason == own_reason) == (after != "-" and bool(own_reason))


def test_modes():
    modes = [supervisor_in(state).mode for state in STATES]
    assert modes == ["shadow", "auto", "auto", "auto", "manual", "failsafe", "failsafe"]


def test_a_takeover_wins_over_everything_at_once_and_a_failsafe_over_an_errand():
    for events, state in ((AFTER, "manual"), (("battery_low", "position_lost"), "failsafe")):
        supervisor = supervisor_in("route")
        supervisor.update(1, dict.fromkeys(events), passing)
        assert supervisor.state == state


@pytest.mark.parametrize("state", ["manual", "stopped", "failsafe"])
def test_only_a_person_engages_again(state):
    supervisor = supervisor_in(state)
    supervisor.update(1, {}, passing)
    assert supervisor.state == state
    supervisor.ask("hold")
    supervisor.update(99, {}, passing)
    assert (supervisor.state, supervisor.reason, supervisor.wanted) == ("hold", "told to hold", None)


@pytest.mark.parametrize(
    ("state", "event"), [("shadow", "takeover"), ("manual", "stop"), ("hold", "overrun"), ("hold", "cut")]
)
def test_a_waiting_request_does_not_outlive_what_took_the_helm_away(state, event):
    for reason in (None, "its own"):
        supervisor = supervisor_in(state)
        supervisor.ask("route")
        supervisor.update(1, {event: reason}, passing)
        supervisor.update(2, {}, passing)
        assert supervisor.mode != "auto"
        assert supervisor.refusals[0]
        assert (supervisor.refusals == (reason,)) == bool(reason)


@pytest.mark.parametrize(("state", "event"), [("shadow", "position_lost"), ("return", "arrived")])
def test_other_events_leave_it_waiting(state, event):
    supervisor = supervisor_in(state)
    supervisor.ask("route")
    supervisor.update(1, {event: None}, refusing)
    supervisor.update(2, {}, passing)
    assert supervisor.state == "route"


def test_asking_for_the_task_in_hand_withdraws_another():
    supervisor = supervisor_in("hold")
    supervisor.ask("route")
    supervisor.ask("hold")
    assert supervisor.wanted is None


@pytest.mark.parametrize(
    ("ready_s", "state", "alarm"), [(130, "route", []), (130.1, "shadow", ["engage_lapsed: one; two"])]
)
def test_a_request_lapses(ready_s, state, alarm):
    supervisor = Supervisor()
    supervisor.ask("route")
    supervisor.update(100, {}, refusing)
    assert list(alarms.helm_alarms(supervisor, link(), 100)) == ["not_engaged: one; two"]
    supervisor.update(ready_s, {}, passing)
    assert (supervisor.state, list(alarms.helm_alarms(supervisor, link(), ready_s))) == (state, alarm)


@pytest.mark.parametrize(("event", "task"), [("battery_low", "hold"), ("deaf", "route")])
def test_a_person_can_overrule_an_errand_but_not_a_failsafe(event, task):
    supervisor = supervisor_in("route")
    supervisor.update(1, {event: None, "aground": None}, passing)
    supervisor.ask(task)
    supervisor.update(2, {event: None, "aground": None}, passing)
    supervisor.update(3, {event: None}, passing)
    assert supervisor.state == task
    supervisor = supervisor_in("failsafe")
    supervisor.ask(task)
    for now_s in (1, 2):
        supervisor.update(now_s, {"aground": None}, passing)
    assert supervisor.state == "failsafe"


@pytest.mark.parametrize(
    ("field", "borne", "too_much", "event"),
    [
        ("fix_age_s", 10, 10.1, "position_lost"),
        ("heading_age_s", 10, 10.1, "heading_lost"),
        ("whereabouts", OUTSIDE_FENCE, ON_LAND, "aground"),
        ("is_astray", False, True, "astray"),
        ("is_ignored", False, True, "not_following"),
        ("deaf_s", 300, 300.1, "deaf"),
        ("battery_is_low", False, True, "battery_low"),
        ("overrun_debt_s", 2, 2.1, "overrun"),
        ("has_arrived", False, True, "arrived"),
    ],
)
def test_what_makes_each_event(field, borne, too_much, event):
    assert Health(**{field: borne}).events(link(2.5), 0) == {}
    assert Health(**{field: too_much}).events(link(), 0) == {event: None}


def test_events_that_bring_their_own_reasons():
    events = Health(11, has_jumped=True).events(link(2.6, "wheel", "kill"), 0)
    assert events == {
        "takeover": "wheel",
        "cut": "kill",
        "link_lost": None,
        "position_lost": "position lost: it jumped",
    }


def codes(raised):
    return [alarm.partition(":")[0] for alarm in raised]


def test_alarms_of_health():
    ill = Health(2.6, True, 2.6, whereabouts=ON_LAND, deaf_s=0.1, battery_is_low=True)
    every = ["no_position", "position_jumped", "out_of_bounds", "no_heading", "ais_silent", "battery_low"]
    assert codes(alarms.health_alarms(ill, is_watching=False)) == every
    assert "no_heading" not in codes(alarms.health_alarms(ill, is_watching=True))
    assert list(alarms.health_alarms(Health(2.5, compass_age_s=2.5), is_watching=False)) == []


def test_alarms_of_the_helm_say_what_the_boat_is_left_doing():
    assert list(alarms.helm_alarms(supervisor_in("route"), link(2.5), 0)) == []
    assert codes(alarms.helm_alarms(supervisor_in("manual"), link(2.6), 0)) == ["avoidance_off", "autopilot_lost"]
    for can_stop, words in ((True, "thrust is off"), (False, "still under power")):
        (alarm,) = alarms.helm_alarms(supervisor_in("stopped"), link(can_stop=can_stop), 0)
        assert alarm.startswith("failsafe: told to stop")
        assert words in alarm


def test_alarms_that_name_something():
    named = [
        alarms.collision_risk("7"),
        alarms.target_lost("7"),
        alarms.input_lost("7"),
        alarms.sources_disagree("heading", "7", "8"),
    ]
    assert codes(named) == ["collision_risk", "target_lost", "input_lost", "sources_disagree"]
    assert all("7" in alarm for alarm in named)


def refusals(health, velocity=True, has_settled=False, lacks_variation=False):
    velocity = SimpleNamespace(fresh=lambda _, known=velocity: known or None)
    instruments = SimpleNamespace(velocity=velocity, has_settled=lambda: has_settled, lacks_variation=lacks_variation)
    return list(boat_refusals(health, instruments, 0))


def test_every_refusal_of_the_boat_is_named():
    assert refusals(Health(2.5, compass_age_s=2.5, overrun_debt_s=2)) == refusals(Health(), False, True) == []
    assert refusals(Health(), False) == ["no speed over the ground yet"]
    assert refusals(Health(compass_age_s=3), lacks_variation=True) == ["magnetic heading but no variation"]
    ill = Health(2.6, compass_age_s=2.6, whereabouts=ON_LAND, overrun_debt_s=2.1)
    assert refusals(ill, False) == [
        "no position",
        "no heading",
        "own position is on land",
        "the loop is not keeping time",
    ]


def test_a_boat_that_is_unfit_for_its_route_may_still_hold_or_come_home():
    bad, ill = Plan(False, False, "no way", 5001, 5000), Health(deaf_s=1, battery_is_low=True)
    named = list(task_refusals("route", bad, ill))
    causes = ("no chart", "no route", "no way", "first waypoint is over 5,000 m", "battery", "AIS")
    assert all(cause in refusal for cause, refusal in zip(causes, named, strict=True))
    assert list(task_refusals("hold", bad, ill)) == list(task_refusals("return", bad, ill)) == named[:1]
    assert list(task_refusals("route", Plan(True, True, None, 5000, 5000), Health())) == []


def lows(readings, autopilots_low_v=None, **battery):
    gauge = Gauge(Battery(**battery))
    return [gauge.take(Charge(*charge), autopilots_low_v, now_s) or gauge.is_low for now_s, *charge in readings]


def test_a_battery_is_low_after_ten_seconds_and_until_it_has_clearly_recovered():
    sag = [(100, 9.9), (105, 10.0), (106, 9.9), (115.9, 9.9)]
    assert lows([*sag, (116, 9.9), (117, 10.49), (118, 9.9), (119, 10.5)], low_v=10) == [False] * 4 + [True] * 3 + [
        False
    ]


@pytest.mark.parametrize(
    ("charge", "settings", "is_low"),
    [
        ((0.5,), {}, False),
        ((0.5,), {"low_v": 0.4}, False),
        ((12, 24), {"low_v": 10}, True),
        ((12, 25), {"low_v": 10}, False),
        ((12, 0), {"low_percent": 0}, False),
        ((11,), {"low_v": 10, "autopilots_low_v": 12}, True),
        ((11,), {"low_v": 12, "autopilots_low_v": 10}, True),
        ((11, None, "START"), {"low_v": 12, "transducer": "DRIVE"}, False),
        ((11, None, "DRIVE"), {"low_v": 12, "transducer": "DRIVE"}, True),
    ],
)
def test_which_readings_count(charge, settings, is_low):
    assert lows([(0, *charge), (10, *charge)], **settings) == [False, is_low]


def test_a_reading_that_says_nothing_changes_nothing():
    assert lows([(0, 12, 5), (5, 12), (10, 12, 5), (11, 12)]) == [False, False, True, True]


def test_missed_time_adds_up_is_capped_and_is_forgiven():
    clock = Timekeeping()
    assert (clock.debt_s(0), clock.was_late(0)) == (0, False)
    clock.note_overrun(1.0, 100)
    clock.note_overrun(1.5, 102)
    assert [clock.debt_s(now_s) for now_s in (101, 102, 104, 199)] == [2.25, 2.25, 1.25, 0]
    assert (clock.was_late(111.9), clock.was_late(112)) == (True, False)
    clock.note_overrun(60, 200)
    assert clock.debt_s(200) == 4


def given_up_at_s(error_deg, yaw_deg_s=lambda _: 0.0, speed_mps=4.1, start_deg=170.0, **vessel):
    """For a launch whose order stays so far off its bow. It would turn at 9°/s."""
    hull, following = hull_from(Vessel(preset="launch", **vessel)), Following.new()
    own = Own.new(water_speed_mps=speed_mps, heading_rad=math.radians(start_deg))
    for tick in range(1200):
        own.yaw_rate_radps = math.radians(yaw_deg_s(tick / 10))
        own.heading_rad = math.remainder(own.heading_rad + own.yaw_rate_radps / 10, math.tau)
        error = error_deg(tick / 10) if callable(error_deg) else error_deg
        if is_ignored(following, hull, own, own.heading_rad + math.radians(error), 0.1):
            return tick / 10
    return None


@pytest.mark.parametrize("side", [1, -1])
def test_a_heading_that_does_not_follow(side):
    assert given_up_at_s(side * 90) == given_up_at_s(side * 90, speed_mps=9) == 10.8
    assert given_up_at_s(side * 90, lambda _: side * -9) == 15.5
    assert given_up_at_s(side * 20.5, lambda _: side * 0.1) == 10.8
    assert given_up_at_s(side * 21, nomoto_k_per_s=0.9, max_rudder_deg=60, rudder_rate_deg_s=4) == 53.6
    assert given_up_at_s(side * 90, lambda _: side * 0.75) == 10.4
    assert given_up_at_s(side * 90, lambda now_s: side * 9 * (now_s < 20)) == 26.8
    assert given_up_at_s(lambda now_s: side * (90 if now_s > 8 else -90)) == 18.9


@pytest.mark.parametrize("side", [1, -1])
def test_one_that_is_slow_or_has_no_way_on_or_is_little_off(side):
    assert given_up_at_s(side * 90, lambda _: side * 1.4) is None
    assert given_up_at_s(side * 90, lambda now_s: side * (9 if now_s > 10.5 else 0)) is None
    assert given_up_at_s(side * 90, lambda now_s: side * (5 if now_s % 6 < 2 else 0)) is None
    assert given_up_at_s(side * 90, speed_mps=0) is None
    assert given_up_at_s(side * 19.5) is None


@pytest.mark.parametrize(("turned_deg", "given_up"), [(8.7, True), (9.3, False)])
def test_a_turn_of_nine_degrees_in_sixty_is_enough(turned_deg, given_up):
    assert (given_up_at_s(90, lambda now_s: turned_deg * (1 <= now_s < 2)) == 10.8) == given_up
