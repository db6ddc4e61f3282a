"""A picture that stays true, whatever the air brings."""

import pytest

from helpers import HOME, KN, ais, ais_message, apart_m, away, hdt, pilot_in, rmc
from searoom.rules.nearest import MAX_SHIPS

START = away(0, 2000)


def where(second, start=START):
    return away(90, 10 * KN * second, start)


def report(at, start=START, **fields):
    return ais(7, where(at, start), 10, 90, **{"second": at % 60, **fields})


def watch(folder, heard, seconds, own=lambda second: rmc(sog_kn=0, second=second)):
    """The targets in each second. `heard` gives what arrives in it."""
    pilot, shown = pilot_in(folder), []
    for second in range(seconds):
        pilot.feed(own(second) + heard.get(second, b""), second)
        shown.append(pilot.step(second).targets)
    return shown


def errors_m(shown, first=0):
    assert {len(targets) for targets in shown[first:]} == {1}
    return [apart_m(targets[0], where(second)) for second, targets in enumerate(shown) if second >= first]


@pytest.mark.parametrize("delays_s", [[0], [25], [50], [3, 11, 7, 19, 1]])
def test_a_fix_is_timed_by_its_own_second(tmp_path, delays_s):
    heard = {at + delays_s[n % len(delays_s)]: report(at) for n, at in enumerate(range(5, 200, 10))}
    shown = watch(tmp_path, heard, 200)
    assert max(errors_m(shown, min(heard))) < 1
    assert shown[min(heard)][0]["age_s"] == delays_s[0]
    assert not any(targets[0]["lost"] for targets in shown[min(heard) :])


def test_a_second_just_ahead_of_own_clock_is_not_a_minute_old(tmp_path):
    assert watch(tmp_path, {10: report(10, second=13)}, 11)[10][0]["age_s"] == 0


@pytest.mark.parametrize("second_of", [lambda _: 0, lambda _: 60, lambda at: at * 23 // 10 % 60])
def test_seconds_that_are_stuck_or_wild_are_found_out(tmp_path, second_of):
    heard = {at: report(at, second=second_of(at)) for at in range(14, 200, 10)}
    assert max(errors_m(watch(tmp_path, heard, 200), 34)) < 1


def test_once_a_gateway_is_known_to_send_zero_a_new_vessel_is_not_misplaced(tmp_path):
    other = {at: ais(8, where(at, away(180, 900)), 10, 90, second=0, type=18) for at in (10, 40)}
    (_, new) = watch(tmp_path, {**other, 45: report(45, second=0, type=18)}, 46)[-1]
    assert apart_m(new, where(45)) < 1


def test_a_long_delay_is_also_allowed_for_as_a_wrong_clock(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc(sog_kn=0, second=40) + ais(7, away(0, 500), 10, 90, second=9), 40)
    pilot.step(40)
    contact = pilot.watch.near[0]
    assert contact.east_m - contact.uncertainty_m < 5 * 10 * KN < 31 * 10 * KN < contact.east_m + contact.uncertainty_m


@pytest.mark.parametrize("clock", ["both", "its own", "none"])
@pytest.mark.parametrize("later_s", [23, 95])
def test_reports_heard_again_later_do_not_pull_a_track_back(tmp_path, clock, later_s):
    def sent(at):
        return report(at, second=60 if clock == "none" else at % 60)

    heard = {at: sent(at) * 2 for at in range(0, 120, 10)} | {at + later_s: sent(at) for at in range(0, 120, 10)}
    own = {"own": lambda _: b""} if clock == "its own" else {}
    assert max(errors_m(watch(tmp_path, heard, 120, **own))) < 1


def test_a_report_that_was_overtaken_on_its_way_is_passed_over(tmp_path):
    assert max(errors_m(watch(tmp_path, {0: report(0), 20: report(20), 22: report(10)}, 30))) < 1


@pytest.mark.parametrize("wild", [(0.0, 0.0), away(0, 400, START), HOME])
def test_one_wild_position_moves_nothing_even_if_it_is_heard_twice(tmp_path, wild):
    heard = {at: report(at) for at in range(0, 120, 10)} | dict.fromkeys((30, 33), ais(7, wild, 10, 90))
    assert max(errors_m(watch(tmp_path, heard, 120))) < 1


def test_two_ships_with_one_mmsi_are_two_tracks(tmp_path):
    other = away(180, 3000)
    heard = {at: report(at, other if at % 10 else START) for at in range(0, 200, 5)}
    for second, (first, namesake) in list(enumerate(watch(tmp_path, heard, 200)))[15:]:
        assert (first["id"], namesake["id"], first["lost"], namesake["lost"]) == ("000000007",) * 2 + (False,) * 2
        assert max(apart_m(first, where(second)), apart_m(namesake, where(second, other))) < 1


def test_a_track_that_began_in_the_wrong_place_leaves_no_ghost(tmp_path):
    heard = {at: report(at) for at in range(10, 90, 10)} | {0: report(0, away(180, 3000))}
    shown = watch(tmp_path, heard, 90)
    assert apart_m(shown[20][1], where(20)) < 1
    assert max(errors_m(shown, 70)) < 1


def test_a_boat_that_left_its_mooring_unheard_is_the_same_boat(tmp_path):
    shown = watch(tmp_path, {0: ais(7, where(0), 0, 0, type=18), 170: report(170, type=18)}, 171)
    assert errors_m(shown, 170) == [pytest.approx(0, abs=1)]


def test_a_moored_boat_that_seems_to_jump_is_avoided_in_both_places(tmp_path):
    pilot = pilot_in(tmp_path)
    for second, range_m in ((0, 200), (180, 600)):
        pilot.feed(rmc(sog_kn=0, second=second) + ais(7, away(90, range_m), 0, 0, type=18), second)
    assert [round(target["range_m"]) for target in pilot.step(180).targets] == [200]
    assert pilot.watch.bridge.berth_count == 2


def test_two_boats_abreast_with_one_mmsi_do_not_swap_places(tmp_path):
    other = away(0, 160, START)
    shown = watch(tmp_path, {at: report(at, other if at % 30 else START, type=18) for at in range(0, 99, 15)}, 99)
    assert max(apart_m(targets[0], where(second)) for second, targets in enumerate(shown)) < 1
    assert apart_m(shown[-1][1], where(98, other)) < 1


def aid(**fields):
    lat, lon = away(0, 150)
    return ais_message(type=21, mmsi=992110001, lat=lat, lon=lon, name="FAIRWAY", **fields)


def test_a_real_buoy_is_an_obstacle_and_no_ship(tmp_path):
    pilot = pilot_in(tmp_path)
    pilot.feed(rmc() + hdt() + aid(), 0)
    decision = pilot.step(0).to_dict()
    assert (decision["targets"], [(buoy["id"], buoy["name"]) for buoy in decision["buoys"]]) == (
        [],
        [("992110001", "FAIRWAY")],
    )
    assert pilot.watch.bridge.berth_count == 1


def test_virtual_aids_base_stations_and_aircraft_are_nothing(tmp_path):
    pilot, place = pilot_in(tmp_path), dict(zip(("lat", "lon"), away(0, 150), strict=True))
    pilot.feed(rmc() + aid(virtual_aid=True) + b"".join(ais_message(type=n, mmsi=n, **place) for n in (4, 9, 11)), 0)
    decision = pilot.step(0)
    assert (decision.targets, decision.buoys, decision.alarms, pilot.inputs[""].bad) == ([], [], [], 0)


@pytest.mark.parametrize("threat_first", [True, False])
def test_in_a_crowd_too_large_to_heed_the_nearest_still_counts(tmp_path, threat_first):
    pilot, threat = pilot_in(tmp_path), ais(1, away(0, 900), 8, 180)
    crowd = b"".join(ais(1000 + n, away(180, 2500 + n % 7), 5, 180) for n in range(3 * MAX_SHIPS))
    pilot.engage()
    pilot.feed(rmc() + hdt() + (threat + crowd if threat_first else crowd + threat), 0)
    decision = [pilot.step(tick / 10) for tick in range(5)][-1]
    assert (decision.order["rule"], decision.order["target"]) == ("14", "000000001")
    assert decision.alarms == ["too_many_targets: the farthest are being left out", "collision_risk: 000000001"]
    assert pilot.watch.bridge.near_count == MAX_SHIPS
