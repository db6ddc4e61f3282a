import math

import pytest
from geographiclib.geodesic import Geodesic
from hypothesis import given
from hypothesis import strategies as st

from helpers import HOME, KN, ais, ais_message, away, hdt, pilot_in, rmc, sentence, targets
from searoom.picture import table
from searoom.picture.globe import displace, offset
from searoom.picture.tracks import MAX_UNCERTAINTY_M, uncertainty_m


@given(st.floats(-89.9, 89.9), st.floats(-180, 180), st.floats(0, 360), st.floats(1, 50_000))
def test_the_frame_agrees_with_geodesics_anywhere(lat, lon, bearing_deg, range_m):
    there = Geodesic.WGS84.Direct(lat, lon, bearing_deg, range_m)
    here = math.radians(lat), math.radians(lon)
    north_m, east_m, twist_rad = offset(*here, math.radians(there["lat2"]), math.radians(there["lon2"]))
    bearing_rad = math.radians(bearing_deg)
    assert (north_m, east_m) == pytest.approx(
        (range_m * math.cos(bearing_rad), range_m * math.sin(bearing_rad)), abs=0.1
    )
    assert math.remainder(there["azi2"] + math.degrees(twist_rad) - bearing_deg, 360) == pytest.approx(0, abs=0.01)
    assert offset(*here, *displace(*here, north_m, east_m))[:2] == pytest.approx((north_m, east_m), abs=0.1)


def test_the_far_side_of_the_earth_is_far():
    assert math.hypot(*offset(0.0, 0.0, 0.001, math.pi)[:2]) > 19e6


def test_an_opening_target_has_a_negative_tcpa_and_no_role(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc() + ais(4, away(0, 1852), 12, 180) + ais(5, away(180, 185.2), 12, 180), 0)
    closing, opening = targets(pilot, 0).values()
    assert (closing["id"], closing["tcpa_s"], closing["encounter"]) == (
        "000000004",
        pytest.approx(200, abs=0.5),
        "head_on",
    )
    assert (opening["tcpa_s"], opening["role"]) == (pytest.approx(-20, abs=0.2), None)


def test_own_ship_is_never_a_target(tmp_path):
    pilot = pilot_in(tmp_path)
    echo = ais(999000077, HOME, 6, 0)
    pilot.feed(rmc() + ais(999000001, HOME, 6, 0) + echo + ais(999000077, HOME, 6, 0, kind="VDO") + echo, 0)
    assert targets(pilot, 0) == {}


def test_the_transponder_stands_in_for_a_silent_receiver_only(tmp_path):
    pilot = pilot_in(tmp_path)
    own_report = ais(999000001, (55.0, 11.0), 6, 0, kind="VDO")
    pilot.feed(rmc() + own_report, 0)
    assert pilot.step(0).own["lat"] == 54.0
    pilot.feed(ais(999000001, (55.0003, 11.0), 6, 0, kind="VDO"), 10)
    assert pilot.step(10).own["lat"] == 55.0003


def test_magnetic_heading_needs_a_variation_or_a_fix_and_yields_to_true(tmp_path):
    pilot = pilot_in(tmp_path)
    magnetic = sentence("HCHDM,355.0,M")
    pilot.feed(magnetic, 0)
    assert pilot.step(0).own["heading_deg"] is None
    pilot.feed(sentence("GPRMC,120000,A,5400.0,N,01000.0,E,6.0,0.0,150626,10.0,E") + magnetic, 1)
    assert pilot.step(1).own["heading_deg"] == 5.0
    pilot.feed(hdt(7.0) + magnetic, 2)
    assert pilot.step(2).own["heading_deg"] == 7.0


def test_velocity_is_worked_out_from_a_receiver_that_gives_only_positions(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(30):
        fields = rmc(away(60, 3.0 * second), second=second).decode().split(",")
        pilot.feed(sentence(f"GPGGA,{fields[1]},{','.join(fields[3:7])},1,09,1.0,2,M,47,M,,"), second)
        own = pilot.step(second).own
        assert second > 0 or own["sog_kn"] is None
    assert (own["sog_kn"], own["cog_deg"]) == pytest.approx((3.0 / KN, 60), rel=0.03)


def test_a_target_without_velocity_gets_one_from_its_positions(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc(sog_kn=0) + ais(7, away(0, 1000), 102.3, 360), 0)
    assert targets(pilot, 0)["000000007"]["cpa_m"] is None
    pilot.feed(rmc(sog_kn=0, second=10) + ais(7, away(0, 950), 102.3, 360), 10)
    assert targets(pilot, 10)["000000007"]["tcpa_s"] == pytest.approx(190, rel=0.01)


def test_a_silent_threat_is_announced_coasted_and_at_last_dropped(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc() + ais(6, away(0, 1800), 6, 180) + ais(8, away(90, 900), 0, 0, type=18), 0)
    pilot.step(0)
    pilot.feed(rmc(away(0, 70 * 6 * KN), second=70), 70)
    decision = pilot.step(70)
    assert [(target["lost"], target["role"]) for target in decision.targets] == [(True, "give_way"), (False, None)]
    assert any(alarm.startswith("target_lost: 000000006") for alarm in decision.alarms)
    assert list(targets(pilot, 700)) == ["000000008"]


def test_uncertainty_grows_with_age_but_not_for_a_moored_boat():
    grown = [uncertainty_m(True, 5.0, age_s, 30.0) for age_s in (0.0, 30.0, 120.0, 1e6)]
    assert grown[0] < grown[1] < grown[2] < grown[3] == MAX_UNCERTAINTY_M
    assert uncertainty_m(False, 0.0, 1e6, 180.0) < 10


@pytest.mark.parametrize(("length_m", "role"), [(10, None), (300, "give_way")])
def test_size_counts_even_when_it_came_before_the_position(tmp_path, length_m, role):
    pilot = pilot_in(tmp_path)
    pilot.feed(ais_message(type=5, mmsi=9, shipname="BIG", to_bow=length_m // 2, to_stern=length_m // 2), 0)
    pilot.feed(rmc() + ais(9, away(90, 200, away(0, 1000)), 6, 180), 0)
    target = targets(pilot, 0)["000000009"]
    assert (target["name"], target["role"]) == ("BIG", role)


def test_a_full_table_keeps_the_nearest(tmp_path):
    pilot = pilot_in(tmp_path)
    far = b"".join(ais(1000 + n, away(n, 20_000 + n), 0, 0) for n in range(table.MAX_TRACKS))
    pilot.feed(rmc() + far + ais(1, away(0, 500), 5, 180) + ais(2, away(0, 90_000), 5, 180), 0)
    decision = pilot.step(0)
    ids = {int(target["id"]) for target in decision.targets}
    assert ids == {1, *range(1000, 999 + table.MAX_TRACKS)}
    assert any(alarm.startswith("too_many_targets") for alarm in decision.alarms)


@pytest.mark.parametrize("engaged", [False, True])
def test_one_wild_fix_is_not_believed_and_two_that_agree_are_unless_it_is_steering(tmp_path, engaged):
    pilot = pilot_in(tmp_path)
    if engaged:
        pilot.engage()
    courses = []
    for second, east_m in enumerate([0, 0, 0, 700, 0, 700, 700]):
        pilot.feed(rmc(away(90, east_m, away(0, 3 * second)), second=second) + hdt(), second)
        courses.append(math.remainder(pilot.step(second).order["course_deg"], 360))
    assert max(map(abs, courses[:-1])) < 3
    assert (courses[-1] < -20) != engaged
