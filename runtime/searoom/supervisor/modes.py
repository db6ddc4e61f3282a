"""The modes, as one table. Only a person's engage leads to auto, so thrust never returns by surprise."""

from collections.abc import Callable
from typing import Literal

from searoom.supervisor.checks import Health

Mode = Literal["shadow", "auto", "failsafe"]
Event = Literal["armed", "failure", "stop"]

TRANSITIONS: dict[tuple[Mode, Event], Mode] = {
    ("shadow", "armed"): "auto",
    ("failsafe", "armed"): "auto",
    ("auto", "failure"): "failsafe",
    ("auto", "stop"): "failsafe",
}

ENGAGE_LAPSES_S = 30.0


class Supervisor:
    def __init__(self) -> None:
        self.mode: Mode = "shadow"
        self.reason = "started"
        self.refusals: tuple[str, ...] = ()
        self.engaging = False
        self._asked_at_s: float | None = None

    def engage(self) -> None:
        self.engaging, self._asked_at_s = self.mode != "auto", None

    def stop(self, reason: str) -> None:
        self.engaging, self.refusals = False, ()
        self._handle("stop", reason)

    def update(self, now_s: float, health: Health, check: Callable[[], tuple[str, ...]]) -> None:
        if self.engaging:
            self._try_to_arm(now_s, check)
        if failure := health.failure():
            self._handle("failure", failure)

    def _try_to_arm(self, now_s: float, check: Callable[[], tuple[str, ...]]) -> None:
        if self._asked_at_s is None:
            self._asked_at_s = now_s
        if now_s - self._asked_at_s > ENGAGE_LAPSES_S:
            self.engaging = False
            return
        self.refusals = check()
        if not self.refusals:
            self.engaging = False
            self._handle("armed", "engaged")

    def _handle(self, event: Event, reason: str) -> None:
        if mode := TRANSITIONS.get((self.mode, event)):
            self.mode, self.reason = mode, reason
