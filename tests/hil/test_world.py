import math

import numpy as np
import pytest
from msgspec.structs import replace

from helpers import sentence
from searoom.config.boat import Vessel
from searoom.picture.globe import offset
from searoom.wire.reader import Reader
from searoom.wire.reports import AisPosition
from searoom_hil.scenario import Scenario, Sea, Sensors, Ship, Start
from searoom_hil.world import World

KN = 1852 / 3600
STILL = Scenario(vessel=Vessel(preset="launch"), route=((9000, 0),))


def run(world, seconds):
    for _ in range(seconds * 10):
        world.advance(0.1)
    return world.plant


def test_it_obeys_only_good_autopilot_sentences():
    world = World(STILL)
    world.autopilot.obey(b"$INPRC,50.0,A,,V,,V,B,0*00\r\n" + sentence("INPRC,50.0,V") + sentence("INPRC,x,A"))
    assert run(world, 20).surge_mps == 0
    world.autopilot.obey(sentence("INPRC,50.0,A,,V,,V,B,0") + sentence("INHTC,V,0.6,L,R,,,,,,,,,T,C"))
    assert run(world, 60).surge_mps == pytest.approx(7 * KN, rel=0.01)


def test_a_turn_costs_speed_and_slides_outwards():
    world = World(replace(STILL, start=Start(speed_kn=8)))
    world.autopilot.obey(sentence("INHTC,V,30.0,R,R,,,,,,,,,T,C"))
    plant = run(world, 60)
    assert 0.6 * 9 < math.degrees(plant.yaw_rate_radps) < 9
    assert plant.sway_mps < -0.1
    assert plant.surge_mps < 0.92 * 8 * KN


def test_a_stopped_boat_drifts():
    plant = run(World(replace(STILL, sea=Sea(set_deg=90, drift_kn=1))), 100)
    assert (plant.north_m, plant.east_m) == pytest.approx((0, 100 * KN), abs=0.1)


@pytest.mark.parametrize(
    ("ais_class", "speed_kn", "interval_s"),
    [("A", 0, 180), ("A", 10, 10), ("A", 20, 6), ("A", 30, 2), ("B", 1, 180), ("B", 6, 30)],
)
def test_ais_comes_at_real_intervals(ais_class, speed_kn, interval_s):
    ship = Ship(mmsi=2, north_m=500, east_m=0, course_deg=0, speed_kn=speed_kn, ais_class=ais_class)
    world, reader, heard_s = World(replace(STILL, traffic=(ship,))), Reader(), []
    while len(heard_s) < 12 and world.now_s < 20 * interval_s:
        heard_s += [
            world.now_s for _, report in reader.feed(world.ais(), world.now_s) if isinstance(report, AisPosition)
        ]
        world.advance(0.1)
    assert np.diff(heard_s[1:]).mean() == pytest.approx(interval_s, rel=0.08)
    assert reader.bad == 0


@pytest.mark.parametrize(("rudder_deg", "measured"), [(35, (3.25, 3.34)), (-35, (3.11, 3.08))])
def test_kvlcc2_turns_as_the_model_test_did(rudder_deg, measured):
    """Advance and tactical diameter in lengths, from Yasukawa and Yoshimura 2015."""
    world = World(replace(STILL, vessel=Vessel(preset="kvlcc2"), start=Start(speed_kn=15.5)))
    world.autopilot.rudder_rad, plant, turn = math.radians(rudder_deg), world.plant, []
    for quarter, axis in ((1, "north_m"), (2, "east_m")):
        while abs(plant.heading_rad) < quarter * math.pi / 2:
            world.advance(0.5)
        turn.append(abs(plant[axis]) / 320)
    print(f"advance and tactical diameter: {turn}")
    assert turn == pytest.approx(measured, rel=0.1)


def test_the_otter_on_one_screw_turns_as_fossens_model_does():
    world = World(replace(STILL, vessel=Vessel(preset="otter")))
    world.autopilot.rudder_rad, world.autopilot.thrust = math.radians(30), 0.5
    plant = run(world, 60)
    assert (plant.surge_mps, math.degrees(plant.yaw_rate_radps)) == pytest.approx((1.545, 17.6), rel=0.1)


def test_wind_sets_the_boat_to_leeward_and_waves_make_it_yaw():
    world = World(replace(STILL, sea=Sea(wind_from_deg=45, wind_kn=20, gust_kn=4, wave_height_m=1)))
    yaws_deg = [math.degrees(run(world, 1).wave_yaw_rad) for _ in range(100)]
    assert world.plant.north_m == pytest.approx(world.plant.east_m)
    assert -35 < world.plant.north_m < -10
    assert 0.5 < np.std(yaws_deg) < 5


def test_reports_are_lost_and_late_as_asked():
    ship = Ship(2, 0, 0, 0, 10, ais_class="B")
    sensors = Sensors(class_b_loss=0.4, ais_delay_s=4, ais_position_noise_m=0)
    world, reader, lags_m = World(replace(STILL, traffic=(ship,), sensors=sensors)), Reader(), []
    for _ in range(9000):
        for _, report in reader.feed(world.ais(), world.now_s):
            if isinstance(report, AisPosition):
                lags_m.append(world.movers[0].north_m - offset(math.radians(54), math.radians(10), *report.fix)[0])
        world.advance(1.0)
    assert len(lags_m) == pytest.approx(0.6 * 300, rel=0.15)
    assert np.median(lags_m) == pytest.approx(4 * 10 * KN, abs=1)


@pytest.mark.parametrize(("behaviour", "least_m"), [("ignores", (0, 30)), ("keeps_rules", (120, 400))])
def test_only_a_rule_keeper_gives_way(behaviour, least_m):
    ship = Ship(2, 1200, -1200, 90, 8, behaviour=behaviour)
    world = World(replace(STILL, start=Start(speed_kn=8), traffic=(ship,)))
    world.autopilot.rudder_rad = math.radians(-0.6)
    run(world, 400)
    truth = world.truth()
    assert least_m[0] <= np.abs(truth.ships[:, 0] - truth.own).min() < least_m[1]


def test_a_name_that_ais_cannot_send_is_refused_in_plain_words():
    with pytest.raises(ValueError, match="no accents"):
        Ship(mmsi=2, north_m=0, east_m=0, course_deg=0, speed_kn=0, name="Zoë")
