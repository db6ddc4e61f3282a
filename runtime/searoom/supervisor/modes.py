"""Runs the table, and takes a person's requests through the pre-arm checks."""

from collections.abc import Callable, Mapping

from searoom.supervisor.table import MODES, STEERING, TABLE, Event, Mode, State, Task

ENGAGE_LAPSES_S = 30.0
_REASONS: dict[Task, str] = {"route": "engaged", "hold": "told to hold", "return": "told to return"}

Events = Mapping[Event, str | None]  # those that hold now, each with its own reason if it has one


class Supervisor:
    def __init__(self) -> None:
        self.state: State = "shadow"
        self.mode: Mode = "shadow"
        self.reason = "started"
        self.refusals: tuple[str, ...] = ()
        self.wanted: Task | None = None
        self._asked_at_s: float | None = None
        self._before: Events = {}

    def ask(self, task: Task) -> None:
        self.wanted, self._asked_at_s = None if task == self.state else task, None

    def handle(self, events: Events) -> None:
        """A takeover or a stop also withdraws a request, and so does a failsafe."""
        for row in TABLE if events else ():
            if row.event in events and not (row.at_onset and row.event in self._before):
                acts = self.state in row.leaves
                if acts:
                    self._enter(row.enters, events[row.event] or row.reason)
                if self.wanted and (row.event in ("takeover", "stop") or (acts and row.enters not in STEERING)):
                    self.wanted, self.refusals = None, (events[row.event] or row.reason,)

    def update(self, now_s: float, events: Events, check: Callable[[Task], tuple[str, ...]]) -> None:
        self.handle(events)
        self._before = events
        if self.wanted is None:
            return
        if self._asked_at_s is None:
            self._asked_at_s = now_s
        if now_s - self._asked_at_s > ENGAGE_LAPSES_S:
            self.wanted = None
            return
        self.refusals = check(self.wanted)
        if not self.refusals:
            self._enter(self.wanted, _REASONS[self.wanted])
            self.wanted = None

    def _enter(self, state: State, reason: str) -> None:
        self.state, self.mode, self.reason = state, MODES[state], reason
