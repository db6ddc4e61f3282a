import pytest

from helpers import HOME, KN, ais, apart_m, away, hdt, pilot_in, rmc, sentence

TWO_PORTS = '[[inputs]]\nport = "udp://127.0.0.1:1"\n[[inputs]]\nport = "tcp://127.0.0.1:2"'
FIRST, SECOND = "udp://127.0.0.1:1", "tcp://127.0.0.1:2"


def sailing(second, aside_m=0, talker="GP"):
    return rmc(away(90, aside_m, away(0, 6 * KN * second)), second=second, talker=talker)


def aside_m(decision):
    return apart_m(decision.own, away(0, 6 * KN * decision.t_s))


@pytest.mark.parametrize("offset_m", [10, 400])
def test_the_first_port_is_preferred_then_failed_over_from_and_never_blended(tmp_path, offset_m):
    pilot, decisions = pilot_in(tmp_path, TWO_PORTS), []
    pilot.engage()
    for second in range(60):
        pilot.feed(sailing(second, offset_m) + hdt(), second, SECOND)
        if not 20 <= second < 40:
            pilot.feed(sailing(second) + hdt(), second, f"{FIRST} from 127.0.0.1")
        decisions.append(pilot.step(second))
    assert {decision.mode for decision in decisions} == {"auto"}
    assert max(map(aside_m, decisions[:20] + decisions[45:])) < 1
    assert [aside_m(decision) for decision in decisions[22:45]] == pytest.approx([offset_m] * 23, abs=1)
    # The steering sees the same: on the line, or all the way off it.
    assert max(abs((decision.order["course_deg"] + 180) % 360 - 180) for decision in decisions[:20]) < 1
    assert decisions[30].own["position_from"] == f"GP on {SECOND}"
    assert any(alarm.startswith("sources_disagree: position") for alarm in decisions[19].alarms) == (offset_m == 400)
    assert decisions[30].alarms[-1] == f"input_lost: {FIRST} from 127.0.0.1"
    assert not any("no_position" in str(decision.alarms) for decision in decisions)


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
    assert (shown[99].own["heading_deg"], shown[-1].own["heading_deg"], shown[-1].alarms) == (0, 40, [])


def test_a_wild_fix_is_not_shown(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(12):
        pilot.feed(sailing(second, 900 * (second == 8)), second)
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


def test_another_station_s_report_of_itself_is_a_target_and_never_own_position(tmp_path):
    pilot, far = pilot_in(tmp_path), ais(999000077, away(0, 9000), 6, 0, kind="VDO")
    pilot.feed(rmc() + far, 0)
    pilot.feed(far, 10)
    decision = pilot.step(10)
    assert ([target["id"] for target in decision.targets], decision.own["lat"]) == (["999000077"], HOME[0])
