"""The supervisor, sailed; and the scorer that judges it."""

import math

import pytest
from msgspec.structs import replace

from helpers import away
from rig import NORTH, Rig, codes
from searoom_hil.campaign import run_episode
from searoom_hil.scenario import Fault, Sea, Ship, Start
from searoom_hil.scoring.failsafes import Glimpse, conduct_under_faults
from searoom_hil.suites.faults import faulty
from searoom_hil.suites.single import otter, single

ISLAND = ((400, -80), (400, 80), (500, 80), (500, -80))
POSITION_FAULTS = ("position_lost", "position_frozen", "position_jumping", "position_shifted")


@pytest.mark.parametrize("link", ["apb", "mavlink", "helmbox"])
@pytest.mark.parametrize(("suite", "seed"), [(single, 0), (otter, 1)])
def test_an_encounter_over_each_link(link, suite, seed):
    assert run_episode(replace(suite(seed), link=link)).faults == []


@pytest.mark.parametrize("kind", POSITION_FAULTS)
def test_a_lasting_loss_of_position_is_told_in_3_s_and_ends_in_zero_thrust(kind):
    rig = Rig(faults=(Fault(kind, 30),))
    assert (codes(rig.run(30)), bool(codes(rig.run(3)) & {"no_position", "position_jumped"})) == (set(), True)
    assert (rig.run(9).mode, rig.log[-1].command) == ("failsafe", (0, 0))


@pytest.mark.parametrize("kind", POSITION_FAULTS)
def test_a_short_one_is_bridged_by_dead_reckoning(kind):
    rig = Rig(faults=(Fault(kind, 30, 7),))
    assert max(abs(position.imag) for position in rig.track(90)) < 10
    assert (rig.log[-1].mode, codes(rig.log[-1])) == ("auto", set())


def test_apb_holds_its_course_and_says_that_the_boat_is_under_power():
    rig = Rig("apb", faults=(Fault("position_lost", 30),))
    assert "still under power" in rig.run(200).alarms[0]
    assert (abs(rig.plant.heading_rad) < 0.15, b"APB" in rig.sent(198)) == (True, True)


@pytest.mark.parametrize("kind", ["heading_lost", "heading_frozen"])
def test_with_no_compass_it_steers_by_its_course_round_a_corner(kind):
    rig = Rig(route=((0, 0), (400, 0), (400, 2000)), faults=(Fault(kind, 30),))
    assert "no_heading" in codes(rig.run(33))
    assert (rig.run(200).mode, rig.position.real) == ("auto", pytest.approx(400, abs=15))


def test_with_no_compass_it_keeps_way_on_while_it_holds():
    rig = Rig(route=((0, 0), (150, 0)), faults=(Fault("heading_lost", 120),))
    assert rig.run(120).state == "hold"
    assert (max(abs(position - 150) for position in rig.track(300)) < 100, rig.log[-1].state) == (True, "hold")


def test_with_no_compass_and_no_way_on_it_stops():
    creeping = replace(NORTH.vessel, cruise_speed_kn=0.3)
    rig = Rig(vessel=creeping, start=Start(), faults=(Fault("heading_lost", 20),))
    assert (rig.run(20).mode, rig.run(15).reason, rig.log[-1].command) == ("auto", "heading lost", (0, 0))


@pytest.mark.parametrize(("link", "kind"), [("htc", "rudder_jammed"), ("apb", "ignores_turns")])
def test_a_heading_that_does_not_follow_the_order(link, kind):
    rig = Rig(link, route=((0, 0), (300, 0), (300, 2000)), faults=(Fault(kind, 20),))
    assert "does not follow" in rig.until(lambda decision: decision.mode == "failsafe", 110).reason


def test_an_empty_sea_is_no_fault_but_a_receiver_that_goes_deaf_among_ships_is():
    ships = (Ship(2, 0, 2000, 0, 8), Ship(3, 0, -2000, 0, 8))
    for traffic, alarms, state in (((), set(), "route"), (ships, {"ais_silent"}, "hold")):
        rig = Rig(route=((0, 0), (9000, 0)), traffic=traffic, faults=(Fault("ais_silent", 100),))
        assert (codes(rig.run(200)), rig.run(300).state) == (alarms, state)


def test_outside_the_fence_it_says_so_and_sails_back_in():
    fence = ((-300, -100), (-300, 100), (2800, 100), (2800, -100))
    rig = Rig(fence=fence, faults=(Fault("swept", 20, 40, 90),))
    assert "out_of_bounds" in codes(rig.run(60))
    assert (rig.run(250).mode, abs(rig.position.imag) < 100) == ("auto", True)


def test_a_loop_that_cannot_keep_time():
    brief, long = (Rig(faults=(Fault("loop_stalled", 10, seconds),)) for seconds in (1, 4))
    assert (codes(brief.run(12)), brief.run(20).mode) == ({"loop_overrun"}, "auto")
    assert (long.run(12).command, long.log[-1].reason) == ((0, 0), "the loop could not keep time")


def test_a_low_battery_brings_the_boat_home_round_the_land():
    rig = Rig(land=(ISLAND,), mission={"recovery": away(180, 100)}, faults=(Fault("battery_low", 220),))
    assert (rig.run(235).state, rig.log[-1].reason, rig.position.real > 600) == ("return", "the battery is low", True)
    assert not any(390 < at.real < 510 and abs(at.imag) < 90 for at in rig.track(400))
    assert (rig.log[-1].reason, abs(rig.position + 100) < 40) == ("at the recovery point", True)


def test_return_is_to_where_it_was_first_engaged_and_still_gives_way():
    rig = Rig(traffic=(Ship(2, -1000, 0, 0, 6),), route=((0, 0), (2500, 0)))
    rig.run(240)
    rig.pilot.go_home()
    gaps_m = [abs(rig.run(1) and rig.position - (-1000 + 3.087 * rig.world.now_s)) for _ in range(450)]
    assert (min(gaps_m) > 100, abs(rig.position) < 40, rig.log[-1].state) == (True, True, "hold")


@pytest.mark.parametrize("link", ["htc", "mavlink", "helmbox"])
def test_at_the_routes_end_it_keeps_station_in_a_tide(link):
    rig = Rig(link, route=((0, 0), (200, 0)), sea=Sea(set_deg=80, drift_kn=1))
    assert (rig.run(90).state, rig.log[-1].arrived) == ("hold", True)
    assert max(abs(position - 200) for position in rig.track(600)) < 75
    assert rig.log[-1].state == "hold"


def test_hold_keeps_clear_comes_back_and_the_route_is_taken_up_again():
    rig = Rig(traffic=(Ship(2, 80, -1200, 90, 8),))
    rig.run(20)
    rig.pilot.hold()
    station = rig.position
    gaps_m = [abs(rig.run(1) and rig.position - complex(80, -1200 + 4.116 * rig.world.now_s)) for _ in range(560)]
    assert (min(gaps_m) > 80, abs(rig.position - station) < 40) == (True, True)
    rig.pilot.engage()
    assert (rig.run(100).state, rig.position.real > 350) == ("route", True)


def test_a_far_off_first_waypoint_is_refused():
    rig = Rig(start=Start(north_m=-20_000))
    assert (rig.run(5).mode, "first waypoint" in rig.log[-1].alarms[0]) == ("shadow", True)


@pytest.mark.parametrize("seed", range(0, 20, 5))
def test_the_suite(seed):
    assert run_episode(faulty(seed)).faults == []


def judged(fault, mode_at=lambda _: "auto", alarm_from_s=math.inf, thrust_at=lambda _: 0.5):
    ticks = [tick / 10 for tick in range(600)]
    alarms = [frozenset({"no_position"} if now_s >= alarm_from_s else ()) for now_s in ticks]
    log = [Glimpse(at, mode_at(at), raised, thrust_at(at), 0, 4 * at) for at, raised in zip(ticks, alarms, strict=True)]
    scenario = replace(NORTH, route=((0, 0), (100, 0)), faults=(fault,))
    return conduct_under_faults(scenario, log, run_episode(replace(scenario, faults=())).score)[1]


def test_the_scorer_faults_each_way_of_failing_unsafe():
    lost, gap = Fault("position_lost", 10), Fault("position_lost", 10, 2)

    def stops(now_s):
        return "failsafe" if now_s > 20 else "auto"

    assert judged(lost, stops, 12, lambda now_s: now_s <= 20) == []
    assert judged(lost, stops, 14, lambda now_s: now_s <= 20) == ["the position alarm took 4.1 s"]
    assert judged(lost, alarm_from_s=12) == ["went on steering after position_lost"]
    assert judged(lost, stops, 12) == ["was left under power"]
    assert judged(lost, stops, 12, lambda now_s: now_s <= 20 or now_s == 21) == ["started a propeller by surprise"]
    assert "took the helm back by itself" in judged(lost, lambda now_s: "auto" if now_s > 30 else stops(now_s), 12)
    assert judged(gap, stops, thrust_at=lambda now_s: now_s <= 20) == [
        "stopped for a fault that it should have sailed through"
    ]
