from random import Random

import pytest
from geographiclib.geodesic import Geodesic

from helpers import HOME, KN, ais, ais_message, apart_m, away, hdt, pilot_in, rmc, sentence, targets


def ttm(position, speed_kn, course_deg, number=1, status="T"):
    line = Geodesic.WGS84.Inverse(*HOME, *position)
    place = f"{line['s12'] / 1852:.3f},{line['azi1'] % 360:.1f},T"
    return sentence(f"RATTM,{number:02d},{place},{speed_kn},{course_deg},T,,,N,,{status},,,A")


def tll(position, number=1, status="T"):
    place = ",".join(rmc(position).decode().split(",")[3:7])
    return sentence(f"RATLL,{number:02d},{place},KAYAK,120000.00,{status},")


def lying_still(second):
    return rmc(sog_kn=0, second=second) + hdt()


@pytest.mark.parametrize(
    "fields",
    [
        "1.0,120.0,T,10.0,270.0,T,,,N",
        "1.0,30.0,R,10.0,270.0,T,,,N",
        "1.0,120.0,T,16.0,270.0,R,,,N",
        "1.852,120.0,T,18.52,270.0,T,,,K",
        "1.15078,120.0,T,11.5078,270.0,T,,,S",
        "1.0,120.0,T,10.0,270.0,T",
    ],
)
def test_every_way_of_giving_a_target_gives_the_same_one(tmp_path, fields):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc(cog_deg=90) + hdt(90) + sentence(f"RATTM,3,{fields}"), 0)
    target = targets(pilot, 0)["radar-3"]
    assert apart_m(target, away(120, 1852)) < 1
    assert (target["sog_kn"], target["cog_deg"], target["seen_by"]) == (10, 270, "radar")


@pytest.mark.parametrize("own", [b"", rmc()])
def test_a_target_that_cannot_be_placed_is_not_guessed_at(tmp_path, own):
    pilot = pilot_in(tmp_path)
    pilot.feed(own + sentence("RATTM,3,1.0,30.0,R,10.0,270.0,T,,,N,,T"), 0)
    assert targets(pilot, 0) == {}


def test_the_boat_gives_way_to_a_target_that_only_the_radar_sees(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.engage()
    pilot.feed(rmc(sog_kn=8) + hdt() + ttm(away(0, 1500), 8, 180, 12), 0)
    decision = [pilot.step(tick / 10) for tick in range(4)][-1]
    assert (decision.order["target"], decision.alarms) == ("radar-12", ["collision_risk: radar-12"])
    assert 30 <= decision.order["course_deg"] <= 90


def test_noisy_positions_alone_give_a_velocity(tmp_path):
    pilot, random = pilot_in(tmp_path), Random(1)
    for second in range(0, 120, 2):
        seen = away(random.uniform(0, 360), abs(random.gauss(0, 15)), away(90, 8 * KN * second, away(0, 1500)))
        pilot.feed(lying_still(second) + tll(seen), second)
    (target,) = pilot.step(118).targets
    assert (target["name"], target["sog_kn"]) == ("KAYAK", pytest.approx(8, abs=1))
    assert target["cog_deg"] == pytest.approx(90, abs=8)


def test_a_position_between_two_full_reports_does_not_spoil_the_velocity(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(lying_still(0) + ttm(away(0, 1500), 8, 180), 0)
    pilot.feed(lying_still(2) + tll(away(1, 1500)), 2)
    assert [(target["sog_kn"], target["cog_deg"]) for target in pilot.step(2).targets] == [(8, 180)]


def test_a_lost_echo_is_announced_and_coasted_though_its_number_is_used_again(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc() + ttm(away(0, 1500), 8, 180), 0)
    pilot.feed(sentence("RATTM,01,,,,,,,,,N,,L") + ttm(away(180, 3000), 0, 0), 1)
    decision = pilot.step(1)
    assert [target["lost"] for target in decision.targets] == [True, False]
    assert decision.alarms[-1].startswith("target_lost: radar-1")
    assert pilot.step(200).targets == []


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("echo", "expected"),
    [
        ((away(1.5, 2030), 9, 95), {"000000007": "ais+radar"}),
        ((away(0, 2400), 10, 90), {"000000007": "ais", "radar-1": "radar"}),
        ((away(0, 2030), 10, 270), {"000000007": "ais", "radar-1": "radar"}),
    ],
)
def test_an_echo_joins_its_ais_twin_and_no_other(tmp_path, echo, expected, order):
    pilot = pilot_in(tmp_path)
    pilot.feed(lying_still(0) + b"".join([ais(7, away(0, 2000), 10, 90), ttm(*echo)][::order]), 0)
    assert {key: target["seen_by"] for key, target in targets(pilot, 0).items()} == expected


def test_a_boat_beside_a_ship_is_not_hidden_by_it(tmp_path):
    pilot, ship, beside = pilot_in(tmp_path), away(0, 2000), ttm(away(0, 2100), 10, 90, 2)
    pilot.feed(lying_still(0) + ais(7, ship, 10, 90) + beside + ttm(ship, 10, 90), 0)
    assert sorted(targets(pilot, 0)) == ["000000007", "radar-2"]


def test_the_radar_follows_a_silent_class_b_boat_round_a_turn(tmp_path):
    pilot, start = pilot_in(tmp_path), away(0, 1500)
    corner = away(90, 8 * KN * 20, start)
    pilot.feed(lying_still(0) + ais(7, start, 8, 90, type=18, cs=True), 0)
    for second in range(0, 240, 2):
        there = away(90, 8 * KN * second, start) if second < 20 else away(180, 8 * KN * (second - 20), corner)
        pilot.feed(lying_still(second) + ttm(there, 8, 90 if second < 20 else 180), second)
        (target,) = pilot.step(second).targets
        assert (target["id"], target["lost"]) == ("000000007", False)
        assert apart_m(target, there) < 5
    (target,) = pilot.step(500).targets  # the radar has lost it too
    assert (target["lost"], target["cog_deg"]) == (True, 180)


def test_a_dinghy_that_leaves_a_moored_boat_does_not_take_it_along(tmp_path):
    pilot, mooring = pilot_in(tmp_path), away(0, 500)
    pilot.feed(lying_still(0) + ais(7, mooring, 0, 0, type=18) + ttm(mooring, 0, 0), 0)
    pilot.feed(lying_still(20) + ttm(away(90, 40, mooring), 5, 90), 20)
    shown = targets(pilot, 20)
    assert (list(shown), apart_m(shown["000000007"], mooring)) == (["000000007", "radar-1"], pytest.approx(0, abs=1))


def test_a_bearing_from_the_bow_allows_for_the_turn_since_the_last_heading(tmp_path):
    pilot = pilot_in(tmp_path)
    for second in range(10):
        pilot.feed(rmc(sog_kn=0, second=second) + hdt(5.0 * second) + sentence("TIROT,300.0,A"), second)
    pilot.feed(sentence(f"RATTM,1,1.0,{90 - 49.5},R,0,0,T,,,N,,T"), 9.9)
    assert pilot.step(9.9).targets[0]["bearing_deg"] == pytest.approx(90, abs=1)


def test_empty_slots_are_no_targets_and_two_radars_keep_their_own_numbers(tmp_path):
    pilot, empty = pilot_in(tmp_path), sentence("RATTM,00,0.00,0.0,T,0.0,0.0,T,0.0,0.0,N,,Q") + tll((0, 0), 5, "Q")
    pilot.feed(lying_still(0) + empty + ttm(away(0, 926), 0, 0) + sentence("RBTTM,01,0.56,0.0,T,0,0,T,,,N,,T"), 0)
    assert [round(target["range_m"]) for target in pilot.step(0).targets] == [926, 1037]


def test_a_boat_abeam_of_a_long_ship_is_not_taken_for_it(tmp_path):
    pilot, size = pilot_in(tmp_path), {"to_bow": 150, "to_stern": 150, "to_port": 20, "to_starboard": 20}
    ship = ais_message(type=5, mmsi=7, **size) + ais(7, away(0, 900), 0, 0, status=1, heading=90)
    pilot.feed(lying_still(0) + ship + ttm(away(0, 700), 0, 0, 2) + ttm(away(90, 140, away(0, 900)), 0, 0), 0)
    assert sorted(targets(pilot, 0)) == ["000000007", "radar-2"]
