"""The helm box's logic, under CPython. `test_board.py` runs all of it under MicroPython."""

import zlib

import pytest

from searoom_firmware import frames
from searoom_firmware.box import Box
from searoom_firmware.frames import AUTO, IDLE, KILLED, MANUAL, RC_LOST, READY
from searoom_firmware.settings import settings_from

NEUTRAL = (1500, 1500)
AT_AUTO, AT_MANUAL = (1500, 1500, 1000), (1500, 1500, 2000)
NO_SLEW = {"steering_per_s": 100, "thrust_per_s": 100}


def line(body):
    return b"#%s*%08X\n" % (body.encode(), zlib.crc32(body.encode()))


class Bench:
    def __init__(self, **settings):
        self.box, self.number = Box(settings_from(NO_SLEW | settings)), 0

    def send(self, *values, dt_ms=20, killed=False, rc=None, step=1):
        """Returns the pulses."""
        if values:
            self.number = (self.number + step) % 65536
            self.box.hear(line(f"H,{self.number},{','.join(map(str, values))}"))
        self.box.tick(dt_ms, killed, rc)
        return self.box.outputs.pulses_us()

    def drive(self, steering=500, thrust=1000, **more):
        self.send(0, 0, 0)
        return self.send(1, steering, thrust, **more)


def test_it_is_neutral_at_boot_and_frames_that_go_on_from_before_start_nothing():
    bench = Bench()
    assert (bench.box.outputs.pulses_us(), bench.box.status(0)) == (NEUTRAL, line("S,0,0,0,0,0"))
    assert (bench.send(1, 500, 1000), bench.box.state) == (NEUTRAL, IDLE)
    assert (bench.send(0, 500, 1000), bench.box.state) == (NEUTRAL, READY)
    assert (bench.send(1, 500, 1000), bench.box.state) == ((1700, 1900), AUTO)
    assert bench.box.status(12_600) == line("S,3,2,500,1000,12600")
    assert (bench.send(0, 0, 0), bench.box.state) == (NEUTRAL, READY)


def test_a_silence_ends_in_neutral_for_good():
    bench = Bench()
    bench.drive(dt_ms=100)
    assert bench.send(dt_ms=149) == (1700, 1900)
    assert bench.send(dt_ms=1) == NEUTRAL
    assert bench.send(1, 500, 1000) == NEUTRAL
    assert bench.drive() == (1700, 1900)


@pytest.mark.parametrize(
    ("values", "step"),
    [((1, 0, 0), 0), ((1, 0, 0), -1), ((1, 0, 0), 32768), ((2, 0, 0), 1), ((1, -1001, 0), 1), ((1, 0, -1001), 1)],
)
def test_a_repeated_old_or_senseless_frame_neither_steers_nor_keeps_it_awake(values, step):
    bench = Bench()
    bench.drive(dt_ms=100)
    assert bench.send(*values, step=step, dt_ms=100) == (1700, 1900)
    assert bench.send(dt_ms=50) == NEUTRAL


def test_numbers_go_round_and_may_skip():
    bench = Bench()
    bench.number = 65534
    assert bench.drive() == (1700, 1900)
    assert bench.send(1, -1000, -500, step=32767) == (1100, 1300)


def test_the_number_after_65535_is_0_and_so_32767_is_half_way_round():
    bench = Bench()
    bench.number = 65533
    bench.drive()
    assert bench.send(1, -1000, -500, step=32767) == (1100, 1300)


@pytest.mark.parametrize(("throttle_us", "pulse_us"), [(1550, 1500), (1551, 1541), (1449, 1459)])
def test_the_throttle_stick_has_a_dead_band_and_goes_astern(throttle_us, pulse_us):
    bench = Bench()
    bench.send(rc=AT_MANUAL)
    assert bench.send(rc=(1500, throttle_us, 2000)) == (1500, pulse_us)


def test_a_greeting_under_way_does_not_count_as_being_under_way():
    bench = Bench()
    bench.drive()
    assert bench.send(0, 0, 0, rc=(1500, 2000, 2000)) == NEUTRAL


def test_no_change_of_one_bit_gets_through():
    good = line("H,7,1,500,-250")
    assert frames.pack(frames.HELM, 7, 1, 500, -250) == good
    for at in range(1, len(good)):
        for bit in range(8):
            spoilt = good[:at] + bytes([good[at] ^ 1 << bit]) + good[at + 1 :]
            assert frames.Unpacker(frames.HELM, 4).feed(spoilt) == []


def test_frames_are_found_after_noise_and_cut_anywhere():
    others = line("S,1,1,1,1") + line("H,1,1,1") + line("H,1,1,1,x") + line("H,1,1,1,1,1")
    stream, unpacker = (
        others + b"\xff#" * 99 + line("H,65535,1,-1000,-1000") + line("H,1,0,0,0"),
        frames.Unpacker("H", 4),
    )
    found = [values for byte in stream for values in unpacker.feed(bytes([byte]))]
    assert found == frames.Unpacker("H", 4).feed(stream) == [[65535, 1, -1000, -1000], [1, 0, 0, 0]]
    unpacker.feed(bytes(9999))
    assert len(unpacker._unfinished) == 48


def test_the_switch_overrides_the_computer_and_the_kill_overrides_both():
    bench = Bench()
    bench.drive()
    assert (bench.send(1, 500, 1000, rc=(1250, 1750, 2000)), bench.box.state) == ((1300, 1700), MANUAL)
    bench.box.hear(line("H,9,0,0,0") + line("H,10,1,0,0"))
    assert bench.box.state == MANUAL
    assert (bench.send(1, 500, 1000, rc=(1250, 1750, 2000), killed=True), bench.box.state) == (NEUTRAL, KILLED)
    assert (bench.drive(killed=True), bench.box.state) == (NEUTRAL, KILLED)


@pytest.mark.parametrize("interruption", [{"killed": True}, {"rc": AT_MANUAL}])
def test_the_computer_does_not_get_the_helm_back_unasked(interruption):
    bench = Bench()
    bench.drive()
    bench.send(1, 500, 1000, **interruption)
    assert {bench.send(1, 500, 1000, rc=AT_AUTO) for _ in range(3)} == {NEUTRAL}
    assert bench.drive() == (1700, 1900)


def test_rc_lost_is_neutral_in_manual_and_nothing_in_auto():
    bench = Bench()
    bench.drive(rc=AT_AUTO)
    assert bench.send(1, 500, 1000, rc=None) == (1700, 1900)
    bench.send(rc=(2000, 2000, 2000))
    assert (bench.drive(rc=None), bench.box.state) == (NEUTRAL, RC_LOST)


@pytest.mark.parametrize(
    ("was_us", "now_us", "state"), [(1000, 1700, IDLE), (1000, 1701, MANUAL), (2000, 1300, MANUAL), (2000, 1299, IDLE)]
)
def test_a_switch_near_its_centre_stays_where_it_was(was_us, now_us, state):
    bench = Bench()
    bench.send(rc=(1500, 1500, was_us))
    bench.send(rc=(1500, 1500, now_us))
    assert bench.box.state == state


@pytest.mark.parametrize("before", ["boot", "stopped", "killed", "lost"])
@pytest.mark.parametrize("open_us", [1449, 1551])
def test_a_throttle_left_open_starts_nothing_until_it_has_been_closed(before, open_us):
    bench = Bench()
    if before == "stopped":
        bench.drive(thrust=0)
    elif before != "boot":
        bench.send(rc=AT_MANUAL)
        bench.send(killed=before == "killed")
    assert {bench.send(rc=(2000, open_us, 2000)) for _ in range(2)} == {(1900, 1500)}
    assert bench.send(rc=(1500, 1550, 2000)) == NEUTRAL
    assert bench.send(rc=(800, 2200, 2000)) == (1100, 1900)


def test_slew_limits_hold_both_ways_but_not_for_a_cut():
    bench = Bench(steering_per_s=4.0, thrust_per_s=1.0)
    bench.drive(1000, 1000, dt_ms=200)
    assert (bench.box.outputs.steering, bench.box.outputs.thrust) == pytest.approx((0.8, 0.2), abs=1e-9)
    assert bench.send(1, -1000, -1000, dt_ms=100) == (1660, 1540)
    assert bench.send(dt_ms=1, killed=True) == NEUTRAL


def test_trims_reversal_and_the_ends_of_a_servos_travel():
    bench = Bench(a_neutral_us=1520, a_span_us=-300, b_neutral_us=1100, b_span_us=1200)
    assert bench.send() == (1520, 1100)
    assert bench.drive(500, 1000) == (1370, 2200)
    assert bench.send(1, 0, -1000) == (1520, 800)


@pytest.mark.parametrize(
    ("steering", "thrust", "pulses"),
    [(500, 500, (1800, 1600)), (-1000, 0, (1300, 1700)), (-1000, 1000, (1500, 1900)), (-1000, -1000, (1100, 1500))],
)
def test_twin_thrusters_give_up_speed_to_steer(steering, thrust, pulses):
    assert Bench(twin_mix=0.5).drive(steering, thrust) == pulses


@pytest.mark.parametrize(
    ("name", "default", "least", "most"),
    [
        ("baud", 38400, 9600, 921600),
        ("twin_mix", 0, 0, 1),
        *((f"{output}_neutral_us", 1500, 800, 2200) for output in "ab"),
        *((f"{output}_span_us", 400, -1200, 1200) for output in "ab"),
        ("steering_per_s", 4, 0.1, 100),
        ("thrust_per_s", 1, 0.1, 100),
        ("battery_full_scale_v", 0, 0, 200),
    ],
)
def test_settings_are_as_the_manual_gives_them(name, default, least, most):
    assert [settings_from(given)[name] for given in ({}, {name: least}, {name: most})] == [default, least, most]
    for wrong in (least - 0.01, most + 0.01, "1500", True, float("nan")):
        with pytest.raises(ValueError, match=f"{name} must be a number from"):
            settings_from({name: wrong})


def test_a_misspelt_setting_is_refused():
    with pytest.raises(ValueError, match="no setting is called trim"):
        settings_from({"trim": 1})
