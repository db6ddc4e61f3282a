"""Faults that users of similar software have reported, each with a small input and the right value."""

import pytest

from helpers import HOME, ais, pilot_in, rmc, sentence, targets

OWN = b"$GPRMC,120000.00,A,5400.0000,N,01000.0000,E,6.0,0.0,150626,,,A*5D\r\n"
HEAD_ON = b"!AIVDM,1,1,,A,1>pf7i0P1p0eid0Nr9T72?v1P000,0*64\r\n"


def figures(target):
    return target["range_m"], target["cpa_m"], target["tcpa_s"]


def near(*values):
    return pytest.approx(values, rel=0.005, abs=3)


@pytest.fixture
def pilot(tmp_path):
    return pilot_in(tmp_path)


def test_own_ship_does_not_come_back_as_a_target(pilot):
    pilot.feed(OWN + b"!AIVDO,1,1,,A,B>pf7h@0?0;LK07fH`003wP00000,0*3F\r\n", 0)
    pilot.feed(b"!AIVDM,1,1,,A,B>pf7h@0?0;LK07fHa803wP00000,0*34\r\n", 0)
    decision = pilot.step(0)
    assert (decision.targets, decision.alarms, decision.by) == ([], [], "route")


def test_cpa_is_between_positions_at_one_instant(pilot):
    pilot.feed(rmc((53 + 59.9 / 60, 10)) + b"!AIVDM,1,1,,A,B>pf7hP0N0;NrP7fMPR`kwP00000,0*58\n", 0)
    pilot.feed(rmc(second=60), 60)
    target = targets(pilot, 60)["999000002"]
    assert (*figures(target), target["age_s"]) == near(2071, 0, 300, 60)


def test_cpa_agrees_with_a_plot_by_hand(pilot):
    pilot.feed(OWN + HEAD_ON + b"!AIVDM,1,1,,A,1>pf7i@P1p0eid0NqNV72?v1P000,0*62\r\n", 0)
    closing, opening = targets(pilot, 0).values()
    assert (figures(closing), figures(opening)) == (near(1852, 0, 200), near(185, 0, -20))
    assert pilot.step(0).alarms == ["collision_risk: 999000004"]


def test_each_kind_of_target_is_lost_in_its_own_time(pilot):
    pilot.feed(OWN + b"!AIVDM,1,1,,A,1>pf7iPP1T0eoS0NrAH3Q?v1P000,0*12\r\n", 0)
    pilot.feed(b"!AIVDM,1,1,,A,B>pf7ih0<P;Ju@7fTF2`kwP00000,0*0F!AIVDM,1,1,,A,B>pf7j0000;M9p7fNO003wP00000,0*5A", 0)
    live = {
        now_s: [key[-1] for key, t in targets(pilot, now_s).items() if not t["lost"]] for now_s in range(1, 1090, 2)
    }
    assert [live[now_s] for now_s in (59, 61, 179, 181, 1079, 1081)] == [*map(list, ("678", "78", "78", "8", "8", ""))]


@pytest.mark.parametrize(
    ("fields", "speed_kn", "lost_s"),
    [
        ({"status": 5}, 3.0, 1080),
        ({"status": 1}, 3.1, 60),
        ({}, 0.0, 60),
        ({}, 14.1, 36),
        ({}, 23.1, 30),
        ({"type": 18}, 2.0, 1080),
        ({"type": 18, "cs": True}, 30, 180),
        ({"type": 18, "cs": False}, 14, 180),
        ({"type": 18, "cs": False}, 20, 90),
        ({"type": 18, "cs": False}, 30, 30),
    ],
)
def test_loss_by_class_and_speed(pilot, fields, speed_kn, lost_s):
    pilot.feed(OWN + ais(9, HOME, speed_kn, 90, **fields), 0)
    assert [targets(pilot, lost_s + offset_s)["000000009"]["lost"] for offset_s in (-1, 1)] == [False, True]


def test_odd_ais_lines_neither_stop_the_reader_nor_move_a_ship(pilot):
    pilot.feed(b"!AIVDM,0,1,,A,1>pf7i0P1p0eid0Nr9T72?v1P000,0*65\n!AIVDM,1,1,,A,,0*26\n", 0)
    pilot.feed(b"!AIVDM,1,1,,A,1>pf7i0P1p0eid0Nr,0*14\n!AIVDM,1,1,,A,1>pf7i0P1p0eid01r9T72?v1P000,0*64\n" + HEAD_ON, 0)
    (target,) = pilot.step(0).targets
    assert (target["id"], target["lat"], target["lon"]) == ("999000004", pytest.approx(54.01667, abs=1e-5), 10.0)
    assert (pilot.inputs[""].bad, pilot.inputs[""].sentences) == (4, 1)


def test_not_available_is_unknown_and_zero_is_zero(pilot):
    heard = pilot.inputs[""].feed(
        b"!AIVDM,1,1,,A,1>pf7jhP?w<tSF0l4Q@>4?v1P000,0*24\n!AIVDM,1,1,,A,1>pf7k0P?w0eid0Nqqt>4?v1P000,0*0B\n"
        b"!AIVDM,1,1,,A,1>pf7k@P0j0eid0NrAH5N001P000,0*5E\n!AIVDM,1,1,,A,1>pf7kPP0j0eid0Nr`l5N>@1P000,0*35\n",
        0,
    )
    known = [(report.fix is not None, report.velocity is not None, report.heading_rad) for _, report in heard]
    assert known == [(False, False, None), (True, False, None), (True, True, 0.0), (True, True, None)]


def test_half_a_line_is_dropped_with_its_port(pilot):
    moved = rmc((54.001, 10.0), second=5)
    pilot.feed(OWN + moved[:30], 0, "usb")
    pilot.note_port("usb", is_open=False)
    assert "input_lost: usb" in pilot.step(1).alarms
    pilot.note_port("usb", is_open=True)
    pilot.feed(moved[30:] + b"$GPRMC,120005.00,A,5400.0084,N,01000.0000,E,6.0,0.0,150626,,,A*54\r\n", 5, "usb")
    assert (pilot.inputs["usb"].sentences, pilot.step(5).alarms) == (2, [])


@pytest.mark.parametrize("time_and_date", [("120001", "150626"), ("110001", "150626"), ("120001", "010180")])
def test_a_step_in_the_time_of_day_loses_nothing(pilot, time_and_date):
    pilot.feed(OWN + HEAD_ON, 0)
    pilot.feed(sentence("GPRMC,{}.00,A,5400.0017,N,01000.0000,E,6.0,0.0,{},,,A".format(*time_and_date)), 1)
    (target,) = pilot.step(1).targets
    assert (target["age_s"], round(target["tcpa_s"]), target["lost"]) == (1, 199, False)


def test_a_date_is_put_right_for_the_week_rollover(pilot):
    pilot.feed(b"$GPRMC,235959.00,A,5400.0000,N,01000.0000,E,6.0,0.0,301006,,,A*5D\n", 0)
    assert pilot.step(0).to_dict()["utc"] == "2026-06-15T23:59:59Z"
    pilot.feed(b"$GPRMC,000000.00,A,5400.0017,N,01000.0000,E,6.0,0.0,311006,,,A*5B\n", 1)
    assert pilot.step(1).to_dict()["utc"] == "2026-06-16T00:00:00Z"


def test_without_a_fix_the_last_one_stays_and_ages(pilot):
    pilot.feed(OWN, 0)
    pilot.feed(b"$GPRMC,,V,,,,,,,,,,N*53\n", 3)
    decision = pilot.step(3)
    assert (decision.own["lat"], decision.own["lon"]) == (54.0, 10.0)
    assert decision.alarms == ["no_position: own position is not current"]


def test_a_radar_s_relative_motion_is_made_true(pilot):
    pilot.feed(OWN + b"$HEHDT,0.0,T*2F\n$RATTM,07,1.00,0.0,T,6.0,180.0,R,0.00,10.0,N,,T,,120000.00,A*3A\n", 0)
    target = targets(pilot, 0)["radar-7"]
    assert (target["sog_kn"], figures(target)) == (0, near(1852, 0, 600))
