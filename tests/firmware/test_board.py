"""All of the firmware, from `main.py`, under the real MicroPython interpreter. The pins and the clock are stand-ins."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from searoom_firmware.frames import AUTO, IDLE, KILLED, MANUAL, RC_LOST, READY

HERE = Path(__file__).parent
LOOP_CLOSED, WIRE_BROKEN = 0, None
GREET, DRIVE = (200, (0, 0, 0), LOOP_CLOSED, None), (1101, (1, 500, 1000), LOOP_CLOSED, None)

pytestmark = pytest.mark.skipif(not shutil.which("micropython"), reason="needs MicroPython's Unix port on the PATH")


def boot(folder, *scenes):
    """What each scene ends in, and last what the firmware leaves behind when it fails."""
    command = [shutil.which("micropython"), HERE / "on_micropython.py", json.dumps(scenes)]
    path = {"MICROPYPATH": str(HERE.parents[1] / "firmware")}
    result = subprocess.run(command, cwd=folder, env=path, capture_output=True, text=True, timeout=60, check=False)
    said = (result.stdout + result.stderr).splitlines()
    return [json.loads(line) for line in said if line.startswith("[")], said[-1]


def outcomes(folder, *scenes):
    ends, error = boot(folder, *scenes)
    assert error.startswith("MemoryError")
    return [(a_us, b_us, status[1]) for a_us, b_us, status, _ in ends[:-1]]


def quiet(ms, kill_pin=LOOP_CLOSED, rc_us=None):
    return ms, None, kill_pin, rc_us


def test_neutral_at_boot_and_within_300_ms_of_the_last_frame_with_a_servo_frame_to_spare(tmp_path):
    ends = outcomes(tmp_path, quiet(200), GREET, DRIVE, quiet(230), quiet(49))
    assert ends[:3] == [(1500, 1500, IDLE), (1500, 1500, READY), (1700, 1900, AUTO)]
    assert [end[:2] for end in ends[3:]] == [(1700, 1900), (1500, 1500)]


def test_the_rc_switch_overrides_the_computer_and_rc_lost_is_neutral(tmp_path):
    ends = outcomes(tmp_path, GREET, DRIVE, (1100, DRIVE[1], LOOP_CLOSED, (1000, 1750, 2000)), DRIVE)
    assert ends[2:] == [(1100, 1700, MANUAL), (1500, 1500, RC_LOST)]


@pytest.mark.parametrize("rc_us", [None, (1000, 2000, 2000)])
def test_a_broken_kill_wire_overrides_both(tmp_path, rc_us):
    ends = outcomes(tmp_path, GREET, DRIVE, (10, DRIVE[1], WIRE_BROKEN, rc_us), quiet(200, WIRE_BROKEN, rc_us), DRIVE)
    assert [end[:2] for end in ends[2:]] == [(1500, 1500)] * 3
    assert ends[3][2] == KILLED


def test_a_fault_in_the_firmware_ends_in_neutral_with_the_watchdog_unfed(tmp_path):
    (idle, _, driving, failed), _ = boot(tmp_path, quiet(200), GREET, DRIVE)
    assert (idle[3], driving[3], failed) == (0, 5, [1500, 1500, None, [200]])


def test_settings_as_notepad_saves_them(tmp_path):
    settings = '{\r\n"twin_mix": 0.5,\r\n"b_neutral_us": 1480, "battery_full_scale_v": 33\r\n}\r\n'
    (tmp_path / "helmbox.json").write_bytes(settings.encode("utf-8-sig"))
    (_, (a_us, b_us, status, _), _), _ = boot(tmp_path, GREET, DRIVE)
    assert (a_us, b_us, status[4]) == (1900, 1680, 16500)


@pytest.mark.parametrize(("text", "words"), [('{"a_neutral_us": 150}', "a_neutral_us must be"), ("{a", "JSON")])
def test_with_bad_settings_there_are_no_pulses_at_all(tmp_path, text, words):
    (tmp_path / "helmbox.json").write_text(text)
    ends, error = boot(tmp_path, GREET)
    assert (ends, words in error) == ([[None, None, None, []]], True)
