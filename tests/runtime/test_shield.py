"""The shield by itself, in still scenes. `tests/hil` sails it."""

import json
import math

import pytest

from searoom.bridge import decide
from searoom.motion.control import Order
from searoom.motion.path import begin, extend
from searoom.rules.contact import AMPLE_ROOM
from searoom.rules.menu import FIRST_ALTERATION, KEEP, LANE, ROUTE, STOP
from searoom.rules.situation import BY_CLASSICAL, BY_POLICY, BY_ROUTE, BY_SHIELD, order_of
from searoom.shield import escapes, veto
from shield_scenes import PINNED, Scene, drawn, in_a_bend, verdict, wall, with_rock

VERDICTS = json.loads(PINNED.read_text())
CRUISE_MPS, TOP_MPS = 8 * 1852 / 3600, 14 * 1852 / 3600
AHEAD = Order(0.0, CRUISE_MPS)


def degrees(standing):
    return math.degrees(math.remainder(standing.course_rad, math.tau))


def has_way_out(scene, order=AHEAD, on_route=True):
    return escapes.has_way_out(order, on_route, scene.now, scene.path)


def escapes_of(scene):
    orders = [escapes.escape_at(index, scene.now, 1.0) for index in range(escapes.ESCAPES)]
    return [(round(math.degrees(course_rad - 1.0)), round(speed_mps, 2)) for course_rad, speed_mps in orders]


def test_the_escapes_go_to_starboard_first_and_stop_last():
    fast = [(turn, 7.2) for turn in (45, 90, -45, -90, 135, -135, 0, 179)]
    slow = [(turn, 4.12) for turn in (20, -20, 45, 90, -45, -90, 135, -135)]
    assert escapes_of(Scene()) == [*fast, *slow, (0, 0)]


@pytest.mark.parametrize(("route_mps", "escape_mps"), [(0, 2.06), (0.5, 0.5)])
def test_a_boat_that_lies_stopped_escapes_at_half_its_cruise_speed(route_mps, escape_mps):
    scene = Scene()
    scene.now.legs.speed_mps = route_mps
    assert escapes_of(scene)[-2] == (-135, escape_mps)


def test_a_link_that_cannot_change_speed_is_given_no_escape_that_needs_it():
    assert [speed_mps for _, speed_mps in escapes_of(Scene(link="apb"))] == pytest.approx([CRUISE_MPS] * 17, abs=0.02)


def test_the_least_room_names_its_ship_and_the_search_may_give_up_early():
    scene = Scene([(90, 5000, 90, 8), (10, 600, 180, 8), (0, 600, 180, 8)])
    begin(scene.path, 0.0, 0.0)
    extend(scene.path, 200.0, 800.0, 0.0)
    contacts = scene.now.contacts
    room, serial = escapes.least_room(scene.path, contacts, -math.inf, math.inf)
    assert (room < 0, serial) == (True, 3)
    assert escapes.least_room(scene.path, contacts, AMPLE_ROOM, math.inf)[1] == 2
    assert escapes.least_room(scene.path, contacts, -math.inf, 10.0) == (AMPLE_ROOM, 0)


def test_with_no_threat_the_route_stands_and_is_nobodys_order():
    standing = Scene().approve(ROUTE)
    assert (standing.by, standing.on_route, standing.safe, standing.lawful) == (BY_ROUTE, True, True, True)
    assert (order_of(standing), standing.fresh) == (pytest.approx(AHEAD), False)


def test_a_collision_course_is_safe_for_as_long_as_it_leaves_a_way_out():
    assert has_way_out(Scene([(0, 400, 180, 8)]))
    assert not has_way_out(Scene([(0, 180, 180, 8)]))


def test_a_proposal_with_no_way_out_is_replaced_and_the_ship_is_named():
    standing = Scene([(0, 230, 180, 8)]).approve(ROUTE)
    assert (standing.by, standing.cause, standing.on_route, standing.since_s) == (BY_SHIELD, 1, False, 7)
    assert 30 < degrees(standing) < 150


def test_with_nothing_safe_there_is_still_an_order_and_it_says_so():
    standing = Scene([(bearing, 90, (bearing + 180) % 360, 15) for bearing in (0, 120, 240)]).approve(STOP)
    assert (standing.by, standing.safe) == (BY_SHIELD, False)
    assert 0 <= standing.speed_mps <= TOP_MPS


def test_the_shields_order_is_kept_until_another_could_be_held():
    for range_m, by in ((400, BY_SHIELD), (-400, BY_ROUTE)):
        scene = Scene([(0, range_m, 180, 8)]).stand(Order(math.pi / 2, CRUISE_MPS), by=BY_SHIELD, cause=1)
        assert scene.approve(ROUTE).by == by


def test_the_boat_is_turned_off_a_wall_and_the_shore_is_the_cause():
    scene = Scene(land=[wall(90, 45)], heading_deg=90)
    standing = scene.stand(Order(math.pi / 2, CRUISE_MPS), by=BY_CLASSICAL).approve(KEEP)
    assert (standing.by, standing.cause) == (BY_SHIELD, 0)
    assert standing.speed_mps == 0 or abs(degrees(standing) - 90) > 60


def test_a_lane_starts_where_the_boat_is_and_keeping_it_changes_nothing():
    scene = Scene(heading_deg=340)
    scene.now.legs.cross_track_m = 30
    standing = scene.approve(LANE)
    assert (standing.by, standing.in_lane, standing.lane_m, standing.swing) == (BY_POLICY, True, 30, -1)
    scene.now.legs.cross_track_m, standing.since_s = 20, 1
    assert (scene.approve(KEEP).in_lane, standing.lane_m, standing.since_s) == (True, 30, 1)
    assert not scene.approve(FIRST_ALTERATION).in_lane


def test_the_shields_own_order_is_a_fixed_course():
    scene = Scene()
    veto.make_it_so(LANE, AHEAD, BY_SHIELD, scene.now, 0.0)
    assert not scene.standing.in_lane


def homing(course_deg, *, end=(100, 100), more=(), link="htc", arrived=False):
    scene = Scene(route=((0, 0), end, *more), link=link)
    own, legs = scene.now.own, scene.now.legs
    own.north_m, own.east_m, legs.arrived = 40, 40, arrived
    return escapes._is_homing(scene.now, math.radians(course_deg))


def test_only_a_boat_that_steers_for_the_end_close_ahead_and_can_stop_may_enter_a_dead_end():
    assert [homing(course_deg) for course_deg in (12, 16, 74, 78)] == [False, True, True, False]
    assert [homing(45, end=(900, 900)), homing(45, more=[(200, 100)]), homing(45, link="apb")] == [False] * 3
    assert homing(225, arrived=True)


@pytest.mark.parametrize("north_m", [-8, 108])
def test_the_route_is_checked_from_its_first_stretch_to_its_last(north_m):
    scenes = with_rock(north_m, 8), with_rock(north_m, 60)
    assert [escapes.route_keeps_off(one.now, 100.0, 1.0, one.path)[0] for one in scenes] == [False, True]


@pytest.mark.parametrize(
    ("rock_m", "by", "cause", "speed_mps", "is_barred"),
    [
        (110, BY_SHIELD, 0, CRUISE_MPS, True),
        (250, BY_SHIELD, 0, CRUISE_MPS, False),
        (110, BY_SHIELD, 1, CRUISE_MPS, False),
        (110, BY_CLASSICAL, 0, CRUISE_MPS, False),
        (15, BY_SHIELD, 0, 0.0, False),
    ],
)
def test_the_route_does_not_undo_a_turn_off_the_shore(rock_m, by, cause, speed_mps, is_barred):
    scene = with_rock(rock_m, 0)
    scene.standing.by, scene.standing.cause, scene.now.legs.speed_mps = by, cause, speed_mps
    assert veto._undoes_a_turn_off_the_shore(scene.now, scene.path) == is_barred


def test_but_another_order_may():
    scene = with_rock(110, 0)
    scene.standing.by = BY_SHIELD
    objections = [veto._objection(AHEAD, on_route, scene.now, scene.path) for on_route in (True, False)]
    assert objections == [0, veto.NO_OBJECTION]


def shortfall(scene, *points):
    """Of a path, at a point a second. The last point is left over from an older path."""
    scene.path.count = 0
    for time_s, point in enumerate(points):
        extend(scene.path, time_s, *point)
    scene.path.count -= 1
    return escapes.shore_shortfall(scene.path, AHEAD, scene.now, False)


def test_from_against_the_shore_a_path_that_leads_out_lacks_nothing():
    scene = with_rock(-2, 0)
    scene.now.waters.room_here = -0.2
    assert shortfall(scene, (0, 0), (20, 0), (900, 0), (900, 0)) == 0


def test_what_is_left_of_an_older_path_does_not_count():
    walls = [wall(0, 45, 100), wall(90, 30), wall(270, 30)]
    lacks = [
        shortfall(Scene(land=walls, route=((0, 0), (9, 0))), (0, 0), (1, 0), (2, 0), (old_m, 0)) for old_m in (3, 99)
    ]
    assert lacks[0] == lacks[1] > 0


def test_making_way_however_slowly_is_worth_more_than_stopping():
    scene = Scene()
    merits = [veto._merit(Order(0.0, mps), 1.0, False, CRUISE_MPS, scene.now, scene.path) for mps in (0.0, 0.5)]
    assert merits[1] - merits[0] == pytest.approx(0.1)


def test_in_a_bend_that_no_fixed_course_clears_the_route_is_followed_with_all_the_rudder():
    scene = in_a_bend(34, 44)
    assert not has_way_out(scene)
    standing = scene.approve(ROUTE)
    assert (standing.by, standing.on_route, standing.safe) == (BY_ROUTE, True, True)


def test_the_shields_own_turn_has_none_of_the_excuses_of_a_return_to_the_route():
    scene, to_port = Scene([(315, 1000, 90, 8)]), Order(-2.2, CRUISE_MPS)
    assert scene.now.contacts[0].holding
    begin(scene.path, 0.0, 0.0)
    assert [veto._keeps_rules(order, scene.now, scene.path) for order in (AHEAD, to_port)] == [True, False]


@pytest.mark.parametrize("seed", VERDICTS)
def test_verdicts_in_tight_corners_are_as_pinned(seed):
    """A guard against change, not a proof of right. These seeds between them catch the mutants that the rest miss."""
    assert verdict(int(seed)) == pytest.approx(VERDICTS[seed], abs=2e-3)


@pytest.mark.parametrize("seed", VERDICTS)
def test_the_compiled_shield_agrees(seed):
    scene, option = drawn(int(seed))
    decide(*scene.watch.scene, option, BY_POLICY, 7.0)
    assert scene.standing.item()[:-1] == pytest.approx(VERDICTS[seed][5:-1], abs=2e-3)
