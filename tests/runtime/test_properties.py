"""What must hold for any input."""

import json
from itertools import pairwise

import pytest
from geographiclib.geodesic import Geodesic
from hypothesis import example, given, settings
from hypothesis import strategies as st

from helpers import HOME, KN, ais, ais_message, away, boat_file, hdt, rmc, sentence
from searoom import Pilot
from searoom.config.boat import Helm, load_config
from searoom.inference.models import Models
from searoom.wire import instruments, radar


@pytest.fixture(scope="module")
def new_pilot(tmp_path_factory):
    config, models = load_config(boat_file(tmp_path_factory.mktemp("boat"))), Models(Helm())
    return lambda: Pilot(config, models.answer)


places = st.one_of(
    st.builds(away, st.floats(0, 360), st.sampled_from([0, 1, 30, 300, 3000, 2e7])),
    st.sampled_from([(0, 0), (90, 0), (-90, 180), (0, -180)]),
)
speeds, courses = st.sampled_from([0, 0.3, 8, 102.2, 102.3]), st.sampled_from([0, 90, 180, 359.9, 360])
fields = st.sampled_from(
    ["", "A", "N", "E", "T", "R", "L", "0", "1", "-1", "nan", "1e999", "5400.0", "120000", "150626"]
)
kinds = st.sampled_from([kind.decode() for kind in (*instruments.DECODERS, *radar.DECODERS)])
armoured = st.text([chr(code) for code in (*range(48, 88), *range(96, 120))], min_size=27, max_size=71)
echoes = st.tuples(
    st.integers(0, 2), st.sampled_from([0, 0.01, 1, 500]), courses, speeds, courses, st.sampled_from("TR")
)
sentences = st.one_of(
    st.builds(rmc, places, speeds, courses, st.integers(0, 99), st.sampled_from(["GP", "GN"])),
    st.builds(hdt, courses),
    st.builds(lambda course: sentence(f"HCHDM,{course},M"), courses),
    st.builds(
        ais, st.integers(0, 3), places, speeds, courses, second=st.integers(0, 63), type=st.sampled_from([1, 18])
    ),
    st.builds(ais, st.integers(0, 3), places, speeds, courses, kind=st.just("VDO")),
    st.builds(ais_message, type=st.just(5), mmsi=st.integers(0, 3), to_bow=st.sampled_from([0, 9, 511])),
    echoes.map(lambda echo: sentence("RATTM,{0},{1},{2},{5},{3},{4},{5},,,N,,T".format(*echo))),
    st.builds(lambda kind, rest: sentence(",".join([f"GP{kind}", *rest])), kinds, st.lists(fields, max_size=15)),
    st.builds(lambda kind, rest: sentence(f"AIVDM,1,1,,A,{kind}{rest},0", "!"), st.sampled_from("135BCEH"), armoured),
    st.binary(max_size=20),
    st.just(rmc(HOME) + hdt()),
)
scripts = st.lists(st.tuples(sentences, st.sampled_from([0, 0.1, 1, -1, 4, 900, 1e12])), min_size=8, max_size=40)


def decisions(pilot, script, cut=lambda data: [data]):
    now_s = 0.0
    for data, wait_s in [(rmc() + hdt(), 0), *script]:
        now_s += wait_s
        pilot.engage()
        for piece in cut(data):
            pilot.feed(piece, now_s)
        yield pilot.step(now_s)


@settings(max_examples=200)
@given(scripts)
def test_no_input_raises_or_gives_a_command_out_of_range(new_pilot, script):
    for decision in decisions(new_pilot(), script):
        json.dumps(decision.to_dict(), allow_nan=False)
        assert abs(decision.command.rudder_deg) <= 30
        assert 0 <= decision.command.thrust <= 1


@given(scripts, st.sets(st.integers(0, 200)))
@example([(rmc(second=n) + hdt() + ais(2, away(0, 900 - 4 * n), 8, 180), 1) for n in range(8)], set(range(200)))
def test_cutting_the_stream_anywhere_changes_no_decision(new_pilot, script, cuts):
    def cut(data):
        return [data[start:end] for start, end in pairwise([0, *sorted(cuts), None])]

    whole, in_pieces = decisions(new_pilot(), script), decisions(new_pilot(), script, cut)
    assert [decision.to_dict() for decision in whole] == [decision.to_dict() for decision in in_pieces]


def plotted(pilot, origin, turn_deg, own_kn, bearing_deg, range_m, its_kn, its_deg):
    """Own ship heads north before the scene is turned. The target was last heard 20 s ago."""
    line = Geodesic.WGS84.Direct(*origin, bearing_deg + turn_deg, range_m)
    course_deg = round(line["azi2"] - bearing_deg + its_deg, 1) % 360
    pilot.feed(ais(2, (line["lat2"], line["lon2"]), its_kn, course_deg), 0)
    pilot.feed(rmc(origin, own_kn, turn_deg), 20)
    (target,) = pilot.step(20).targets
    return target


@given(
    st.tuples(st.floats(-89.99, 89.99), st.floats(-180, 180)) | st.sampled_from([(0, 0), (0, 180), (-89.99, -180)]),
    st.integers(0, 359),
    st.tuples(
        *(st.integers(0, most) for most in (30, 359)), st.integers(300, 9000), st.integers(0, 40), st.integers(0, 359)
    ),
)
def test_moving_and_turning_a_scene_on_the_globe_changes_no_cpa(new_pilot, origin, turn_deg, scene):
    here, there = plotted(new_pilot(), HOME, 0, *scene), plotted(new_pilot(), origin, turn_deg, *scene)
    # AIS gives a course to 0.1 degree, which tells over the distance that the target has to run.
    rounding_m = 1 + 0.002 * scene[3] * KN * (abs(here["tcpa_s"]) + 20)
    assert there["range_m"] == pytest.approx(here["range_m"], abs=1.5)
    assert there["cpa_m"] == pytest.approx(here["cpa_m"], abs=rounding_m)
