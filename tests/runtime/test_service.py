"""The real process, on pseudo-terminals."""

import json
import select
import signal
import socket
import subprocess
import threading
import time
from contextlib import closing

import numpy as np
import pytest

from helpers import SEAROOM, ais, away, boat_file, free_port, hdt, rmc, searoom, under_way
from searoom.config.boat import Helm
from searoom.inference.contract import RISK_FEATURES, Request
from searoom.inference.models import Models
from searoom.picture.table import MAX_TRACKS
from searoom.service.worker import Worker
from searoom_hil.wires import Pty

PATIENCE_S = 90
HEAD_ON = ais(999000002, away(0, 1500), 8, 180)


class Rig:
    def __init__(self, folder, *flags, inputs=()):
        self.sensors, self.autopilot, self.link = Pty(), Pty(), folder / "gnss"
        self.link.symlink_to(self.sensors.path)
        self.helm_link = folder / "helm"
        self.helm_link.symlink_to(self.autopilot.path)
        tables = "".join(f'[[inputs]]\nport = "{port}"\n' for port in ("gnss", *inputs))
        config = boat_file(folder, f'{tables}[autopilot]\nport = "helm"')
        self.output, self.log, self.received = folder / "decisions", folder / "log", b""
        with self.output.open("wb") as output, self.log.open("wb") as log:
            self.process = subprocess.Popen([*SEAROOM, "run", config, "--json", *flags], stdout=output, stderr=log)

    def until(self, condition, data=None):
        give_up_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < give_up_s, self.log.read_text()
            self.sensors.write(under_way(time.monotonic()) + hdt() + HEAD_ON if data is None else data)
            time.sleep(0.05)
            while select.select([self.autopilot], [], [], 0)[0]:
                self.received += self.autopilot.read()

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    @property
    def thrusts(self):
        return [float(line.split(b",")[1]) for line in self.received.split(b"\n")[:-1] if b"PRC" in line]

    @property
    def latest(self):
        lines = self.output.read_text().split("\n")[:-1]
        return json.loads(lines[-1]) if lines else {"order": None, "alarms": [], "own": {"lat": None}}

    def steered_by(self, author):
        return bool(self.thrusts) and (self.latest["order"] or {}).get("by") == author

    def close(self):
        self.process.kill()
        self.process.wait()
        self.sensors.close()
        self.autopilot.close()


@pytest.fixture
def rig(tmp_path):
    with closing(Rig(tmp_path, "--engage")) as rig:
        rig.until(lambda: rig.steered_by("policy"))
        yield rig


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_told_to_stop_its_last_word_is_zero_thrust(rig, number):
    assert rig.thrusts[-1] > 0
    assert rig.stop(number) == 0
    assert rig.thrusts[-1] == 0
    assert rig.received.count(b"HTC") == len(rig.thrusts)


def test_without_a_position_it_sends_zero_thrust_and_goes_on_sending(rig):
    rig.until(lambda: rig.thrusts[-10:] == [0] * 10, hdt())
    rig.until(lambda: rig.latest["mode"] == "failsafe", hdt())
    assert "position lost" in rig.latest["alarms"][0]


def test_shadow_mode_writes_nothing_and_an_unplugged_port_is_found_again(tmp_path):
    with closing(Rig(tmp_path)) as rig:
        rig.until(lambda: rig.latest["order"])
        rig.sensors.close()
        rig.link.unlink()
        rig.sensors = Pty()
        rig.until(lambda: "is gone" in rig.log.read_text())
        rig.link.symlink_to(rig.sensors.path)
        rig.until(lambda: (rig.latest["own"]["lat"] or 0) > 54.5, rmc((55.0, 10.0), 0))
        assert (rig.stop(), rig.received) == (0, b"")
        assert [rig.log.read_text().count(event) for event in ("is gone", "is back")] == [1, 1]


def test_a_port_that_goes_silent_without_an_error_is_opened_afresh(tmp_path):
    with closing(Rig(tmp_path)) as rig, closing(rig.sensors):
        rig.until(lambda: rig.latest["order"])
        rig.sensors = Pty()  # the old device is still there, and says nothing
        rig.link.unlink()
        rig.link.symlink_to(rig.sensors.path)
        rig.until(lambda: (rig.latest["own"]["lat"] or 0) > 54.5, rmc((55.0, 10.0), 0))


def test_serial_udp_and_tcp_at_once_with_a_server_that_starts_late_and_restarts(tmp_path):
    udp, tcp = ("127.0.0.1", free_port()), ("127.0.0.1", free_port())
    names = ["udp://{}:{}".format(*udp), "tcp://{}:{}".format(*tcp)]
    many = b"".join(ais(100 + n, away(n, 20_000), 0, 0) for n in range(300))  # one long datagram

    def sees(count):
        return lambda: len(rig.latest.get("targets", ())) == count

    with closing(Rig(tmp_path, "--engage", inputs=names)) as rig, socket.socket(type=socket.SOCK_DGRAM) as sender:
        rig.until(lambda: f"input_lost: {names[1]}" in rig.latest["alarms"])
        sender.sendto(many, udp)
        rig.until(sees(301))
        for restarts in range(2):
            with socket.create_server(tcp) as server:
                rig.until(lambda server=server: select.select([server], [], [], 0)[0])
                with server.accept()[0] as client:
                    client.sendall(ais(3 + restarts, away(90, 9000), 0, 0) + b"!AIVDM,1,1,,A,1>")
                    rig.until(sees(302 + restarts))
                    rig.until(lambda: f"input_lost: {names[1]}" not in rig.latest["alarms"])
        # The serial port falls silent, and the network stands in for it.
        rig.until(
            lambda: (
                sender.sendto(under_way(time.monotonic()) + hdt(), udp)
                and names[0] in rig.latest["own"]["position_from"]
            ),
            b"",
        )
        assert rig.latest["mode"] == "auto"


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("", "inputs: there are none"),
        ('[[inputs]]\nport = "udp://10110"', "inputs[0]: udp://10110 is not a port"),
        ('[[inputs]]\nport = "a"\n[autopilot]\nport = "tcp://127.0.0.1:9"', "serial port only"),
        ('[[inputs]]\nport = "a"', "nothing to steer"),
        ('[[inputs]]\nport = "a"\n[autopilot]\nport = "b"\nbaud = 4800', "autopilot.baud"),
        ('[[inputs]]\nport = "absent"\n[autopilot]\nport = "absent"', "absent: cannot open it: No such file"),
    ],
)
def test_bad_wiring_is_one_message(tmp_path, extra, words):
    result = searoom("run", boat_file(tmp_path, extra), "--engage")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_with_the_autopilot_unplugged_it_does_not_claim_to_have_stopped_the_boat(rig):
    rig.helm_link.unlink()
    rig.autopilot.close()
    rig.autopilot = Pty()
    rig.until(lambda: rig.latest["mode"] == "failsafe")
    assert rig.stop() == 1
    assert "could NOT be sent" in rig.log.read_text()


def test_visibility_is_switched_under_way_by_signal(rig):
    rig.process.send_signal(signal.SIGUSR1)
    rig.until(lambda: rig.latest["order"]["rule"] == "19")
    rig.process.send_signal(signal.SIGUSR2)
    rig.until(lambda: rig.latest["order"]["rule"] != "19")
    assert min(rig.thrusts) > 0


def test_a_full_table_does_not_block_the_loop_on_a_stopped_worker():
    request = Request(7, None, np.random.default_rng(0).random((MAX_TRACKS, RISK_FEATURES), np.float32))
    with closing(Worker(Helm())) as worker:
        worker.wait_until_ready()
        worker._process.send_signal(signal.SIGSTOP)
        asking = threading.Thread(target=worker.ask, args=(request, 0.0), daemon=True)
        asking.start()
        asking.join(30)
        assert not asking.is_alive()
        worker._process.send_signal(signal.SIGCONT)
        while (answer := worker.collect(0.0)) is None:
            assert worker._process.poll() is None
            time.sleep(0.01)
    assert np.array_equal(answer.risk, Models(Helm()).answer(request).risk)
