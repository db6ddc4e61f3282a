"""One contract, for every link, against the simulated far end of each."""

import math

import pytest

from helpers import HOME, away, boat_file, gpx, hdt, rmc, searoom, sentence
from rig import Rig, codes
from searoom import Pilot
from searoom.config.boat import LINKS, Loop
from searoom_hil.scenario import Fault, Start

CAN_STOP = [link for link in LINKS if link != "apb"]
every_link = pytest.mark.parametrize("link", LINKS)


@every_link
def test_in_shadow_mode_nothing_is_commanded(link):
    rig = Rig(link, engaged=False)
    assert (rig.run(20).mode, rig.far_end.commands) == ("shadow", 0)
    assert rig.log[-1].order["by"] == "route"


@every_link
@pytest.mark.parametrize("course_deg", [100, 180, 260])
def test_the_boat_comes_round_to_its_route_and_makes_its_speed_ahead(link, course_deg):
    goal = (5000 * math.cos(math.radians(course_deg)), 5000 * math.sin(math.radians(course_deg)))
    rig = Rig(link, route=((0, 0), goal))
    assert (rig.run(150).mode, codes(rig.log[-1])) == ("auto", set())
    assert math.degrees(rig.plant.heading_rad) % 360 == pytest.approx(course_deg, abs=8)
    assert rig.plant.surge_mps == pytest.approx(4.1, abs=0.3)


@every_link
@pytest.mark.parametrize("rate_hz", [10, 50])
def test_each_has_its_own_rate_and_sends_no_more_than_it_declares(link, rate_hz):
    rig = Rig(link, loop=Loop(rate_hz))
    rig.run(10)
    before = rig.far_end.commands
    rig.run(20)
    wanted_hz = {"htc": rate_hz, "apb": 1, "mavlink": 5, "helmbox": min(rate_hz, 25)}[link]
    assert (rig.far_end.commands - before) / 20 == pytest.approx(wanted_hz, rel=0.06)
    assert len(rig.sent(10)) / 20 <= rig.pilot.link.bytes_per_s(rate_hz)


@pytest.mark.parametrize(("link", "baud"), [("htc", 4800), ("apb", 1200), ("mavlink", 9600), ("helmbox", 2400)])
def test_a_baud_that_cannot_carry_it_is_refused(tmp_path, link, baud):
    extra = f'[[inputs]]\nport = "a"\n[autopilot]\nkind = "{link}"\nport = "b"\nbaud = {baud}'
    result = searoom("run", boat_file(tmp_path, extra))
    assert (result.returncode, result.stderr.count("\n"), "autopilot.baud" in result.stderr) == (2, 1, True)


@pytest.mark.parametrize("link", CAN_STOP)
def test_stop_latches_the_motors_off_until_a_person_engages(link):
    rig = Rig(link)
    rig.run(10)
    rig.pilot.stop()
    rig.run(0.3)
    assert {rig.run(1) and rig.far_end.thrust for _ in range(30)} == {0}
    assert (rig.log[-1].state, rig.log[-1].reason) == ("stopped", "told to stop")
    rig.pilot.engage()
    assert (rig.run(8).mode, rig.far_end.thrust > 0) == ("auto", True)


@every_link
def test_a_person_who_takes_over_keeps_the_helm_and_is_still_warned(link):
    rig = Rig(link, faults=(Fault("takeover", 10, 5),))
    decision = rig.run(11.5)
    assert (decision.mode, decision.command, "avoidance_off" in codes(decision)) == ("manual", None, True)
    commands = rig.far_end.commands
    assert (rig.run(60).mode, rig.far_end.commands) == ("manual", commands)
    assert rig.log[-1].order["by"] == "route"
    rig.pilot.engage()
    assert rig.run(8).mode == "auto"


@every_link
def test_a_link_that_comes_back_brings_no_thrust_with_it(link):
    rig = Rig(link, faults=(Fault("link_lost", 10, 20),))
    assert (rig.run(13).mode, "autopilot_lost" in codes(rig.log[-1])) == ("failsafe", True)
    rig.run(18)
    assert (rig.run(10).mode, rig.far_end.thrust > 0) == ("failsafe", link == "apb")
    assert "autopilot_lost" not in codes(rig.log[-1])


@every_link
def test_noise_on_the_autopilots_port_changes_nothing(link):
    rig = Rig(link)
    rig.run(10)
    for byte in range(256):
        rig.pilot.feed(bytes([byte, 255 - byte]) + b"\n", rig.world.now_s, "autopilot")
    assert (rig.run(10).mode, codes(rig.log[-1])) == ("auto", set())


@pytest.mark.parametrize(("link", "words"), [("helmbox", "kill input"), ("mavlink", "armed")])
def test_a_kill_at_the_far_end_stops_it_and_bars_engaging(link, words):
    rig = Rig(link, faults=(Fault("kill", 10),))
    assert (rig.run(12).state, words in rig.log[-1].reason) == ("stopped", True)
    rig.pilot.engage()
    assert (rig.run(5).state, words in rig.log[-1].alarms[1]) == ("stopped", True)


def apb_pilot(folder, settings="person_aboard = true"):
    pilot = Pilot.from_config(boat_file(folder, f'[autopilot]\nkind = "apb"\nport = "a"\n{settings}'))
    pilot.engage()
    return pilot


@pytest.mark.parametrize(
    ("reference", "apb"),
    [
        ("true", b"$INAPB,A,A,0.00,R,N,V,V,005.0,T,AVOID,005.0,T,005.0,T,A*11"),
        ("magnetic", b"$INAPB,A,A,0.00,R,N,V,V,355.0,M,AVOID,355.0,M,355.0,M,A*0E"),
    ],
)
def test_all_three_bearings_of_apb_are_in_the_reference_that_is_set(tmp_path, reference, apb):
    path = boat_file(tmp_path, f'[autopilot]\nkind = "apb"\nport = "a"\nengine_cut = true\nreference = "{reference}"')
    (tmp_path / "route.gpx").write_text(gpx(HOME, away(5, 5000)))
    pilot = Pilot.from_config(path)
    pilot.engage()
    pilot.feed(hdt(5.0) + sentence("GPRMC,120000.00,A,5400.0000,N,01000.0000,E,8.0,5.0,150626,10.0,E,A"), 0)
    sent, rmb = pilot.step(0).to_autopilot.split()
    assert (sent, rmb.split(b",")[10:12]) == (apb, [b"1.0", b"005.0"])


@pytest.mark.parametrize(("bearing_deg", "letter"), [(270, "R"), (90, "L")])
def test_apb_says_the_way_to_steer_not_the_side_that_the_boat_is_on(tmp_path, bearing_deg, letter):
    pilot = apb_pilot(tmp_path)
    pilot.feed(hdt() + rmc(away(bearing_deg, 90, away(0, 500)), 8), 0)
    fields = pilot.step(0).to_autopilot.decode().split(",")
    assert (fields[3:5], float(fields[13]) < 180) == (["0.00", letter], letter == "R")


def test_apb_is_refused_unless_something_else_can_stop_the_boat(tmp_path):
    pilot = apb_pilot(tmp_path, "")
    pilot.feed(hdt() + rmc(), 0)
    decision = pilot.step(0)
    assert (decision.mode, decision.to_autopilot, "person_aboard or engine_cut" in decision.alarms[0]) == (
        "shadow",
        b"",
        True,
    )


def test_apb_warns_five_minutes_before_the_route_ends():
    rig = Rig("apb", start=Start(north_m=1000, speed_kn=8))
    rig.until(lambda decision: "route_ending" in codes(decision), 100)
    assert (2500 - rig.position.real) / 4.1 == pytest.approx(300, abs=15)
