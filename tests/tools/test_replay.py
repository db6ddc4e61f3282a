import json
import shutil
import subprocess
from itertools import groupby

import pytest

from helpers import ais, away, rmc, searoom, sentence

AVNAV = "data/onboard/avnav-20160815.nmea"


def decisions(log):
    result = searoom("replay", log, "--json")
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def avnav(shared):
    return decisions(shared / AVNAV)


def test_it_tracks_every_vessel_that_gpsdecode_places(shared, avnav):
    if not shutil.which("gpsdecode"):
        pytest.skip("needs gpsdecode, from gpsd-clients")
    decoded = subprocess.run("gpsdecode", input=(shared / AVNAV).read_bytes(), capture_output=True, check=True)
    reports = [json.loads(line) for line in decoded.stdout.splitlines()]
    placed = {f"{r['mmsi']:09d}" for r in reports if r.get("type") in (1, 2, 3, 18, 19) and abs(r["lat"]) <= 90}
    assert len(placed) == 102
    assert {target["id"] for decision in avnav for target in decision["targets"]} == placed


def test_it_warns_of_the_close_pass_three_minutes_ahead_without_flicker(avnav):
    ranges = {d["t_s"]: t["range_m"] for d in avnav for t in d["targets"] if t["id"] == "244615899"}
    closest_s = min(ranges, key=ranges.get)
    assert ranges[closest_s] == pytest.approx(45, abs=5)
    runs = groupby(avnav, lambda decision: "collision_risk: 244615899" in decision["alarms"])
    (warning,) = [[decision["t_s"] for decision in run] for warned, run in runs if warned]
    assert warning[0] <= closest_s - 180 < closest_s <= warning[-1] < closest_s + 60


def test_the_summary_tells_the_close_pass(shared):
    lines = searoom("replay", shared / AVNAV).stdout.splitlines()
    assert "Vessels tracked: 102" in lines
    (row,) = [line.split() for line in lines if "244615899" in line]
    assert row[2:7] == ["head-on", "gives", "way", "46", "m"]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n", b"\r"])
def test_one_decision_a_second_and_one_after_the_last_input(tmp_path, line_end):
    log = rmc() + rmc(second=3) + ais(999000002, away(0, 900), 8, 180)
    (path := tmp_path / "log").write_bytes(log.replace(b"\r\n", line_end))
    shown = decisions(path)
    assert [(d["t_s"], len(d["targets"])) for d in shown] == [(0, 0), (1, 0), (2, 0), (3, 1)]
    assert shown[-1]["targets"][0]["cri"] > 0.5


def test_log_time_runs_on_through_midnight_and_a_jump_back(tmp_path):
    stamps = [("235959", "150626"), ("000000", "160626"), ("220000", "150626"), ("220001", "150626")]
    lines = [sentence(f"GPRMC,{time},A,5400.0,N,01000.0,E,0,0,{day},,") for time, day in stamps]
    (path := tmp_path / "log").write_bytes(b"".join(lines))
    assert [(d["t_s"], d["utc"][8:19]) for d in decisions(path)] == [
        (0, "15T23:59:59"),
        (1, "16T00:00:00"),
        (2, "15T22:00:00"),
        (3, "15T22:00:01"),
    ]


@pytest.mark.parametrize(("content", "words"), [(None, "No such file"), (b"", "no NMEA"), (b"\xff$a,b", "no NMEA")])
def test_what_is_not_a_log_is_refused(tmp_path, content, words):
    if content is not None:
        (tmp_path / "log").write_bytes(content)
    result = searoom("replay", tmp_path / "log", "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
