import json
import math
from itertools import pairwise

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from helpers import HOME, away, boat_file, gpx, hdt, rmc
from searoom import InputError, Pilot
from searoom.helm import navigator
from searoom.picture.globe import offset


def at(north_m, east_m, origin=HOME):
    return away(math.degrees(math.atan2(east_m, north_m)), math.hypot(north_m, east_m), origin)


def box(south, west, north, east, origin=HOME):
    corners = ((south, west), (south, east), (north, east), (north, west), (south, west))
    return [at(*corner, origin)[::-1] for corner in corners]


def polygon(*rings):
    return {"type": "Polygon", "coordinates": rings}


def pilot_with(folder, route=None, encoding="utf-8", **areas):
    path = boat_file(folder, mission="\n".join(f'{key} = "{key}.geojson"' for key in areas))
    if route:
        (folder / "route.gpx").write_text(gpx(*route))
    for key, area in areas.items():
        (folder / f"{key}.geojson").write_text(area if isinstance(area, str) else json.dumps(area), encoding)
    return Pilot.from_config(path)


def planned(pilot, origin=HOME):
    return [offset(*map(math.radians, origin), *mark.fix)[:2] for mark in pilot.navigator.route.plan]


ISLAND = box(2000, -500, 2008, 300)


@pytest.mark.parametrize(
    "chart",
    [
        polygon(ISLAND),
        polygon(ISLAND[::-1]),
        polygon([(*point, 0.0) for point in ISLAND[:-1]]),
        {"type": "LineString", "coordinates": ISLAND},
        {"type": "MultiPolygon", "coordinates": [[ISLAND], [ISLAND], [box(9e5, 0, 9.1e5, 900)]]},
        {
            "type": "FeatureCollection",
            "features": [
                {"type": "Feature", "geometry": geometry, "properties": {"name": "Skär"}}
                for geometry in (None, {"type": "Point", "coordinates": [10, 54]}, polygon(ISLAND))
            ],
        },
    ],
    ids=["plain", "wound the other way", "unclosed, with heights", "closed line", "overlapping", "features"],
)
def test_a_leg_is_planned_round_a_pier_however_it_was_saved(tmp_path, chart):
    way = shapely.LineString(planned(pilot_with(tmp_path, encoding="utf-8-sig", chart=chart)))
    assert 30 < way.distance(shapely.box(2000, -500, 2008, 300)) < 60
    assert way.length < 1.03 * 5000


def test_land_across_the_date_line(tmp_path):
    origin = (-17.0, 180.0)
    pilot = pilot_with(tmp_path, (origin, at(5000, 0, origin)), chart=polygon(box(2000, -500, 2008, 300, origin)))
    assert shapely.LineString(planned(pilot, origin)).distance(shapely.box(2000, -500, 2008, 300)) > 30


islands = st.tuples(st.integers(300, 4200), st.integers(-900, 600), st.integers(8, 500), st.integers(8, 900))


@given(st.lists(islands, min_size=1, max_size=12))
def test_no_plan_touches_land(tmp_path_factory, sizes):
    bounds = [(south, west, south + high, west + wide) for south, west, high, wide in sizes]
    chart = {"type": "MultiPolygon", "coordinates": [[box(*sides)] for sides in bounds]}
    points = planned(pilot_with(tmp_path_factory.mktemp("boat"), chart=chart))
    assert math.dist(points[-1], (5000, 0)) < 1
    assert min(shapely.LineString(points).distance(shapely.box(*sides)) for sides in bounds) > 7
    assert all(math.dist(*leg) > 0 for leg in pairwise(points))


@pytest.mark.parametrize(
    ("areas", "words"),
    [
        ({"chart": polygon(box(4900, -99, 5100, 99))}, "route.gpx: waypoint 2 is on land"),
        ({"fence": polygon(box(-99, -99, 900, 99))}, "route.gpx: waypoint 2 is outside the fence"),
        ({"chart": polygon(box(4000, -999, 6000, 999), box(4500, -500, 5500, 500))}, "no way by water"),
        ({"chart": polygon([point[::-1] for point in ISLAND])}, "longitude, then latitude"),
        ({"chart": polygon([(5e5, 6e6), (5e5, 7e6), (6e5, 6e6)])}, "WGS 84"),
        ({"chart": {"type": "LineString", "coordinates": ISLAND[:3]}}, "open line"),
        ({"fence": {"type": "FeatureCollection", "features": []}}, "fence.geojson: holds no polygon"),
        ({"chart": "<kml/>"}, "chart.geojson: not GeoJSON"),
        ({"chart": polygon([[10, 54]])}, "chart.geojson: not GeoJSON"),
    ],
)
def test_what_cannot_be_sailed_is_refused_before_the_boat_moves(tmp_path, areas, words):
    with pytest.raises(InputError, match=words):
        pilot_with(tmp_path, **areas)


@pytest.mark.parametrize(("place", "refusal"), [(HOME, None), (at(2004, 0), "on land"), (at(0, 3000), "outside")])
def test_a_chart_lets_it_engage_but_only_afloat(tmp_path, place, refusal):
    pilot = pilot_with(tmp_path, chart=polygon(ISLAND), fence=polygon(box(-900, -2000, 6000, 2000)))
    pilot.engage()
    pilot.feed(rmc(place) + hdt(), 0)
    decision = pilot.step(0)
    assert decision.mode == ("shadow" if refusal else "auto")
    assert refusal is None or refusal in decision.alarms[0]


def test_a_search_under_way_is_spread_over_ticks_with_the_boat_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(navigator, "STEPS_PER_TICK", 3)
    pilot = pilot_with(tmp_path, [at(5000, 0)], chart=polygon(ISLAND))
    pilot.engage()
    thrusts = []
    while not any(thrusts):
        pilot.feed(rmc(sog_kn=0) + hdt(), len(thrusts) / 10)
        thrusts.append(pilot.step(len(thrusts) / 10).command.thrust)
        assert len(thrusts) < 2000
    assert len(thrusts) > 5
    assert pilot.navigator.route.marks_left > 1


@pytest.mark.parametrize(("from_east_m", "stands_out"), [(0, False), (1500, True)])
def test_a_narrow_channel_is_entered_along_its_axis(tmp_path, from_east_m, stands_out):
    banks = {"type": "MultiPolygon", "coordinates": [[box(500, -9000, 1500, -22)], [box(500, 22, 1500, 9000)]]}
    way = shapely.LineString(planned(pilot_with(tmp_path, [at(300, from_east_m), at(1800, 0)], chart=banks)))
    mouth_m = way.project(shapely.Point(500, 0))
    assert abs(way.interpolate(mouth_m - 70).y) < 25
    assert (way.length > math.hypot(200, from_east_m) + 1330) == stands_out
