import math

import pytest

from searoom.bridge import bridge_from
from searoom.config.boat import Config, Vessel
from searoom.motion.control import Order
from searoom.motion.hull import state_of
from searoom.motion.path import Path, approach, begin, end_of, run_on
from searoom.motion.rollout import roll_out
from searoom.motion.sketch import sketch_order
from searoom.rules.contact import Contact, set_margins
from searoom.shield.escapes import has_way_out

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
    roll_out(rolled, hull, own, state_of(own), order, until_s)
    sketch_order(sketched, hull, own, order, until_s)
    turning_circle_m = hull.cruise_mps * (1 / hull.full_yaw_radps + hull.response_s)
    assert math.dist(end_of(rolled), end_of(sketched)) < 0.6 * turning_circle_m


@pytest.mark.parametrize(
    ("north_m", "course_deg", "safe"),
    [(1000, 0, True), (130, 0, False), (-40, 0, True), (40, 0, False)],
    ids=["far enough to turn later", "too late", "leading out of the margin", "leading further in"],
)
def test_an_order_is_safe_while_it_leaves_a_way_out(north_m, course_deg, safe):
    bridge, contacts = cruising(), Contact.rows(1)
    ship = contacts[0]
    ship.north_m, ship.north_mps, ship.moving, ship.radius_m = north_m, -4.0 if north_m > 50 else 3.0, True, 5.0
    set_margins(ship, bridge.hull, bridge.limits)
    order = Order(math.radians(course_deg), bridge.hull.cruise_mps)
    assert has_way_out(order, bridge.own, bridge.hull, bridge.limits, contacts, Path.new()) == safe
