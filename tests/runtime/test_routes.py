import json
import math

import numpy as np
import pytest

from helpers import HOME, away, boat_file, gpx, hdt, rmc
from searoom import InputError, Pilot
from searoom.config.boat import load_config
from searoom.picture.routes.files import read_route
from searoom.picture.voyage import load_voyage
from searoom.units import KNOT_MPS
from searoom.wire.reports import Fix
from searoom_hil.episode import sail
from searoom_hil.scenario import Place, Scenario, Start
from searoom_hil.world import World

NORTH, CORNER = away(0, 400), away(90, 400, away(0, 400))


def points(path):
    return [pytest.approx(tuple(map(math.degrees, leg.to))) for leg in read_route(path).legs]


def boat_for(folder, name, text, mission="open_water = true", encoding="utf-8"):
    path = boat_file(folder, mission=mission)
    path.write_text(path.read_text().replace("route.gpx", name))
    (folder / name).write_bytes(text.encode(encoding))
    return path


def item(command, position=(0, 0), first=0, second=0, frame=3):
    return command, frame, [first, second, 0, 0, *position, 0]


def wpl(*items, home=HOME):
    rows = enumerate([item(16, home, frame=0), *items])
    return "QGC WPL 110\n" + "".join("\t".join(map(str, (n, 0, f, c, *p, 1))) + "\n" for n, (c, f, p) in rows)


def plan(*items, **fence):
    simple = [{"type": "SimpleItem", "command": c, "frame": f, "params": p} for c, f, p in items]
    mission = {"items": simple, "plannedHomePosition": [*HOME, 0], "cruiseSpeed": 15}
    return json.dumps({"fileType": "Plan", "mission": mission, "geoFence": fence})


def rtz(*waypoints, default="", schedule=""):
    body = "".join(
        f'<waypoint id="{9 - n}" name="Sjø"><position lat="{lat}" lon="{lon}"/><leg {leg}/></waypoint>'
        for n, ((lat, lon), leg) in enumerate(waypoints)
    )
    return (
        f'<route xmlns="http://www.cirm.org/RTZ/1/1"><waypoints><defaultWaypoint><leg {default}/></defaultWaypoint>'
        f"{body}</waypoints><schedules><schedule>{schedule}</schedule></schedules></route>"
    )


def square(centre, half_m):
    return [away(bearing, half_m * math.sqrt(2), centre) for bearing in (45, 135, 225, 315)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (gpx(HOME), "utf-8-sig"),
        (gpx(HOME), "utf-16"),
        ('\n<?xml version="1.0"?><gpx><wpt lat="1" lon="1"/><rte><rtept lon="10" lat="54"/></rte></gpx>', "ascii"),
        ('<gpx><trk><trkseg><trkpt lat="54" lon="10"/></trkseg></trk></gpx>', "ascii"),
        ('<gpx><wpt lat="54" lon="10"><name>Sjø</name></wpt></gpx>', "utf-8"),
    ],
)
def test_routes_as_programs_save_them(tmp_path, text, encoding):
    (path := tmp_path / "route.gpx").write_text(text, encoding)
    assert points(path) == [HOME]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<gpx/>", "no waypoints"),
        (gpx(HOME, ("54,1", 10)), "waypoint 2 has lat='54,1'"),
        (gpx((54, 190)), "waypoint 1 has lon='190'"),
        ("<gpx>" + '<rte><rtept lat="1" lon="1"/></rte>' * 2 + "</gpx>", "holds 2 routes"),
    ],
)
def test_a_bad_route_says_why(tmp_path, text, words):
    (path := tmp_path / "route.gpx").write_text(text)
    with pytest.raises(InputError, match=words):
        read_route(path)


SLOW_THEN_FAST = (
    item(178, first=1, second=2.0),
    item(16, NORTH),
    item(206),
    item(178, first=1, second=5),
    item(16, CORNER),
)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n").replace("\t", "  ")])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.plan", plan(*SLOW_THEN_FAST)),
        ("A.WAYPOINTS", wpl(*SLOW_THEN_FAST)),
        (
            "a.rtz",
            rtz(
                (NORTH, f'speedMax="{2 / KNOT_MPS}"'),
                (CORNER, ""),
                default='speedMax="12"',
                schedule=f'<manual><scheduleElement waypointId="8" speed="{5 / KNOT_MPS}"/></manual>'
                '<calculated><scheduleElement waypointId="8" speed="3"/></calculated>',
            ),
        ),
    ],
    ids=["plan", "waypoints", "rtz"],
)
def test_every_format_gives_the_same_legs_and_speeds(tmp_path, name, text, saved):
    marks = load_voyage(load_config(boat_for(tmp_path, name, saved(text)))).marks
    assert np.degrees([mark.fix for mark in marks]) == pytest.approx(np.array([NORTH, CORNER]))
    assert [mark.speed_mps for mark in marks] == pytest.approx([2, 5])


def test_a_limit_is_no_order_to_speed_up_and_no_speed_is_above_the_top(tmp_path):
    text = rtz(
        (NORTH, 'speedMax="12"'), (CORNER, ""), schedule='<manual><sheduleElement waypointId="8" speed="30"/></manual>'
    )
    marks = load_voyage(load_config(boat_for(tmp_path, "a.rtz", text))).marks
    assert [mark.speed_mps / KNOT_MPS for mark in marks] == pytest.approx([8, 14])


def test_each_leg_is_sailed_at_its_own_speed_round_a_zone_to_keep_out_of(tmp_path):
    zone = {"inclusion": False, "circle": {"center": away(0, 200), "radius": 30}}
    slow = (item(178, first=1, second=0.8), *SLOW_THEN_FAST[1:])
    pilot = Pilot.from_config(boat_for(tmp_path, "a.plan", plan(*slow, circles=[zone])))
    world = World(Scenario(pilot.config.vessel, ((400, 400),), place=Place(*HOME), start=Start(), time_limit_s=900))
    for _ in sail(world, pilot):
        pass
    truth = world.truth()
    speeds_mps = np.abs(truth.own_velocity)
    assert truth.arrived
    assert np.abs(truth.own - 200).min() > 50
    assert speeds_mps[(truth.own.real > 50) & (truth.own.real < 350)] == pytest.approx(0.8, abs=0.15)
    assert speeds_mps[(truth.own.imag > 200) & (truth.own.imag < 350)] == pytest.approx(5, abs=0.2)


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([item(22), item(16, NORTH), item(20), item(16, CORNER)], [NORTH, HOME]),
        ([item(195, CORNER), item(17, NORTH), item(16, CORNER)], [NORTH]),
    ],
    ids=["returning home ends it", "a point of interest is no waypoint, and loitering ends it"],
)
def test_mission_commands(tmp_path, items, expected):
    for name, text in (("a.plan", plan(*items)), ("a.waypoints", wpl(*items))):
        (path := tmp_path / name).write_text(text)
        assert points(path) == expected


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.kml", "<kml/>", "one of: .gpx, .rtz, .plan"),
        ("a.rtz", gpx(HOME), "no waypoints"),
        ("a.rtz", rtz((HOME, 'speedMax="4,5"')), "waypoint 1 has the speed '4,5'"),
        ("a.plan", "[]", "not a QGroundControl plan"),
        ("a.plan", plan(item(16, NORTH), item(177)), "item 2 is a jump"),
        ("a.plan", plan(item(16, (5, 5), frame=1)), "item 1 is in frame 1"),
        (
            "a.plan",
            '{"mission": {"items": [{"type": "ComplexItem", "complexItemType": "StructureScan"}]}}',
            "Structure",
        ),
        ("a.waypoints", "", "QGC WPL 110"),
        ("a.waypoints", wpl(item(16, ("54,1", 10))), "line 3 has lat='54,1'"),
        ("a.waypoints", wpl(item(16, NORTH))[:-12], "line 3 is not a mission item"),
        ("a.waypoints", wpl(item(20), home=(0, 0)), "no home position"),
        ("a.waypoints", wpl(item(16, NORTH), *[item(5001, at, 4) for at in square(HOME, 9)[:3]]), "lacks some"),
        ("a.gpx", gpx(*[HOME] * 20_001), "limit of 20,000 waypoints"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_sailed_is_refused_by_name(tmp_path, name, text, words):
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        Pilot.from_config(boat_for(tmp_path, name, text))


@pytest.mark.parametrize("centre", [HOME, (-17.0, 179.999)])
def test_the_boat_must_be_inside_every_fence_and_outside_every_zone(tmp_path, centre):
    corners = [item(5001, corner, 4) for corner in square(centre, 500)]
    (tmp_path / "fence.waypoints").write_text(wpl(*corners, item(5004, away(0, 300, centre), 50)))
    circle = {"inclusion": True, "circle": {"center": away(90, 300, centre), "radius": 600}}
    boat = boat_for(tmp_path, "a.plan", plan(item(16, centre), circles=[circle]), 'fence = "fence.waypoints"')
    chart = load_voyage(load_config(boat)).chart
    places = [(90, 450), (90, 550), (270, 350), (0, 300), (0, 240)]
    objections = [chart.objection(Fix(*map(math.radians, away(*place, centre)))) for place in places]
    assert objections == [None, "outside the fence", "outside the fence", "on land", None]


@pytest.mark.parametrize(("inclusion", "mode"), [(True, "auto"), (False, "shadow")])
def test_a_zone_to_keep_out_of_is_no_chart(tmp_path, inclusion, mode):
    fence = {"inclusion": inclusion, "polygon": square(HOME if inclusion else away(90, 2000), 900)}
    pilot = Pilot.from_config(boat_for(tmp_path, "a.plan", plan(item(16, NORTH), polygons=[fence]), mission=""))
    pilot.engage()
    pilot.feed(rmc() + hdt(), 0.0)
    assert pilot.step(0.0).mode == mode


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("avnav-testroute1.gpx", None, (54.33241927, 13.51880590)),
        ("Beaufort-St._Marys.gpx", None, None),
        ("JPNGO_STLAW_BASE_RTZ.rtz", 6, (34.25855, 137.17881667)),
        ("RTZ1.0MandatoryElementsAndAttributes.rtz", 6, (34.25855, 137.17881667)),
        ("qgroundcontrol_sample.plan", 5, (47.3977507, 8.5456075)),
        ("qgroundcontrol_sample_with_survey.plan", 8, (47.39770596, 8.54633969)),
    ],
)
def test_real_routes(shared, tmp_path, name, count, first):
    path = shared / "data/routes" / name
    found = points(path)
    assert len(found) == (count or path.read_text().count("<rtept "))
    assert first is None or found[0] == first
    assert Pilot.from_config(boat_for(tmp_path, name, path.read_text())).navigator.route.plan


@pytest.mark.parametrize("points", [[0, 1, 1], [0, 0, 1], [1], [1, 1]])
@pytest.mark.parametrize("name", ["r.GPX", "r.rtz", "r.plan", "r.waypoints"])
def test_a_single_or_a_repeated_waypoint_is_sailed_like_any_other(tmp_path, name, points):
    places = [away(0, 1000 * point) for point in points]
    items = [item(16, place) for place in places]
    texts = {
        "r.GPX": gpx(*places),
        "r.rtz": rtz(*((place, "") for place in places)),
        "r.plan": plan(*items),
        "r.waypoints": wpl(*items) + "\n\n",
    }
    pilot = Pilot.from_config(boat_for(tmp_path, name, texts[name]))
    pilot.engage()
    for second in range(260):
        pilot.feed(rmc(away(0, 4 * second), 7.8, second=second) + hdt(), second)
        decision = pilot.step(second)
        assert 0 < 1000 - 4 * second <= 25 or decision.arrived == (second >= 250)
        assert decision.arrived or (round(decision.order["course_deg"]) % 360, decision.order["speed_kn"]) == (0, 8)
