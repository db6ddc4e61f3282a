"""What is particular to ArduPilot. The far end is the simulator's, not ArduPilot itself."""

import math
import socket
import time
from contextlib import closing

import pytest
from pymavlink.dialects.v20 import common as mav

from helpers import away, free_port
from rig import Rig, codes
from searoom.service.opening import open_link, readable
from searoom_hil.autopilots.ardupilot import AUTO, GUIDED, HOLD
from searoom_hil.scenario import Fault, Ship

RTL = 11


def messages(rig, kind=None, since_s=0.0):
    return [one for one in mav.MAVLink(None).parse_buffer(rig.sent(since_s)) or () if kind in (None, one.get_type())]


def modes_asked(rig, since_s=0.0):
    return [one.param2 for one in messages(rig, "COMMAND_LONG", since_s) if one.command == mav.MAV_CMD_DO_SET_MODE]


def test_it_sails_on_the_autopilots_own_position_and_heading():
    rig = Rig("mavlink")
    own = rig.run(10).own
    assert (rig.far_end.mode, own["position_from"], own["heading_from"]) == (
        GUIDED,
        "AP on autopilot",
        "APMAV on autopilot",
    )


def test_a_southerly_order_goes_as_a_velocity_alone():
    rig = Rig("mavlink", route=((0, 0), (-2500, 0)))
    rig.run(120)
    targets = messages(rig, "SET_POSITION_TARGET_LOCAL_NED")
    assert {target.type_mask for target in targets} == {3559}
    assert (targets[-1].vx, rig.far_end.thrust > 0) == (pytest.approx(-4.1, abs=0.3), True)


def test_it_never_arms_the_boat():
    rig = Rig("mavlink")
    rig.far_end.armed = False
    assert "not armed" in rig.run(20).alarms[0]
    assert {one.command for one in messages(rig, "COMMAND_LONG")} == {mav.MAV_CMD_SET_MESSAGE_INTERVAL}
    assert (rig.far_end.armed, rig.far_end.mode) == (False, AUTO)


@pytest.mark.parametrize("ground_station", [255, 1])
def test_it_never_beats_under_the_ground_stations_id(ground_station):
    rig = Rig("mavlink", parameters={"SYSID_MYGCS": ground_station})
    assert rig.run(20).mode == "auto"
    senders = {
        one.get_srcSystem() for kind in ("HEARTBEAT", "SET_POSITION_TARGET_LOCAL_NED") for one in messages(rig, kind)
    }
    assert len(senders) == 1
    assert not senders & {ground_station, 255}


@pytest.mark.parametrize("mode", [RTL, HOLD])
def test_a_mode_that_something_else_set_is_never_taken_back(mode):
    rig = Rig("mavlink", traffic=(Ship(2, 2000, 0, 180, 8),), faults=(Fault("position_lost", 80),))
    rig.run(10)
    rig.far_end.mode = mode
    assert {"avoidance_off", "collision_risk"} <= codes(
        rig.until(lambda now: now.mode == "manual" and now.t_s > 40, 60)
    )
    rig.pilot.stop()
    rig.run(80)
    assert (modes_asked(rig, 10), rig.far_end.mode) == ([], mode)


def test_a_lost_position_ends_in_hold():
    rig = Rig("mavlink", faults=(Fault("position_lost", 10),))
    assert (rig.run(25).mode, rig.far_end.mode, modes_asked(rig)) == ("failsafe", HOLD, [GUIDED, HOLD])


def test_it_plans_within_the_autopilots_speed_and_rate_of_turn():
    rig = Rig("mavlink", parameters={"WP_SPEED": 2.0, "ATC_STR_RAT_MAX": 3.0}, traffic=(Ship(2, 1200, 0, 180, 6),))
    assert min(abs(rig.run(1) and rig.position - (1200 - 3.087 * rig.world.now_s)) for _ in range(320)) > 100
    assert (
        max(decision.order["speed_kn"] for decision in rig.log if decision.mode == "auto") <= 2.0 * 3600 / 1852 + 0.01
    )
    assert math.degrees(rig.pilot.watch.bridge.hull.full_yaw_radps) == pytest.approx(3.0, rel=0.01)


def test_it_plans_round_the_autopilots_own_exclusion_zone():
    rig = Rig("mavlink", parameters={"FENCE_ENABLE": 1, "FENCE_TYPE": 4})
    lat, lon = away(0, 500)
    rig.far_end.fence = [(mav.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION, 80, round(lat * 1e7), round(lon * 1e7))]
    track = rig.track(220)
    assert (min(abs(position - 500) for position in track) > 90, track[-1].real > 650) == (True, True)


@pytest.mark.parametrize(
    ("parameters", "words"),
    [({"FENCE_ENABLE": 1}, "inside the autopilot's fence"), ({"GUID_TIMEOUT": 60}, "GUID_TIMEOUT")],
)
def test_parameters_that_it_cannot_sail_within_are_refused(parameters, words):
    rig = Rig("mavlink", parameters=parameters)
    assert (rig.run(15).mode, words in rig.log[-1].alarms[0], modes_asked(rig)) == ("shadow", True, [])


def test_the_autopilots_own_failsafes_are_told_and_its_low_battery_is_heeded():
    rig = Rig("mavlink", parameters={"FS_GCS_ENABLE": 2, "FS_EKF_ACTION": 0, "BATT_LOW_VOLT": 12.7})
    assert rig.run(20).state == "return"
    assert [note.split()[0] for note in rig.pilot.link.notes()] == ["FS_GCS_ENABLE", "FS_EKF_ACTION"]


def test_over_udp_it_answers_the_autopilot_that_sends_to_it_and_no_other():
    address, rig = ("127.0.0.1", free_port()), Rig("mavlink")
    with (
        closing(open_link("udp://{}:{}".format(*address), 0)) as port,
        socket.socket(type=socket.SOCK_DGRAM) as autopilot,
        socket.socket(type=socket.SOCK_DGRAM) as stranger,
    ):
        assert not port.write(b"to nobody")
        heartbeat = rig.far_end.run(time.monotonic())
        for sender, heard in ((autopilot, heartbeat), (stranger, b"")):
            sender.sendto(heartbeat, address)
            assert readable([port], 30)[0].read() == heard
        assert port.write(b"answer")
        autopilot.settimeout(30)
        assert autopilot.recv(99) == b"answer"
