"""Closed loop, through bytes alone."""

import numpy as np
import pytest
from msgspec.structs import replace

from searoom.config.boat import Loop, Safety, Vessel
from searoom_hil.campaign import run_episode
from searoom_hil.episode import sail
from searoom_hil.helms import HELMS
from searoom_hil.scenario import HullError, Place, Scenario, Sea, Sensors, Ship, Start
from searoom_hil.suites.single import single
from searoom_hil.world import World

LAUNCH = Vessel(preset="launch", mmsi=999000001)
NORTH = Scenario(vessel=LAUNCH, route=((0, 0), (2500, 0)), start=Start(speed_kn=8), time_limit_s=1500)


def sailed(scenario, helm="policy", every=10):
    world = World(scenario)
    decisions = [d.to_dict() for tick, d in enumerate(sail(world, HELMS[helm](scenario, None))) if tick % every == 0]
    return world.truth(), decisions


@pytest.mark.parametrize("helm", ["policy", "classical"])
@pytest.mark.parametrize("seed", range(7))
def test_single_encounters(seed, helm):
    result = run_episode(single(seed), helm)
    assert result.score.faults == []
    assert result.score.rudder_deg_s < 2
    assert result.shield_share == 0


@pytest.mark.parametrize("seed", range(7))
def test_the_shield_alone_stops_a_helm_that_rams(seed):
    result = run_episode(single(seed), "rammer")
    assert result.shield_share > 0
    assert result.score.passings[0].kept > 0.4


@pytest.mark.parametrize(("rate_hz", "heading_hz"), [(1, 1), (10, 1), (50, 10)])
def test_other_loop_and_compass_rates(rate_hz, heading_hz):
    scenario = replace(single(0), loop=Loop(rate_hz=rate_hz), sensors=Sensors(heading_hz=heading_hz))
    score = run_episode(scenario).score
    assert (score.faults, score.rudder_deg_s < 2) == ([], True)


@pytest.mark.parametrize("place", [Place(lat=0, lon=179.999), Place(lat=-89.5, lon=20)])
def test_a_route_is_followed_through_its_corners_in_a_cross_current(place):
    corners = ((0, 0), (600, 0), (600, 500), (600, 500), (0, 700), (0, 0))
    scenario = replace(NORTH, route=corners, place=place, start=Start(heading_deg=170), sea=Sea(set_deg=70, drift_kn=1))
    truth, decisions = sailed(scenario)
    assert truth.arrived
    assert {decision["order"]["by"] for decision in decisions} == {"route"}
    nearest = [np.abs(truth.own - complex(*corner)) for corner in corners[1:-1]]
    assert max(distance.min() for distance in nearest) < 25
    assert [distance.argmin() for distance in nearest] == sorted(distance.argmin() for distance in nearest)
    on_second_leg = truth.own[(truth.own.imag > 200) & (truth.own.imag < 420) & (truth.own.real > 500)]
    assert np.abs(on_second_leg.real - 600).max() < 5


def test_it_finds_the_set_and_drift_with_the_hull_misconfigured():
    square = ((0, 0), (400, 0), (400, 400), (0, 400), (0, 50))
    scenario = replace(NORTH, route=square, sea=Sea(set_deg=130, drift_kn=1), hull_error=HullError(speed=0.8))
    own = sailed(scenario)[1][-10]["own"]
    assert own["set_deg"] == pytest.approx(130, abs=12)
    assert own["drift_kn"] == pytest.approx(1, abs=0.2)


def test_thrust_ends_with_the_route():
    scenario = replace(NORTH, route=((200, 0),))
    world, pilot = World(scenario), HELMS["policy"](scenario, None)
    world.scenario = replace(scenario, route=((9e5, 0),), time_limit_s=120)  # the bench does not call time
    *_, last = sail(world, pilot)
    assert (last.arrived, last.mode, last.command) == (True, "auto", (0, 0))
    assert abs(world.truth().own[-1] - 200) < 25


def test_a_role_is_kept_through_the_turn_and_one_alteration_is_enough():
    ship = Ship(mmsi=2, north_m=1000, east_m=1000, course_deg=270, speed_kn=8)
    _, decisions = sailed(replace(NORTH, traffic=(ship,)))
    roles = [(d["targets"][0]["encounter"], d["targets"][0]["role"]) for d in decisions]
    assert [role for role, last in zip(roles, [None, *roles], strict=False) if role != last] == [
        ("crossing", "give_way"),
        (None, None),
    ]
    orders = [d["order"]["course_deg"] for d in decisions if d["order"]["by"] != "route"]
    assert np.count_nonzero(np.diff(orders)) <= 2


def test_a_ship_that_will_pass_well_clear_changes_nothing():
    ship = Ship(mmsi=2, north_m=2000, east_m=220, course_deg=180, speed_kn=8)
    _, decisions = sailed(replace(NORTH, traffic=(ship,)))
    assert {(d["order"]["by"], *d["alarms"]) for d in decisions} == {("route",)}


@pytest.mark.parametrize(("stand_on", "acts_between_s"), [(True, (120, 230)), (False, (0, 5))])
def test_a_ship_from_port_that_does_not_give_way(stand_on, acts_between_s):
    ship = Ship(mmsi=2, north_m=1000, east_m=-1000, course_deg=90, speed_kn=8)
    truth, decisions = sailed(replace(NORTH, traffic=(ship,), safety=Safety(stand_on=stand_on)))
    acted_s = next(d["t_s"] for d in decisions if d["order"]["by"] != "route")
    assert acts_between_s[0] <= acted_s <= acts_between_s[1]
    assert np.abs(truth.ships[:, 0] - truth.own).min() > 100


def test_a_moored_boat_on_the_route_is_passed_at_its_own_distance():
    ship = Ship(mmsi=2, north_m=1200, east_m=0, course_deg=0, speed_kn=0)
    score = run_episode(replace(NORTH, traffic=(ship,))).score
    assert score.faults == []
    assert 10 < score.passings[0].gap_m < 100
