"""Closed loop, through bytes alone."""

import numpy as np
import pytest
from msgspec.structs import replace

from searoom.config.boat import Loop, Safety, Vessel
from searoom.presets import PRESETS
from searoom.units import KNOT_MPS
from searoom_hil.campaign import run_episode
from searoom_hil.episode import sail
from searoom_hil.helms.roster import pilot_for
from searoom_hil.scenario import HullError, Place, Scenario, Sea, Sensors, Ship, Start
from searoom_hil.suites.coast import coast
from searoom_hil.suites.crowds import crowd
from searoom_hil.suites.harbour import harbour
from searoom_hil.suites.single import single
from searoom_hil.world import World

LAUNCH = Vessel(preset="launch", mmsi=999000001)
NORTH = Scenario(vessel=LAUNCH, route=((0, 0), (2500, 0)), start=Start(speed_kn=8), time_limit_s=1500)


def sailed(scenario, helm="policy", every=10):
    world = World(scenario)
    decisions = [d.to_dict() for tick, d in enumerate(sail(world, pilot_for(scenario, helm))) if tick % every == 0]
    return world.truth(), decisions


@pytest.mark.parametrize("helm", ["policy", "classical"])
@pytest.mark.parametrize("seed", [*range(7), 300165, 300256])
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
    world = World(replace(scenario, route=((9e5, 0),), time_limit_s=120))  # the bench does not call time
    pilot = pilot_for(scenario)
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
    assert np.count_nonzero(np.abs(np.diff(np.unwrap(orders, period=360))) > 5) <= 2


def test_it_does_not_turn_to_port_for_its_route_until_a_crossing_ship_is_past():
    """By then the ship, which is a little slower, looks like one that is being overtaken."""
    ship = Ship(mmsi=2, north_m=1500, east_m=850, course_deg=242, speed_kn=6.7)
    truth, _ = sailed(replace(NORTH, traffic=(ship,)))
    closest = np.abs(truth.ships[:, 0] - truth.own).argmin()
    assert np.degrees(truth.heading_rad[:closest]).min() > -6
    assert np.degrees(truth.heading_rad[closest:]).min() < -20


def test_a_ship_that_reports_seldom_is_given_more_room():
    def gap_m(ais_class):
        ship = Ship(2, 3000, 0, 180, 14, length_m=12, ais_class=ais_class)
        scenario = replace(NORTH, traffic=(ship,), safety=Safety(passing_distance_m=150))
        return run_episode(replace(scenario, sensors=Sensors(first_static_within_s=0))).score.passings[0].gap_m

    assert gap_m("B") > gap_m("A") + 40 > 190


def test_it_stands_aside_and_waits_when_both_the_route_and_every_lane_are_blocked():
    """A ship comes down the route, and a long stream of others crosses ahead."""
    stream = tuple(Ship(10 + n, 700, -600 + 250 * n, 270, 8) for n in range(12))
    result = run_episode(replace(NORTH, traffic=(Ship(2, 1500, 0, 180, 8), *stream), time_limit_s=2500))
    assert (result.score.faults, result.shield_share) == ([], 0)


@pytest.mark.parametrize("seed", [1207, 1302, 1929])
def test_orders_do_not_chase_each_other_in_a_crowd(seed):
    scenario = crowd(seed)
    pilot = pilot_for(scenario)
    given_s = sorted({float(pilot.watch.bridge.standing.since_s) for _ in sail(World(scenario), pilot)})
    assert np.count_nonzero(np.diff(given_s) < 5) <= 3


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
    assert 9 < score.passings[0].gap_m < 100


@pytest.mark.parametrize(("ais_class", "status"), [("A", "fishing"), ("B", "sailing")])
def test_rule_18_gives_way_to_a_privileged_vessel_from_port(ais_class, status):
    ship = Ship(mmsi=2, north_m=1000, east_m=-700, course_deg=90, speed_kn=5.6, ais_class=ais_class, status=status)
    truth, decisions = sailed(replace(NORTH, traffic=(ship,)))
    first = next(d for d in decisions if d["order"]["by"] != "route")
    assert (first["t_s"] < 5, first["order"]["rule"], first["order"]["target"]) == (True, "18", "000000002")
    assert np.abs(truth.ships[:, 0] - truth.own).min() > 100


@pytest.mark.parametrize(
    ("ship", "side"),
    [(Ship(2, 1000, -1000, 90, 8), 1), (Ship(2, -700, 400, -13, 14), -1), (Ship(2, -700, -400, 13, 14), 1)],
    ids=["port bow", "starboard quarter", "port quarter"],
)
def test_rule_19_has_no_stand_on_and_never_turns_the_forbidden_way(ship, side):
    truth, decisions = sailed(replace(NORTH, traffic=(ship,), visibility="restricted"))
    first = next(d for d in decisions if d["order"]["by"] != "route")
    assert (first["t_s"] < 5, first["order"]["rule"]) == (True, "19")
    closest = np.abs(truth.ships[:, 0] - truth.own).argmin()
    assert (side * np.degrees(truth.heading_rad[:closest])).min() > -10
    assert abs(truth.ships[closest, 0] - truth.own[closest]) > 100


def test_fog_in_the_middle_of_an_alteration_slows_the_boat_and_keeps_the_encounter():
    scenario = replace(NORTH, traffic=(Ship(2, 400, 0, 0, 3),), time_limit_s=90)
    pilot, seen = pilot_for(scenario), {}
    pilot.limits.restricted_mps = 5 * KNOT_MPS
    for decision in sail(World(scenario), pilot):
        if round(decision.t_s, 1) in (10, 13):
            seen[round(decision.t_s)] = decision.to_dict()
            pilot.set_visibility("restricted")
    assert [(d["order"]["rule"], d["order"]["speed_kn"]) for d in seen.values()] == [("13", 8), ("19", 5)]
    assert {d["targets"][0]["encounter"] for d in seen.values()} == {"overtaking"}


def test_a_ship_moored_on_the_last_waypoint_is_stopped_beside():
    scenario = replace(NORTH, route=((0, 0), (600, 0)), traffic=(Ship(2, 600, 0, 0, 0, length_m=30),), time_limit_s=300)
    truth, decisions = sailed(replace(scenario, sensors=Sensors(first_static_within_s=0)))
    assert truth.arrived or decisions[-1]["arrived"]
    assert 6 < np.abs(truth.own - 600).min() < 70


def test_a_tide_that_cannot_be_stemmed_raises_an_alarm_and_one_that_can_does_not():
    for drift_kn, alarmed in ((16, True), (7, False)):
        _, decisions = sailed(replace(NORTH, sea=Sea(set_deg=90, drift_kn=drift_kn), time_limit_s=200))
        assert any("off_track" in str(decision["alarms"]) for decision in decisions) == alarmed


def test_the_escort_is_never_the_cause_of_an_order():
    scenario = harbour(4)
    _, decisions = sailed(scenario)
    assert {decision["order"]["by"] for decision in decisions} == {"route"}
    assert f"{scenario.safety.escorts[0]:09d}" not in str([decision["alarms"] for decision in decisions])


def test_a_fence_keeps_it_in_where_open_water_would_not():
    head_on = replace(NORTH, traffic=(Ship(2, 2000, 0, 180, 8),))
    assert sailed(head_on)[0].own.imag.max() > 120
    truth, _ = sailed(replace(head_on, fence=((-200, -400), (-200, 120), (2700, 120), (2700, -400))))
    assert truth.arrived
    assert 60 < truth.own.imag.max() < 116


@pytest.mark.parametrize("seed", [18, 48, 763])
def test_with_little_room_off_a_lee_shore_it_still_passes_port_to_port(seed):
    assert run_episode(coast(seed, ["lee shore"]), "policy").score.faults == []


def test_it_plans_its_own_way_to_a_first_waypoint_behind_an_island():
    island = ((400, -600), (400, 300), (500, 300), (500, -600))
    score = run_episode(replace(NORTH, route=((1000, 0),), land=(island,))).score
    assert (score.faults, score.shore_gap_m > 20) == ([], True)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_follows_a_route_round_a_corner(preset):
    vessel = Vessel(preset=preset)
    leg_m = max(150, 40 * vessel.length_m)
    scenario = Scenario(
        vessel,
        ((0, 0), (leg_m, 0), (leg_m, leg_m)),
        start=Start(speed_kn=vessel.cruise_speed_kn),
        time_limit_s=6 * leg_m / vessel.cruise_speed_kn,
        loop=Loop(rate_hz=10 if vessel.length_m < 50 else 1),
        sensors=Sensors(position_noise_m=0.5),
    )
    truth, _ = sailed(scenario, every=10_000)
    assert truth.arrived
    assert np.abs(truth.own[truth.own.imag > 0.75 * leg_m].real - leg_m).max() < 2 + vessel.length_m / 4
