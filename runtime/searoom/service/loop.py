"""The fixed-rate loop. However it ends, a boat that it was steering is left with zero thrust."""

import gc
import logging
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from searoom.config.boat import Config, Visibility
from searoom.decision import Decision
from searoom.pilot import Pilot
from searoom.service.opening import open_port, readable
from searoom.service.ports import Port, SerialPort
from searoom.service.worker import Worker
from searoom.wire import htc

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
VISIBILITY_SIGNALS: dict[int, Visibility] = {signal.SIGUSR1: "restricted", signal.SIGUSR2: "good"}
LINK_LOST_S = 5.0
LAST_WORDS = 3  # ticks of zero thrust, in case the line garbles one


class Service:
    def __init__(self, config: Config, watcher: Callable[[Decision], None]) -> None:
        """Does everything slow, and everything that can be refused. `watcher` must not block."""
        self._period_s = 1.0 / config.loop.rate_hz
        self._watcher = watcher
        self._stopping = self._steering = False
        self._deadline_s = self._commanded_at_s = 0.0
        self._visibility: Visibility | None = None
        with ExitStack() as stack:
            self._worker = stack.enter_context(closing(Worker(config.helm)))
            self.pilot = Pilot(config)
            self._worker.wait_until_ready()
            # Opened last, so that no stale fix has queued up in a port by the first tick.
            autopilot = config.autopilot
            self._autopilot = autopilot and stack.enter_context(closing(SerialPort(autopilot.port, autopilot.baud)))
            self._ports: dict[str, Port] = {self._autopilot.path: self._autopilot} if self._autopilot else {}
            for port in config.inputs:
                if port.port not in self._ports:
                    self._ports[port.port] = stack.enter_context(closing(open_port(port.port, port.baud)))
            self._inputs = [self._ports[path] for path in dict.fromkeys(port.port for port in config.inputs)]
            self._resources = stack.pop_all()

    def run(self) -> bool:
        """Until told to stop. False if the boat may have been left under power."""
        for number in STOP_SIGNALS:
            signal.signal(number, self._stop)
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # Ctrl-Z would leave the last command in force
        for switch in VISIBILITY_SIGNALS:
            signal.signal(switch, self._note_visibility)
        gc.freeze()  # or a full collection would walk all of numba in the middle of a tick
        self._deadline_s = time.monotonic()
        log.info("running at %g Hz", 1.0 / self._period_s)
        with self._resources:
            try:
                while not self._stopping:
                    self._tick()
                    self._read_until(self._next_deadline_s())
            finally:
                stopped = self._last_words()
        return stopped

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _note_visibility(self, number: int, _: object) -> None:
        self._visibility = VISIBILITY_SIGNALS[number]  # a handler may run in the middle of a tick

    def _tick(self) -> None:
        visibility, self._visibility = self._visibility, None
        if visibility:
            self.pilot.set_visibility(visibility)
            log.info("visibility: %s", visibility)
        if answer := self._worker.collect():
            self.pilot.answer(answer)
        now_s = time.monotonic()
        decision = self.pilot.step(now_s)
        if decision.command is not None and self._autopilot:
            self._steering = True
            if self._autopilot.write(htc.encode(decision.command)):
                self._commanded_at_s = now_s
            elif now_s - self._commanded_at_s > LINK_LOST_S:  # so that thrust does not return with the port
                self.pilot.stop("the autopilot's port is gone")
        if request := self.pilot.request:
            self._worker.ask(request)
        self._watcher(decision)
        self._tend_ports(now_s)

    def _tend_ports(self, now_s: float) -> None:
        if self._autopilot and self._autopilot not in self._inputs:
            self._autopilot.tend(now_s)
        for port in self._inputs:
            if port is not self._autopilot:  # which may have nothing to say, and must not be interrupted
                port.watch(now_s)
            if port.fileno() < 0:
                self.pilot.note_port(port.path, is_open=False)
            port.tend(now_s)
            if port.is_up:
                self.pilot.note_port(port.path, is_open=True)

    def _next_deadline_s(self) -> float:
        """Deadlines are absolute, so lateness does not add up. Missed ones are skipped, not sent in a burst."""
        missed = int((time.monotonic() - self._deadline_s) / self._period_s)
        if missed > 0:
            log.warning("missed %d ticks", missed)
        self._deadline_s += (1 + missed) * self._period_s
        return self._deadline_s

    def _read_until(self, deadline_s: float) -> None:
        while (left_s := deadline_s - time.monotonic()) > 0.0:
            for port in readable(self._inputs, left_s):
                self.pilot.feed(port.read(), time.monotonic(), port.source)

    def _last_words(self) -> bool:
        if not (self._steering and self._autopilot):
            return True
        sent = False
        for _ in range(LAST_WORDS):
            self._autopilot.tend(time.monotonic())
            sent = self._autopilot.write(htc.encode(htc.NEUTRAL)) or sent
            time.sleep(max(0.0, self._next_deadline_s() - time.monotonic()))
        if sent:
            log.info("stopped, with zero thrust")
        else:
            log.error("stopped, but zero thrust could NOT be sent: the boat may still be under power")
        return sent
