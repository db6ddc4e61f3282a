import math

import pytest

from helpers import HOME, boat_file, gpx
from searoom import InputError, Pilot
from searoom.config.boat import load_config
from searoom.picture.gpx import read_route

LAUNCH = '[vessel]\npreset = "launch"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "vessel is missing"),
        ("[vessel]\nlength_m = 7", "vessel: no value for beam_m"),
        ('[vessel]\npreset = "yacht"', "Use one of: launch"),
        (LAUNCH + "lenght_m = 3", "vessel: unknown key lenght_m. Did you mean length_m?"),
        (LAUNCH + "length_m = -3", "vessel.length_m"),
        (LAUNCH + "length_m = nan", "vessel.length_m"),
        (LAUNCH + "length_m = 7,5", "line 3"),
        (LAUNCH + "cruise_speed_kn = 15", "above max_speed_kn"),
        (LAUNCH + "[saftey]", "Did you mean safety?"),
        (LAUNCH + '[helm]\nproposer = "magic"', 'Use one of: "classical", "policy"'),
        (LAUNCH + '[[inputs]]\nport = "a"\nspeed = 1', "inputs[0]: unknown key speed"),
        (LAUNCH + '[autopilot]\nport = "a"\nkind = "apb"', "autopilot.kind: 'apb' is not supported"),
    ],
)
def test_a_bad_boat_file_names_the_file_and_the_field(tmp_path, text, words):
    (path := tmp_path / "boat.toml").write_text(text)
    with pytest.raises(InputError) as raised:
        load_config(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert words in str(raised.value)


def test_given_numbers_override_a_preset_in_a_file_saved_on_windows(tmp_path):
    (path := tmp_path / "boat.toml").write_text(LAUNCH + "length_m = 9 # Sjøfugl", "utf-8-sig", newline="\r\n")
    vessel = load_config(path).vessel
    assert (vessel.length_m, vessel.beam_m) == (9.0, 2.5)


@pytest.mark.parametrize(("name", "words"), [("route.gpx", "not a GPX file"), ("policy.onnx", "not a model")])
def test_a_damaged_file_beside_the_boat_file_is_refused(tmp_path, name, words):
    path = boat_file(tmp_path, '[helm]\nmodels = "."' if name == "policy.onnx" else "")
    (tmp_path / name).write_text("rubbish")
    with pytest.raises(InputError, match=f"{name}: {words}"):
        Pilot.from_config(path)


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
    assert read_route(path) == [(math.radians(54), math.radians(10))]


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


def test_real_routes(shared):
    for path in (shared / "data/routes").glob("*.gpx"):
        assert len(read_route(path)) == path.read_text().count("<rtept ") > 1
