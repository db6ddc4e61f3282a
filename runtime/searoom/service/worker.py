"""The models, in a process of their own, where they cannot hold up a tick."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom.inference.contract import RISK_FEATURES, Answer, Request
from searoom.inference.models import Models


class Worker:
    """One request is out at a time. Its risk rows could fill the socket and block the loop, so they go by memory."""

    def __init__(self, helm: Helm) -> None:
        ours, theirs = socket.socketpair()
        self._rows = os.memfd_create("risk")
        with theirs:
            descriptors = (theirs.fileno(), self._rows)
            command = [sys.executable, "-c", f"import {__name__} as worker; worker.serve{descriptors}"]
            self._process = subprocess.Popen(command, pass_fds=descriptors, stdin=subprocess.DEVNULL, cwd="/")
        self._connection = Connection(ours.detach())
        self._connection.send(replace(helm, models=helm.models and str(Path(helm.models).resolve())))
        self._idle = False

    def wait_until_ready(self) -> None:
        if problem := self._connection.recv():
            raise InputError(problem)
        self._idle = True

    def ask(self, request: Request) -> None:
        if self._idle:
            self._idle = False
            with suppress(OSError):
                size = os.pwrite(self._rows, request.risk.data, 0)
                self._connection.send((request.number, request.policy, size))

    def collect(self) -> Answer | None:
        """A dead worker just never answers."""
        with suppress(OSError, EOFError):
            if not self._idle and self._connection.poll():
                answer: Answer = self._connection.recv()
                self._idle = True
                return answer
        return None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._connection.close()
        os.close(self._rows)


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
