"""The fixed-rate loop. However it ends, a boat that it was steering is stopped, if the link can do that."""

import gc
import logging
import math
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from searoom.config.boat import Config, Visibility
from searoom.decision import Decision
from searoom.pilot import Pilot
from searoom.service.opening import open_link, open_port, readable
from searoom.service.ports import Port
from searoom.service.worker import Worker

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
VISIBILITY_SIGNALS: dict[int, Visibility] = {signal.SIGUSR1: "restricted", signal.SIGUSR2: "good"}
STALE_S = 0.2  # a command that took longer to make is dropped
LAST_WORDS_S = 0.3  # of zero thrust, in case the line garbles some


class Service:
    def __init__(self, config: Config, watcher: Callable[[Decision], None]) -> None:
        """Does everything slow, and everything that can be refused. `watcher` must not block."""
        self._period_s = 1.0 / config.loop.rate_hz
        self._watcher = watcher
        self._stopping = self._steering = False
        self._deadline_s, self._ticked_at_s = 0.0, math.inf
        self._visibility: Visibility | None = None
        with ExitStack() as stack:
            self._worker = stack.enter_context(closing(Worker(config.helm)))
            self.pilot = Pilot(config)
            self._worker.wait_until_ready()
            # Opened last, so that no stale fix has queued up in a port by the first tick.
            autopilot = config.autopilot
            self._autopilot = autopilot and stack.enter_context(closing(open_link(autopilot.port, autopilot.baud)))
            self._ports: dict[str, Port] = {self._autopilot.path: self._autopilot} if self._autopilot else {}
            for port in config.inputs:
                if port.port not in self._ports:
                    self._ports[port.port] = stack.enter_context(closing(open_port(port.port, port.baud)))
            self._listened_to = list(self._ports.values())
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
        now_s = time.monotonic()
        late_s, self._ticked_at_s = now_s - self._ticked_at_s - self._period_s, now_s
        if late_s > self._period_s:
            self.pilot.note_overrun(late_s, now_s)
        if answer := self._worker.collect(now_s):
            self.pilot.answer(answer)
        decision = self.pilot.step(now_s)
        if decision.mode == "auto" and not self._steering:
            for note in self.pilot.link.notes():
                log.warning("%s", note)
        self._steering = decision.mode in ("auto", "failsafe")
        if decision.to_autopilot and self._autopilot and time.monotonic() - now_s < STALE_S:
            self._autopilot.write(decision.to_autopilot)
        if request := self.pilot.request:
            self._worker.ask(request, now_s)
        self._watcher(decision)
        self._tend_ports(now_s)

    def _tend_ports(self, now_s: float) -> None:
        for port in self._listened_to:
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
            for port in readable(self._listened_to, left_s):
                self.pilot.feed(port.read(), time.monotonic(), port.source)

    def _last_words(self) -> bool:
        link = self.pilot.link
        if not (self._steering and self._autopilot) or link.takeover:
            return True
        if not link.can_stop:
            log.error("stopped, but the link cannot stop the boat: it holds its course, under power")
            return False
        sent, until_s = False, time.monotonic() + LAST_WORDS_S
        while (now_s := time.monotonic()) < until_s:
            self._autopilot.tend(now_s)
            sent = bool((words := link.halt(now_s)) and self._autopilot.write(words)) or sent
            time.sleep(min(self._period_s, LAST_WORDS_S / 3.0))
        if sent:
            log.info("stopped, with zero thrust")
        else:
            log.error("stopped, but zero thrust could NOT be sent: the boat may still be under power")
        return sent
