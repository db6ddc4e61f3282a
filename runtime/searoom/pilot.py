"""Bytes in, decisions out. No I/O and no clock, so the boat, the bench and a replay all sail the same code."""

import math
from collections.abc import Callable
from os import PathLike

from searoom.bridge import bridge_from
from searoom.config.boat import Config, Visibility, load_config
from searoom.conning import Conning
from searoom.decision import Decision
from searoom.fitting import Fitting
from searoom.helm.navigator import Navigator
from searoom.inference.contract import Answer, Request
from searoom.inference.models import Models
from searoom.inputs import Inputs
from searoom.kernel import compile_entries
from searoom.links.contract import Command
from searoom.links.kinds import link_for
from searoom.lookout import Lookout
from searoom.oversight import Oversight
from searoom.picture.table import MAX_TRACKS
from searoom.picture.voyage import Voyage, load_voyage
from searoom.records import freeze, raw_bytes
from searoom.rules.contact import Contact
from searoom.supervisor import alarms
from searoom.watch import Watch
from searoom.wire.reports import Charge

Adviser = Callable[[Request], Answer]

_LONGEST_TICK_S = 2.0
_OVERFLOW_ALARM_S = 10.0
_AUTOPILOT = b"APMAV"  # stands for a sentence's address, in what the link reports


class Pilot:
    """With an `adviser`, each request is answered in this process and used on the next tick.

    Without one, the caller takes `request` after each step and hands the reply to `answer`.
    """

    def __init__(
        self,
        config: Config,
        adviser: Adviser | None = None,
        *,
        voyage: Voyage | None = None,
        watch: type[Watch] = Watch,
    ) -> None:
        """`voyage` stands in for the configuration's route, chart and fence."""
        voyage = voyage or load_voyage(config)
        compile_entries()
        bridge = self._bridge = bridge_from(config)
        bridge.has_route = bool(voyage.marks)
        self.config, self.limits, self.link = config, bridge.limits, link_for(config)
        self.inputs = Inputs([port.port for port in config.inputs])
        self._fitting, self._lookout = Fitting(config, voyage, bridge, self.link), Lookout(config, bridge)
        self._conning = Conning(self.link, bridge, self._lookout)
        self._oversight = Oversight(config, bridge, self.link, self._lookout, self._fitting, self._conning)
        self._supervisor = self._oversight.supervisor
        self.watch = watch(bridge, voyage.chart.tree, use_policy=config.helm.proposer == "policy")
        self._adviser = adviser
        self._own, self._standing = bridge.own, bridge.standing
        self._contacts = Contact.rows(MAX_TRACKS)
        self._contact_bytes = raw_bytes(self._contacts)
        self._autopilot_port = config.autopilot and config.autopilot.port
        self._ports_read = {port.port for port in config.inputs}
        self._now_s = -math.inf
        self._stepped_at_s: float | None = None

    @classmethod
    def from_config(cls, path: str | PathLike[str]) -> "Pilot":
        config = load_config(path)
        return cls(config, Models(config.helm).answer)

    @property
    def request(self) -> Request | None:
        """What the last step asked of the models, if anything."""
        return self.watch.request

    def answer(self, answer: Answer) -> None:
        self.watch.take(answer)

    @property
    def navigator(self) -> Navigator:
        return self._fitting.navigator

    def engage(self) -> None:
        """Sail the route, from where it was left, once the pre-arm checks pass. Lapses if that takes over 30 s."""
        self._oversight.ask("route")

    def hold(self) -> None:
        """Keep station here, and still keep clear. It engages, if the boat was not being steered."""
        self._oversight.ask("hold")

    def go_home(self) -> None:
        """Sail to the recovery point, and hold there. It engages, if the boat was not being steered."""
        self._oversight.ask("return")

    def stop(self, reason: str | None = None) -> None:
        """Zero thrust until engaged again."""
        self._supervisor.handle({"stop": reason})

    def take_over(self) -> None:
        """A person has the helm, by some means that the link does not show."""
        self._supervisor.handle({"takeover": None})

    def set_visibility(self, visibility: Visibility) -> None:
        """Rule 19 replaces the rules for vessels in sight, for encounters under way too."""
        if visibility not in ("good", "restricted"):
            raise ValueError(f'visibility must be "good" or "restricted", not {visibility!r}')
        self.limits.restricted = visibility == "restricted"

    def feed(self, data: bytes, now_s: float, source: str = "") -> None:
        """Take in bytes from a port, cut anywhere. Give each its own `source`, and the autopilot its `port`."""
        now_s = self._advance(now_s)
        if source == self._autopilot_port:
            self._hear_autopilot(data, now_s, source)
            if source not in self._ports_read:
                return
        port = self.inputs[source]
        for address, report in port.feed(data, now_s):
            if isinstance(report, Charge):
                self._oversight.gauge.take(report, self.link.bounds.low_v, now_s)
            else:
                self._lookout.take(report, port, address, now_s)

    def note_port(self, source: str, *, is_open: bool) -> None:
        """Say that a port has gone, or is back. When it goes, any half of a sentence from it is dropped."""
        if source == self._autopilot_port:
            self.link.note_port(self._now_s, is_open=is_open)
            if source not in self._ports_read:
                return
        self.inputs[source].is_open = is_open
        if not is_open:
            self.inputs.interrupt(source)

    def note_overrun(self, late_s: float, now_s: float) -> None:
        """Say that the tick now due is so late. A caller may step at any pace, so only it knows."""
        self._oversight.timekeeping.note_overrun(late_s, self._advance(now_s))

    def step(self, now_s: float) -> Decision:
        now_s = self._advance(now_s)
        last_s = now_s - 1.0 / self.config.loop.rate_hz if self._stepped_at_s is None else self._stepped_at_s
        dt_s, self._stepped_at_s = min(now_s - last_s, _LONGEST_TICK_S), now_s
        instruments, table, supervisor = self._lookout.instruments, self._lookout.traffic.table, self._supervisor
        self._supervise(now_s)

        placed = self._lookout.is_placed(now_s)
        self.watch.request = None
        if placed:
            self._keep_watch(now_s, dt_s)
        command, to_autopilot = self._con(now_s, dt_s)
        if self._adviser is not None and self.watch.request is not None:
            self.watch.take(self._adviser(self.watch.request))

        return Decision(
            now_s,
            supervisor.mode,
            supervisor.state,
            supervisor.reason,
            command,
            to_autopilot,
            self._fitting.navigator.has_arrived,
            instruments.reported(now_s),
            freeze(self._own),
            freeze(self._standing) if placed else None,
            table.frozen(),
            self._contact_bytes[: table.used_rows].tobytes(),
            self._alarms(now_s),
        )

    def _advance(self, now_s: float) -> float:
        """Time never runs backwards here, whatever order the callers' stamps come in."""
        if not math.isfinite(now_s):
            raise ValueError(f"now_s must be a finite number of seconds, not {now_s}")
        if now_s > self._now_s:
            self._now_s = float(now_s)
            self._lookout.advance(self._now_s)
        return self._now_s

    def _hear_autopilot(self, data: bytes, now_s: float, port: str) -> None:
        for report in self.link.hear(data, now_s):
            if isinstance(report, Charge):
                self._oversight.gauge.take(report, self.link.bounds.low_v, now_s)
            else:  # after every other port, in the order of preference
                self._lookout.instruments.take(report, len(self._ports_read) + 1, port, _AUTOPILOT, now_s)

    def _supervise(self, now_s: float) -> None:
        if self._fitting.refit(is_steering=self._supervisor.mode == "auto"):
            self._bridge.has_route = bool(self.navigator.route.plan)
            self.watch.rechart(self._fitting.chart.tree)
            self._oversight.relocate()
        if self._oversight.update(now_s):  # advice and roles from before were for a boat that someone else steered
            self._contacts["known_serial"][:] = -1
            self.watch.start_afresh()

    def _keep_watch(self, now_s: float, dt_s: float) -> None:
        navigator, lookout = self._fitting.navigator, self._lookout
        if self._supervisor.state == "hold":
            navigator.keep_station()
        route, contacts = navigator.route, self._contacts[: lookout.traffic.table.used_rows]
        if route.plan and not route.joined:
            navigator.join(lookout.position())
        lookout.draw(route.ahead, contacts, self._fitting.chart.origin, dt_s)
        passed, obstructed = self.watch.keep(contacts, now_s, dt_s)
        if passed:
            navigator.pass_mark()
        elif route.plan and (obstructed or navigator.busy):
            berths = self.watch.berths[: self._bridge.berth_count]
            navigator.tend(lookout.position(), berths, now_s, obstructed=obstructed)

    def _con(self, now_s: float, dt_s: float) -> tuple[Command | None, bytes]:
        supervisor = self._supervisor
        if supervisor.mode == "auto":
            return self._conning.drive(now_s, dt_s)
        if supervisor.mode == "failsafe":
            return self._conning.halt(now_s, dt_s)
        return self._conning.stand_by(now_s, dt_s, engaging=supervisor.wanted is not None)

    def _alarms(self, now_s: float) -> tuple[str, ...]:
        raised = self._oversight.alarms(now_s)
        if self.watch.models_silent:
            raised += (alarms.MODELS_SILENT,)
        if now_s - max(self._lookout.traffic.table.overflowed_at_s, self._bridge.crowded_at_s) < _OVERFLOW_ALARM_S:
            raised += (alarms.TOO_MANY_TARGETS,)
        return raised + tuple(map(alarms.input_lost, self.inputs.lost(now_s)))
