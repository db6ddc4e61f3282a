import csv
import gzip
import json
import math
import subprocess
from importlib.util import find_spec

import numpy as np
import pytest

from helpers import KN, SEAROOM, ais, ais_message, away, hdt, pilot_in, rmc, searoom, targets
from quantised import FLOAT_LAYERS, float_layers
from searoom import InputError
from searoom.inference.contract import RISK
from searoom.inference.store import in_use
from searoom.kernel import compile_entries
from searoom_hil.learning.rewards import TERMS
from searoom_tools.tracks import load_tracks
from searoom_tools.training.risk import classical
from searoom_tools.training.risk.cases import Case, came_close, features_of
from searoom_tools.training.risk.geometry import geometry_of
from searoom_tools.training.risk.recorded import recorded_cases
from searoom_tools.training.risk.scores import brier, reliability

needs_torch = pytest.mark.skipif(not find_spec("litert_torch"), reason='needs torch: pip install ".[train]"')
WEEK = "data/tracks/tracktable-NYHarbor_2020_12_first_week.traj.gz"
HOUR = "data/tracks/tracktable-NYHarbor_2020_06_30_first_hour.csv"


def place(north_m, east_m):
    return away(math.degrees(math.atan2(east_m, north_m)), math.hypot(north_m, east_m))


def recording(path, vessels, minutes=12):
    """Each vessel is a function from seconds to metres north and east."""
    lines = ["MMSI,BaseDateTime,LAT,LON"]
    for minute in range(minutes):
        for mmsi, where in enumerate(vessels, start=1):
            lines.append(
                "{},2020-06-30T00:{:02d}:{:02d},{},{}".format(mmsi, minute, mmsi, *place(*where(60 * minute + mmsi)))
            )
    path.write_text("\n".join(lines))
    return path


def cases_of(path):
    compile_entries()
    fixes = load_tracks(path)
    return recorded_cases(fixes, np.full(len(fixes), 300.0))


def northbound(at_s):
    return 4.0 * at_s, 0.0


def test_a_case_knows_only_the_past_and_its_outcome_is_what_really_happened(tmp_path):
    def straight(at_s):
        return 2400.0 - 4.0 * at_s, 500.0

    def turning(at_s):  # onto own ship's track
        return 2400.0 - 4.0 * at_s, 500.0 - np.clip(at_s - 122.0, 0.0, 120.0) * 500.0 / 120.0

    both = [cases_of(recording(tmp_path / "t.csv", (northbound, target))) for target in (straight, turning)]
    both = [cases[(cases["north_mps"] > 0) & (cases["at_s"] % 3600 == 122)] for cases in both]
    assert np.array_equal(*map(features_of, both))
    assert [float(cases["gap_m"][0]) for cases in both] == pytest.approx([480, -20], abs=1)


def test_no_case_is_made_where_the_future_was_not_recorded(tmp_path):
    cases = cases_of(recording(tmp_path / "t.csv", (northbound, lambda at_s: (900.0, at_s)), minutes=10))
    assert 0 < (cases["at_s"] % 3600).max() <= 9 * 60 + 2 - 300


def test_a_recorded_case_gets_the_risk_that_the_boat_would_give(tmp_path):
    def target(at_s):
        return 2400.0 - 4.0 * at_s, 150.0

    cases = cases_of(recording(tmp_path / "t.csv", (northbound, target)))
    case = cases[(cases["north_mps"] > 0) & (cases["at_s"] % 3600 == 182)]
    pilot = pilot_in(tmp_path, "[safety]\npassing_distance_m = 106.6")  # a launch is smaller than a recorded vessel
    pilot.feed(ais_message(type=24, partno=1, mmsi=2, to_bow=10, to_stern=10, to_port=2, to_starboard=3), 0)
    for at_s in range(184):
        pilot.feed(rmc(place(*northbound(at_s)), round(4.0 / KN, 2), second=at_s) + hdt(), at_s)
        if at_s in (62, 122, 182):
            pilot.feed(ais(2, place(*target(at_s)), 4.0 / KN, 180), at_s)
        seen = targets(pilot, at_s)
    expected = in_use(None, RISK).open("onnx")(features_of(case))[0, 0]
    assert 0.03 < expected < 0.7
    assert seen["000000002"]["cri"] == pytest.approx(expected, abs=0.04)


def test_tracks_are_the_same_in_each_format_and_as_people_save_them(tmp_path):
    clean = "BaseDateTime,LON,LAT,MMSI\n2020-06-30T00:00:00,-74.1,40.6,7\n2020-06-30T00:01:00,-74.2,40.7,7\n"
    files = {
        "clean.csv": clean.encode(),
        "windows.csv": (clean.upper() + ",,,\n\n").replace("\n", "\r\n").encode("utf-8-sig"),
        "new.csv.gz": gzip.compress(
            clean.replace("BaseDateTime,LON,LAT", "base_date_time,longitude,latitude").encode()
        ),
        "twice.csv": (
            clean + "2020-06-30T00:00:00,-74.1,40.6,7\n2020-06-30T00:02:00,181,91,7\n2020-06-30T00:03:00,,,7\n"
        ).encode(),
        "a.traj": b"*T*,x,terrestrial,2,0,*P*,terrestrial,2,1,1,0,"
        b"7,2020-06-30 00:00:00,-74.1,40.6,7,2020-06-30 00:01:00,-74.2,40.7\n",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        found = np.array([fix[:4] for fix in load_tracks(tmp_path / name).tolist()])
        assert found[:, :2].tolist() == [[7, 1593475200], [7, 1593475260]], name
        assert np.degrees(found[:, 2:]).round(6).tolist() == [[40.6, -74.1], [40.7, -74.2]], name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("MMSI,LAT,LON\n", "line 1: no column is called basedatetime"),
        ("MMSI,BaseDateTime,LAT,LON\n7,06/07/2020 00:00,1,2\n", "line 2: .*06/07/2020"),
        ("MMSI,BaseDateTime,LAT,LON\n7,2020-06-30\n", "line 2: too few fields"),
        ("*T*,x,terrestrial,2,0,*P*,terrestrial,2,1,1,0,7,2020-06-30 00:00:00,-74.1,40.6\n", "not a whole track"),
        ("MMSI,BaseDateTime,LAT,LON\n7,2020-06-30 00:00,1,2\n", "line 2: .*lost its seconds"),
        ("", "holds no position"),
    ],
)
def test_a_bad_recording_names_the_line(tmp_path, text, words):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(InputError, match=words):
        load_tracks(tmp_path / "t.csv")


@pytest.mark.parametrize(
    "index", [classical.alarm, classical.nearness, classical.fuzzy, classical.evidence, classical.domain]
)
def test_each_classical_index_ranks_a_collision_over_a_wide_pass_and_a_past_one(index):
    cases = Case.rows(3)
    cases["north_mps"][:], cases["passing_m"][:], cases["horizon_s"][:] = 4.0, 100.0, 300.0
    target = cases["target"]
    target["north_mps"], target["north_m"], target["east_m"] = -4.0, (800, 800, -800), (0, 400, 0)
    colliding, *safe = index(geometry_of(cases), 1.0, 1.0)
    assert 1 >= colliding > max(safe) >= min(safe) >= 0


def test_the_scores_are_as_defined():
    said, outcomes = np.array([0.0, 0.0, 0.75, 0.75]), np.array([0.0, 0.0, 1.0, 0.0])
    assert brier(said, outcomes) == pytest.approx((0.25**2 + 0.75**2) / 4)
    assert reliability(said, outcomes).error == pytest.approx(0.25 / 2)


def test_the_shipped_risk_model_beats_the_alarm_and_is_calibrated_on_real_days_that_it_never_saw(shared):
    cases = cases_of(shared / WEEK)
    cases = cases[cases["at_s"] >= np.datetime64("2020-12-06", "s").astype(float)]
    seen, outcomes = geometry_of(cases), came_close(cases)
    said, near = in_use(None, RISK).open("onnx")(features_of(cases))[:, 0], seen.least_m() < 300
    assert brier(said, outcomes) <= 0.85 * min(brier(classical.alarm(seen, k, 1.0), outcomes) for k in (0.5, 0.7, 1))
    assert reliability(said[near], outcomes[near]).error < 0.05


@needs_torch
def test_a_refused_training_leaves_nothing_behind(tmp_path):
    (tmp_path / "t.csv").write_text("MMSI,LAT,LON\n")
    result = searoom("train", "risk", "--tracks", "t.csv", cwd=tmp_path)
    assert (result.returncode, list((tmp_path / "trained").iterdir())) == (2, [])


@needs_torch
def test_training_makes_bundles_that_install_and_sail(tmp_path, shared):
    command = ("train", "policy", "--steps", "4096")
    with subprocess.Popen([*SEAROOM, *command], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as killed:
        next(line for line in killed.stderr if "min to go" in line)
        killed.kill()
        killed.stderr.read()  # ends when its workers have gone too
    resumed = searoom(*command, cwd=tmp_path)
    assert (resumed.returncode, "Going on from step" in resumed.stderr) == (0, True), resumed.stderr
    rounds = list(csv.DictReader((tmp_path / "trained/policy/training.csv").read_text().splitlines()))
    assert [int(row["steps"]) for row in rounds] == [1024, 2048, 3072, 4096]
    assert (rounds[0]["lesson"], rounds[-1]["lesson"], set(TERMS) < set(rounds[0])) == ("open water", "coasts", True)

    result = searoom("train", "risk", "--tracks", shared / HOUR, "--episodes", 20, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "Dempster-Shafer" in result.stdout
    assert sorted(path.name for path in (tmp_path / "trained").iterdir()) == ["policy", "risk"]
    assert {kind: float_layers(tmp_path / "trained" / kind / "model.onnx") for kind in FLOAT_LAYERS} == FLOAT_LAYERS
    for path in (tmp_path / "trained").glob("*/*"):
        assert not any(local in path.read_bytes() for local in (b".py", bytes(shared), bytes(tmp_path))), path
    assert searoom("train", "policy", cwd=tmp_path).returncode == 2  # what is there is not overwritten
    sailed = json.loads(searoom("bench", "demo", "--models", "trained", "--json", cwd=tmp_path).stdout)
    assert (sailed["arrived"], sailed["collisions"]) == (1, 0)
    searoom("init", cwd=tmp_path)
    assert searoom("model", "install", "trained", cwd=tmp_path).stdout.count("Installed") == 2
