import gzip
import json
import shutil
import subprocess
from itertools import groupby

import pytest

from helpers import ais, away, hdt, rmc, searoom, sentence
from searoom.logs import LogClock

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


@pytest.mark.parametrize(
    "stamped",
    [
        "2026-06-15T23:59:{second}.25+02:00 {line}",
        "[15/06/2026 9:00:{second}] {line}",
        "17815248{second}.5 {line}",
        "17815248{second}250;N;{line}",
        "\\s:base,c:17815248{second}*00\\{line}",
        "{line},r08TPHI1,17815248{second}",
        "$PGHP,1,2026,6,15,12,0,{second},390,231,45,992190934,1,2B*5B\n{line}",
    ],
)
def test_a_log_with_no_gnss_is_timed_by_its_stamps(stamped):
    line, clock = ais(999000002, away(0, 900), 8, 180).decode().strip(), LogClock()
    log = "\n".join(stamped.format(second=second, line=line) for second in (10, 12, 11, 40))
    assert [clock.read(line) for line in log.encode().splitlines()][-1] == 30


@pytest.mark.parametrize(
    "line_at",
    [
        lambda n: rmc(second=n) + (sentence("GPRMC,000012.00,V,,,,,,,060180,,,N") if n % 20 == 5 else b""),
        lambda n: b"%d %s" % (1781520000 + n + 1800 * (n > 20), rmc(second=n)),
        lambda n: b"%d %s" % (1781520000 + n + 3 * (n == 20), hdt()),
    ],
)
def test_one_clock_s_fault_does_not_move_log_time(line_at):
    clock = LogClock()
    assert [clock.read(line) for n in range(61) for line in line_at(n).splitlines()][-1] == 60


def test_time_runs_on_after_a_stamp_from_the_future():
    clock = LogClock()
    times_s = [clock.read(b"%d %s" % (1781520000 + n + 9000 * (n == 20), hdt())) for n in range(61)]
    assert times_s[60] - times_s[40] == 20


def test_a_gzipped_log_gives_the_same_and_one_cut_short_gives_what_it_holds(tmp_path):
    log = b"".join(rmc(away(0, 3 * second), second=second) for second in range(900))
    (tmp_path / "log").write_bytes(log)
    (tmp_path / "log.GZ").write_bytes(packed := gzip.compress(log))
    (tmp_path / "torn.gz").write_bytes(packed[: len(packed) // 2])
    plain, torn = decisions(tmp_path / "log"), decisions(tmp_path / "torn.gz")
    assert decisions(tmp_path / "log.GZ") == plain
    assert len(torn) > 400
    assert torn == plain[: len(torn)]


@pytest.mark.parametrize(("content", "words"), [(None, "No such file"), (b"", "no NMEA"), (b"\xff$a,b", "no NMEA")])
def test_what_is_not_a_log_is_refused(tmp_path, content, words):
    if content is not None:
        (tmp_path / "log").write_bytes(content)
    result = searoom("replay", tmp_path / "log", "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
