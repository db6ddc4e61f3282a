import pytest

from helpers import HOME, KN, ais, apart_m, away, hdt, pilot_in, rmc, sentence
from searoom import Pilot
from searoom.config.boat import Config, Vessel

TWO_PORTS = '[[inputs]]\nport = "udp://127.0.0.1:1"\n[[inputs]]\nport = "tcp://127.0.0.1:2"'
FIRST, SECOND = "udp://127.0.0.1:1", "tcp://127.0.0.1:2"


def sailing(second, aside_m=0, talker="GP"):
    return rmc(away(90, aside_m, away(0, 6 * KN * second)), second=second, talker=talker)


def aside_m(decision):
    return apart_m(decision.own, away(0, 6 * KN * decision.t_s))


@pytest.mark.parametrize("offset_m", [10, 400])
def test_the_first_port_is_preferred_then_failed_over_from_and_never_blended(tmp_path, offset_m):
    pilot, decisions = pilot_in(tmp_path, TWO_PORTS), []
    if offset_m == 10:
        pilot.engage()
    for second in range(60):
        pilot.feed(sailing(second, offset_m) + hdt(), second, SECOND)
        if not 20 <= second < 40:
            pilot.feed(sailing(second) + hdt(), second, f"{FIRST} from 127.0.0.1")
        decisions.append(pilot.step(second))
    assert {decision.mode for decision in decisions} == {"auto" if offset_m == 10 else "shadow"}
    assert max(map(aside_m, decisions[:20] + decisions[45:])) < 1
    assert [aside_m(decision) for decision in decisions[22:45]] == pytest.approx([offset_m] * 23, abs=1)
    # The steering sees the same: on the line, or all the way off it.
    assert max(abs((decision.order["course_deg"] + 180) % 360 - 180) for decision in decisions[:20]) < 1
    assert decisions[30].own["position_from"] == f"GP on {SECOND}"
    assert any(alarm.startswith("sources_disagree: position") for alarm in decisions[19].alarms) == (offset_m == 400)
    assert f"input_lost: {FIRST}" in decisions[30].alarms
    assert ("sources_disagree" in str(decisions[39].alarms)) == (offset_m == 400)
    assert not any("no_position" in str(decision.alarms) for decision in decisions)


def test_a_spare_receiver_that_is_far_from_the_reckoning_is_not_steered_by(tmp_path):
    pilot = pilot_in(tmp_path, TWO_PORTS)
    pilot.engage()
    for second in range(32):
        pilot.feed(sailing(second, 400) + hdt(), second, SECOND)
        pilot.feed(sailing(second) * (second < 20), second, FIRST)
        decision = pilot.step(second)
    assert (decision.reason, decision.command) == ("position lost: it jumped", (0, 0))


def test_two_receivers_behind_one_multiplexer_are_told_apart(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(10):
        pilot.feed(sailing(second, talker="GN") + sailing(second, 20, talker="II"), second)
        assert aside_m(pilot.step(second)) < 1


def test_one_missed_sentence_does_not_hand_over_to_a_source_that_disagrees(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(30):
        pilot.feed(b"" if second == 20 else sailing(second), second, "a")
        pilot.feed(sailing(second, 400), second + 0.5, "b")
        assert aside_m(pilot.step(second + 0.5)) < 1


def test_compasses_that_disagree_are_not_averaged(tmp_path):
    pilot, shown = pilot_in(tmp_path), []
    for tick in range(200):
        pilot.feed(sailing(tick // 10) + (hdt(0.0) if tick < 100 else b"") + sentence("GPHDT,40.0,T"), tick / 10)
        shown.append(pilot.step(tick / 10))
        assert round(pilot.watch.bridge.own.heading_rad, 1) in (0.0, 0.7)
    assert shown[99].alarms == ["sources_disagree: heading is taken from HEHDT, and GPHDT differs"]
    assert (shown[99].own["heading_deg"], shown[-1].own["heading_deg"]) == (0, 40)
    assert shown[-1].alarms == ["sources_disagree: heading is taken from GPHDT, and HEHDT differs"]


def test_a_wild_fix_is_not_shown(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(12):
        pilot.feed(sailing(second, 900 * (second == 8)) + sailing(second, 901 * (second == 8)), second)
        assert aside_m(pilot.step(second)) < 1


def test_gll_and_vtg_are_enough_to_engage(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    pilot.feed(sentence("IIGLL,5400.0,N,01000.0,E") + sentence("IIVTG,10.0,T,,M,5.0,N,,") + sentence("HCHDM,8.0,M"), 0)
    assert (pilot.step(0).mode, pilot.step(0).own["sog_kn"]) == ("auto", 5)


# The model's own test values for 2025.0 at sea level (NOAA, WMM2025).
@pytest.mark.parametrize(
    ("place", "east_deg"), [("8000.0,N,00000.0,E", 1.28), ("0000.0,N,12000.0,E", -0.16), ("8000.0,S,12000.0,W", 68.78)]
)
def test_with_no_variation_on_the_wire_the_world_magnetic_model_gives_it(tmp_path, place, east_deg):
    pilot = pilot_in(tmp_path)
    pilot.feed(sentence(f"GPRMC,120000,A,{place},0,,010125,,,A") + sentence("HCHDG,100.0,,,,"), 0)
    assert pilot.step(0).own["heading_deg"] == pytest.approx(100 + east_deg, abs=0.06)


def test_no_compass_is_believed_near_a_magnetic_pole(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc((86.0, 140.0)) + sentence("HCHDM,100.0,M"), 0)
    assert pilot.step(0).own["heading_deg"] is None


@pytest.mark.parametrize(
    ("bodies", "heading_deg"),
    [
        (["IIHVM,9.0,W"], 91),
        (["IIVHW,50.0,T,59.0,M,4.0,N"], 91),
        (["IIHVM,0.0,E"], 100),
        (["IIHVM,0.0,E", "IIVHW,50.0,T,59.0,M,4.0,N"], 91),
        (["IIVHW,50.0,T,59.0,M,4.0,N", "IIHVD,8.0,W"], 92),
    ],
)
def test_variation_comes_from_any_sentence_that_has_it_but_not_for_ever(tmp_path, bodies, heading_deg):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc() + b"".join(map(sentence, [*bodies, "HCHDM,100.0,M"])), 0)
    assert pilot.step(0).own["heading_deg"] == heading_deg
    pilot.feed(rmc() + sentence("HCHDM,100.0,M"), 700)
    assert pilot.step(700).own["heading_deg"] == pytest.approx(104.3, abs=0.3)


def test_a_slow_source_of_variation_is_not_ousted_by_a_zero(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(20):
        stated = sentence("IIHVM,15.0,W") if second % 8 == 0 else b""
        pilot.feed(stated + sentence("GPHVM,0.0,E") + sentence("HCHDM,100.0,M"), second)
        assert pilot.step(second).own["heading_deg"] == 85


@pytest.mark.parametrize(
    "faulty",
    [
        lambda _: sailing(10),
        lambda second: sailing(second, 500 * (second % 2 * 2 - 1)),
        lambda second: rmc((0, 0), second=second),
    ],
    ids=["frozen", "scattered", "zeros"],
)
@pytest.mark.parametrize("has_backup", [True, False])
def test_a_receiver_that_goes_wrong_is_given_up(tmp_path, faulty, has_backup):
    pilot, shown = pilot_in(tmp_path), []
    pilot.engage()
    for second in range(40):
        pilot.feed((faulty if second > 10 else sailing)(second) + hdt(), second, "a")
        pilot.feed(sailing(second) * has_backup, second, "b")
        shown.append(pilot.step(second))
    if has_backup:
        assert shown[-1].to_dict()["utc"].endswith("12:00:39Z")
        assert (shown[-1].mode, max(map(aside_m, shown[23:]))) == ("auto", pytest.approx(0, abs=1))
    else:
        assert (shown[-1].mode, shown[-1].command) == ("failsafe", (0, 0))


@pytest.mark.parametrize(
    ("other", "alarms"),
    [
        (lambda second: rmc(away(90, 5000 + 5 * second), 10, 90, second), "position"),
        (lambda _: sentence("IIVTG,0.0,T,,M,0.0,N,0.0,K"), "velocity"),
    ],
)
def test_a_velocity_that_does_not_belong_with_the_position_is_not_used(tmp_path, other, alarms):
    pilot = pilot_in(tmp_path)
    for second in range(90):
        where = ",".join(sailing(second).decode().split(",")[3:7])
        pilot.feed(sentence(f"GPGGA,,{where},1") + hdt(), second, "a")
        pilot.feed(other(second), second, "b")
        decision = pilot.step(second)
    assert decision.own["sog_kn"] == pytest.approx(6, abs=0.3)
    assert [alarm.split()[1] for alarm in decision.alarms] == [alarms]


@pytest.mark.parametrize("second", [61, 62, 63])
def test_a_transponder_with_no_fix_gives_no_position(tmp_path, second):
    pilot = pilot_in(tmp_path)
    pilot.feed(ais(999000001, HOME, 6, 0, kind="VDO", second=second), 0)
    assert not pilot.step(0).has_position


@pytest.mark.parametrize("mmsi", [None, 999000001])
@pytest.mark.parametrize(("kinds", "start_m"), [("O" * 30, 3000), ("MO" + "M" * 28, 1800)])
def test_another_station_s_vdo_neither_hides_it_nor_becomes_own_position(mmsi, kinds, start_m):
    pilot = Pilot(Config(vessel=Vessel(preset="launch", mmsi=mmsi)))
    for report, kind in enumerate(kinds):
        second, range_m = 10 * report, start_m - start_m / 30 * report
        own = rmc(sog_kn=0, second=second) if report < 25 else b""
        pilot.feed(own + ais(77, away(0, range_m), round(start_m / 300 / KN, 1), 180, kind=f"VD{kind}"), second)
        decision = pilot.step(second)
        assert (decision.own["lat"], len(decision.targets) or report) == (HOME[0], 1)


def test_a_dispute_over_velocity_ends_when_that_instrument_falls_silent(tmp_path):
    pilot, alarms = pilot_in(tmp_path), []
    for second in range(40):
        where = ",".join(sailing(second).decode().split(",")[3:7])
        log = sentence("IIVTG,0.0,T,,M,0.0,N,0.0,K") * (second < 30)
        pilot.feed(sentence(f"GPGGA,,{where},1") + hdt() + log, second)
        alarms.append(len(pilot.step(second).alarms))
    assert (alarms[29], alarms[39]) == (1, 0)


def test_a_receiver_that_falls_to_zeros_does_not_open_the_throttle(tmp_path):
    pilot, thrusts = pilot_in(tmp_path), []
    pilot.engage()
    for second in range(41):
        fix = rmc(away(0, 8 * KN * second), 8, second=second) if second < 30 else rmc((0, 0), 0, second=second)
        pilot.feed(fix + hdt(), second)
        thrusts.append(pilot.step(second).command.thrust)
    assert max(thrusts[30:]) == pytest.approx(thrusts[29], abs=0.05)
    assert thrusts[-1] == 0


@pytest.mark.parametrize("deg_per_minute", [lambda _: 400, lambda tick: 9000 * (tick % 50 == 0)], ids=["stuck", "wild"])
def test_a_rate_of_turn_that_the_compass_denies_does_not_move_the_rudder(tmp_path, deg_per_minute):
    pilot, rudders = pilot_in(tmp_path), []
    pilot.engage()
    for tick in range(400):
        fix = sailing(tick // 10) if tick % 10 == 0 else b""
        pilot.feed(fix + hdt() + sentence(f"TIROT,{deg_per_minute(tick)},A"), tick / 10)
        rudders.append(abs(pilot.step(tick / 10).command.rudder_deg))
    assert max(rudders[200:]) < 1


def test_a_rate_of_turn_that_fits_the_compass_is_used(tmp_path):
    pilot = pilot_in(tmp_path)
    for tick in range(103):
        heading = hdt(0.0) if tick % 10 == 0 else b""
        pilot.feed(sailing(tick // 10) + heading + sentence(f"TIROT,{300 * (tick > 100)},A"), tick / 10)
        pilot.step(tick / 10)
    assert pilot.watch.bridge.own.yaw_rate_radps > 0.05  # before the compass has shown any turn


def test_half_a_sentence_does_not_outlive_its_port(tmp_path):
    pilot, sender = pilot_in(tmp_path, TWO_PORTS), f"{FIRST} from 127.0.0.1"
    pilot.feed(rmc()[:30], 0, sender)
    pilot.note_port(FIRST, is_open=False)
    pilot.feed(rmc()[30:], 1, sender)
    assert not pilot.step(1).has_position
