"""Real logs, beside gpsd's reading of the same bytes."""

import json
import math
from itertools import groupby

import pytest

from helpers import KN
from searoom import Pilot
from searoom.config.boat import Config, Vessel
from searoom.logs import lines_of
from searoom.replay import replay
from searoom.wire.reader import Reader
from searoom.wire.reports import BUOY, AisPosition, AisStatic, Fix

RECEIVERS = [
    "beidou-bd",
    "bundg_zeus_9",
    "furuno_gl_ga",
    "garmin48",
    "gp-320fw-2019-04-06-overflow",
    "humminbird-M37",
    "nmea-rtk",
    "saab-r4",
    "tnt-revolution",
    "ublox-zed-f9t-ubx_nmea_l5",
]


def any_boat():
    return Pilot(Config(vessel=Vessel(preset="launch")))


def gpsd(path, kind):
    reports = (json.loads(line) for line in path.read_text("latin-1").splitlines() if line.startswith("{"))
    return [report for report in reports if report["class"] == kind]


def reports_in(path):
    data = b"".join(line for line in lines_of(path) if not line.startswith(b"#"))
    return [report for _, report in Reader().feed(data, 0.0)]


def degrees(angle_rad):
    return None if angle_rad is None else math.degrees(angle_rad)


def metres(one, other):
    return 111_300 * math.hypot(one[0] - other[0], (one[1] - other[1]) * math.cos(math.radians(one[0])))


def test_no_receiver_is_left_out(shared):
    assert sorted(path.stem for path in shared.glob("data/receivers/*.log")) == RECEIVERS


@pytest.mark.parametrize("name", RECEIVERS)
def test_positions_agree_with_gpsd(shared, name):
    log = shared / f"data/receivers/{name}.log"
    theirs = [(fix["lat"], fix["lon"]) for fix in gpsd(log.with_suffix(".log.chk"), "TPV") if "lat" in fix]
    ours = [tuple(map(math.degrees, report)) for report in reports_in(log) if isinstance(report, Fix)]
    assert bool(theirs) == (name != "tnt-revolution")  # a compass
    # gpsd reads that u-blox's binary frames, which are rounded otherwise.
    within_m = 0.02 if name.startswith("ublox") else 0.001
    assert all(min(metres(fix, other) for other in ours) < within_m for fix, _ in groupby(theirs))
    shown = [decision.own for decision in replay(lines_of(log), any_boat())]
    assert (shown[-1]["lat"] is None) if not theirs else metres((shown[-1]["lat"], shown[-1]["lon"]), theirs[-1]) < 5


def test_ais_fields_agree_with_gpsd(shared):
    ours = reports_in(shared / "data/ais/gpsd-sample.aivdm")
    theirs = gpsd(shared / "data/ais/gpsd-sample.aivdm.js.chk", "AIS")
    placed = [report for report in theirs if report["type"] in (1, 2, 3, 18, 19, 21) and not report.get("virtual_aid")]
    positions = [report for report in ours if isinstance(report, AisPosition)]
    assert len(placed) == len(positions) > 10
    for their, our in zip(placed, positions, strict=True):
        assert (our.mmsi, *map(degrees, our.fix)) == pytest.approx(
            (their["mmsi"], their["lat"], their["lon"]), abs=2e-6
        )
        if our.station != BUOY:
            speed_mps, course_rad = our.velocity
            assert (speed_mps / KN, degrees(course_rad), degrees(our.heading_rad), our.second) == pytest.approx(
                [their["speed"]]
                + [
                    their[key] if their[key] < unknown else None
                    for key, unknown in (("course", 360), ("heading", 360), ("second", 60))
                ]
            )
    statics = [report for report in ours if isinstance(report, AisStatic)]
    named = [report for report in theirs if report["type"] in (5, 19, 21, 24) and not report.get("virtual_aid")]
    for their in named:
        sides = tuple(their[f"to_{side}"] for side in ("bow", "stern", "port", "starboard"))
        mine = [report for report in statics if report.mmsi == their["mmsi"]]
        assert (their.get("shipname") or their["name"]).strip() in {report.name for report in mine}
        assert (sides if sum(sides[:2]) else None) in {report.dimensions for report in mine}
    assert len(named) == 8


@pytest.mark.parametrize(
    ("name", "vessels", "seconds"),
    [
        ("onboard/avnav-20160815.nmea", 102, 2022),
        ("onboard/avnav-nmea-20130630.log", 84, 18_933),
        ("onboard/signalk-gofree-merrimac.log", 162, 141),
        ("onboard/signalk-n2kd-183-merrimac.log", 0, 0),
        ("onboard/signalk-nais400-merrimac.log", 133, 15),
        ("onboard/signalk-plaka.log", 0, 14_850),
        ("ais/dma-stream_example.txt", 1389, 28),
        ("ais/gpsd-sample.aivdm", 9, 0),
        ("ais/libais-tagblock.nmea", 1, 2512),
    ],
)
def test_every_other_log_is_read_with_no_vessel_doubled_and_no_false_dispute(shared, name, vessels, seconds):
    pilot, seen = any_boat(), set()
    for decision in replay(lines_of(shared / "data" / name), pilot):
        ids = [target["id"] for target in decision.targets]
        assert len(ids) == len(set(ids))
        assert "sources_disagree" not in str(decision.alarms)
        seen.update(ids)
    assert (len(seen), decision.t_s) == (vessels, pytest.approx(seconds, rel=0.002, abs=1))
    assert pilot.inputs[""].sentences
