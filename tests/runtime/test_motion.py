import math

import numba
import pytest
import shapely

from helpers import HOME, away
from searoom.bridge import bridge_from, situation
from searoom.config.boat import Config, Vessel
from searoom.helm.pilotage import survey_waters
from searoom.motion.control import Order
from searoom.motion.hull import state_of
from searoom.motion.path import Path, approach, begin, end_of, run_on
from searoom.motion.rollout import roll_out
from searoom.motion.sketch import sketch_manoeuvre
from searoom.picture.chart import chart_from
from searoom.picture.shore import Berth, Node
from searoom.rules.contact import Contact, set_margins
from searoom.shield.escapes import has_way_out
from searoom.wire.reports import Fix

SHIP = {"length_m": 106, "max_rudder_deg": 10, "rudder_rate_deg_s": 4, "nomoto_k_per_s": 0.05, "nomoto_t_s": 50}


def cruising(**vessel):
    bridge = bridge_from(Config(vessel=Vessel(**{"preset": "launch", **vessel})))
    bridge.own.water_speed_mps, bridge.own.speed_gain = bridge.hull.cruise_mps, 1.0
    return bridge


def test_a_fast_craft_cannot_slip_between_points():
    path = Path.new()
    begin(path, 0.0, 0.0)
    run_on(path, 1.0, 0.0, 100.0)
    closest = approach(path, Contact.new(north_m=53.0, east_m=2000.0, east_mps=-40.0), math.inf)
    assert (closest.distance_m, closest.time_s, closest.draws_left) == (
        pytest.approx(3, abs=0.01),
        pytest.approx(50, abs=0.01),
        True,
    )


@pytest.mark.parametrize("vessel", [{}, {"preset": "otter"}, {"preset": "rib"}, SHIP])
@pytest.mark.parametrize("turn_deg", [10, 35, -90, 170])
def test_the_sketch_of_a_turn_ends_near_its_rollout(vessel, turn_deg):
    bridge = cruising(**vessel)
    hull, own, until_s = bridge.hull, bridge.own, bridge.limits.reach_s
    own.current_east_mps = 0.3
    order, rolled, sketched = Order(math.radians(turn_deg), hull.cruise_mps), Path.new(), Path.new()
    begin(rolled, 0.0, 0.0)
    roll_out(rolled, hull, own, state_of(own), order, until_s, 1.0)
    run_on(sketched, *sketch_manoeuvre(sketched, hull, own, order), until_s)
    turning_circle_m = hull.cruise_mps * (1 / hull.full_yaw_radps + hull.response_s)
    assert math.dist(end_of(rolled), end_of(sketched)) < 0.6 * turning_circle_m


@numba.njit
def is_safe(bridge, near, tree, berths, course_rad):
    now = situation(bridge, near, tree, berths)
    survey_waters(now)
    return has_way_out(Order(course_rad, bridge.own.water_speed_mps), False, now, bridge.scratch)


@pytest.mark.parametrize(
    ("north_m", "north_mps", "safe"),
    [(1000, -4, True), (130, -4, False), (-40, 3, True), (40, 3, False)],
    ids=["far enough to turn later", "too late", "leading out of the margin", "leading further in"],
)
def test_an_order_is_safe_while_it_leaves_a_way_out(north_m, north_mps, safe):
    bridge, contacts = cruising(), Contact.rows(1)
    ship, bridge.near_count = contacts[0], 1
    ship.north_m, ship.north_mps, ship.moving, ship.radius_m = north_m, north_mps, True, 5.0
    set_margins(ship, bridge.hull, bridge.limits, False)
    assert is_safe(bridge, contacts, Node.rows(0), Berth.rows(0), 0.0) == safe


@pytest.mark.parametrize(("ahead_m", "safe"), [(300, True), (40, False)])
def test_a_pier_one_metre_thick_is_seen(ahead_m, safe):
    corners = [
        away(90, east_m, away(0, ahead_m + thick_m)) for east_m, thick_m in ((-900, 0), (900, 0), (900, 1), (-900, 1))
    ]
    chart = chart_from([shapely.Polygon([corner[::-1] for corner in corners])], [], [Fix(*map(math.radians, HOME))])
    assert is_safe(cruising(), Contact.rows(0), chart.tree, Berth.rows(0), 0.0) == safe


@pytest.mark.parametrize(("width_m", "safe"), [(300, True), (50, False)])
@pytest.mark.parametrize("speed_share", [1.0, 0.5])
def test_a_blind_alley_is_entered_only_if_the_boat_can_turn_in_it(width_m, safe, speed_share):
    """It could stop in time in either. But it cannot back, and a turn takes as much room at half speed."""
    half_m = width_m / 2
    walls = (
        (-300, -half_m),
        (90, -half_m),
        (90, half_m),
        (-300, half_m),
        (-300, 900),
        (900, 900),
        (900, -900),
        (-300, -900),
    )
    corners = [away(90, east_m, away(0, north_m))[::-1] for north_m, east_m in walls]
    chart = chart_from([shapely.Polygon(corners)], [], [Fix(*map(math.radians, HOME))])
    bridge = cruising(surge_t_s=2.0)
    bridge.own.water_speed_mps *= speed_share
    bridge.margins.land_m = 10.0
    assert is_safe(bridge, Contact.rows(0), chart.tree, Berth.rows(0), 0.0) == safe
