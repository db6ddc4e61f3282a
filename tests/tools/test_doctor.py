import socket
import termios
import threading
from contextlib import closing, contextmanager

import pytest

from helpers import ais, away, boat_file, free_port, hdt, rmc, searoom
from searoom.config.boat import Vessel
from searoom_hil.scenario import Scenario
from searoom_hil.wires import Pty
from searoom_hil.world import World


@contextmanager
def repeating(send):
    done = threading.Event()

    def loop():
        while not done.wait(0.1):
            send()

    (thread := threading.Thread(target=loop)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def instrument(data, speed=termios.B38400):
    """A listener at any other baud rate gets noise, as from a real wire."""
    noise = b"\x80\xf8\x00\xfe" * 100
    with closing(Pty()) as pty, repeating(lambda: pty.write(data if termios.tcgetattr(pty)[4] == speed else noise)):
        yield pty.path


def test_it_says_what_each_port_carries(tmp_path):
    number, traffic = free_port(), ais(7, away(0, 900), 5, 0)
    with (
        instrument(rmc() + hdt(12.0)) as path,
        socket.socket(type=socket.SOCK_DGRAM) as sender,
        repeating(lambda: sender.sendto(traffic, ("127.0.0.1", number))),
    ):
        boat_file(
            tmp_path, f'[[inputs]]\nport = "{path}"\n[[inputs]]\nport = "udp://127.0.0.1:{number}"\n[loop]\nrate_hz = 2'
        )
        result = searoom("doctor", cwd=tmp_path)
    assert result.returncode == 0, result.stdout
    assert f"ok    {path}: 38400 baud: position (GPRMC), course and speed (GPRMC), heading (HEHDT)" in result.stdout
    assert f"ok    udp://127.0.0.1:{number}: AIS (AIVDM)" in result.stdout
    assert f"ok    heading: 12.0° true, from HEHDT on {path}" in result.stdout


@pytest.mark.parametrize(
    ("data", "speed", "words"),
    [
        (rmc(), termios.B9600, "talks at 9600 baud: set baud = 9600"),
        (b"$HCHDM,10.0,M\r\n" * 9, termios.B4800, "sentences at 4800 baud with no good checksum"),
        (rmc(), termios.B300, "data, but no NMEA 0183"),
    ],
)
def test_it_finds_the_baud_rate_or_says_why_not(tmp_path, data, speed, words):
    with instrument(data, speed) as path:
        result = searoom("doctor", boat_file(tmp_path, f'[[inputs]]\nport = "{path}"\n[[inputs]]\nport = "absent"'))
    assert result.returncode == 1
    assert f"FAIL  {path}: {words}" in result.stdout
    assert "absent: cannot open it: No such file" in result.stdout


@pytest.mark.parametrize(("kind", "other"), [("helmbox", "mavlink"), ("mavlink", "helmbox")])
def test_it_listens_for_an_autopilot_that_speaks_first(tmp_path, kind, other):
    world = World(Scenario(Vessel(preset="launch"), ((0, 0),), link=kind))
    world.run_autopilot(0.0)
    with instrument(world.replies()) as path:
        for configured, words in ((kind, f"ok    {path}: "), (other, f"FAIL  {path}: ")):
            result = searoom("doctor", boat_file(tmp_path, f'[autopilot]\nkind = "{configured}"\nport = "{path}"'))
            assert words in result.stdout
