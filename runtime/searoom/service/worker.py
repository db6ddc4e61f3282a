"""The models, in a process of their own, where they cannot hold up a tick."""

import signal
import socket
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from msgspec.structs import replace

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom.inference.contract import Answer, Request
from searoom.inference.models import Models


class Worker:
    """One request is out at a time, and it fits the socket's buffer, so sending never blocks."""

    def __init__(self, helm: Helm) -> None:
        ours, theirs = socket.socketpair()
        for end in (ours, theirs):
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**20)
        with theirs:
            command = [sys.executable, "-c", f"import {__name__} as worker; worker.serve({theirs.fileno()})"]
            self._process = subprocess.Popen(command, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, cwd="/")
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
                self._connection.send(request)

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


def serve(descriptor: int) -> None:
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
            connection.send(models.answer(connection.recv()))
