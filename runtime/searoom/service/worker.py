"""The models, in a process of their own, where they cannot hold up a tick."""

import logging
import math
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec.structs import replace

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom.inference.contract import RISK_FEATURES, Answer, Request
from searoom.inference.models import Models

log = logging.getLogger(__name__)

HUNG_S, SLOWEST_START_S = 2.0, 60.0
FIRST_REST_S, LONGEST_REST_S = 0.5, 30.0
NICENESS = 5  # loading an engine takes a whole core


class Worker:
    """One request is out at a time. Its risk rows could fill the socket and block the loop, so they go by memory.

    A process that dies, hangs or answers wrongly is replaced, and nothing here waits for one.
    """

    def __init__(self, helm: Helm) -> None:
        self._helm = replace(helm, models=helm.models and str(Path(helm.models).resolve()))
        self._rows, self._rest_s, self._asked_rows = os.memfd_create("risk"), FIRST_REST_S, 0
        self._state: Literal["starting", "idle", "busy", "down"] = "down"
        self._until_s = math.inf
        self._start()

    def wait_until_ready(self) -> None:
        if problem := self._connection.recv():
            raise InputError(problem)
        self._state = "idle"

    def ask(self, request: Request, now_s: float) -> None:
        if self._state == "idle":
            self._state, self._until_s, self._asked_rows = "busy", now_s + HUNG_S, len(request.risk)
            with suppress(OSError):  # which `collect` meets too
                size = os.pwrite(self._rows, request.risk.data, 0)
                self._connection.send((request.number, request.policy, size))

    def collect(self, now_s: float) -> Answer | None:
        """Once a tick."""
        try:
            if self._state == "down":
                if now_s >= self._until_s and self._process.poll() is not None:
                    self._until_s = now_s + SLOWEST_START_S
                    self._start()
            elif self._connection.poll():
                return self._take(self._connection.recv(), now_s)
            elif self._state != "idle" and now_s > self._until_s:
                self._give_up("does not answer", now_s)
        except (OSError, EOFError):
            self._give_up("is not running", now_s)
        return None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._connection.close()
        os.close(self._rows)

    def _start(self) -> None:
        ours, theirs = socket.socketpair()
        self._connection = Connection(ours.detach())
        with theirs:
            descriptors = (theirs.fileno(), self._rows)
            command = [sys.executable, "-c", f"import {__name__} as worker; worker.serve{descriptors}"]
            self._process = subprocess.Popen(command, pass_fds=descriptors, stdin=subprocess.DEVNULL, cwd="/")
        os.setpriority(os.PRIO_PROCESS, self._process.pid, max(os.nice(0), NICENESS))
        self._connection.send(self._helm)
        self._state = "starting"

    def _take(self, said: Answer | str | None, now_s: float) -> Answer | None:
        self._state = "idle"
        if said is None:
            log.info("the models are running again")
        elif isinstance(said, str):
            self._give_up(f"cannot start: {said}", now_s)
        elif said.has_sound_scores() and said.has_sound_risk(self._asked_rows):
            self._rest_s = FIRST_REST_S
        else:
            self._give_up("gave a wrong answer", now_s)
        return said if isinstance(said, Answer) else None

    def _give_up(self, why: str, now_s: float) -> None:
        log.warning("the inference worker %s; starting another in %g s", why, self._rest_s)
        self._process.kill()
        self._connection.close()
        self._state, self._until_s = "down", now_s + self._rest_s
        self._rest_s = min(2.0 * self._rest_s, LONGEST_REST_S)


def serve(descriptor: int, rows: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the loop decides when to stop
    connection = Connection(descriptor)
    with suppress(EOFError, OSError):
        try:
            models = Models(connection.recv())
        except InputError as error:
            connection.send(str(error))
            return
        connection.send(None)
        while True:
            number, policy, size = connection.recv()
            risk = np.frombuffer(os.pread(rows, size, 0), np.float32).reshape(-1, RISK_FEATURES)
            connection.send(models.answer(Request(number, policy, risk)))
