"""Bytes in, decisions out. No I/O and no clock, so the boat, the bench and a replay all sail the same code."""

import math
from collections.abc import Callable
from itertools import starmap
from os import PathLike

from searoom.bridge import bridge_from, steer
from searoom.config.boat import Config, Visibility, load_config
from searoom.decision import Decision
from searoom.errors import InputError
from searoom.helm.navigator import Navigator
from searoom.inference.contract import Answer, Request
from searoom.inference.models import Models
from searoom.inputs import Inputs
from searoom.kernel import compile_entries
from searoom.lookout import Lookout
from searoom.picture.chart import OUTSIDE_FENCE
from searoom.picture.table import MAX_TRACKS
from searoom.picture.voyage import Voyage, load_voyage
from searoom.records import freeze, raw_bytes
from searoom.rules.contact import Contact
from searoom.supervisor import alarms
from searoom.supervisor.checks import Health, refusals
from searoom.supervisor.modes import Supervisor
from searoom.watch import Watch
from searoom.wire.htc import NEUTRAL, Command

Adviser = Callable[[Request], Answer]

_LONGEST_TICK_S = 2.0
_OVERFLOW_ALARM_S = 10.0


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
        waypoints, self._chart = voyage or load_voyage(config)
        compile_entries()
        bridge = self._bridge = bridge_from(config)
        bridge.has_route = bool(waypoints)
        self.config, self.limits = config, bridge.limits
        self.inputs = Inputs([port.port for port in config.inputs])
        self.watch = watch(bridge, self._chart.tree, use_policy=config.helm.proposer == "policy")
        try:
            self.navigator = Navigator(waypoints, self._chart, bridge.hull, bridge.limits, bridge.margins, bridge.legs)
        except InputError as error:
            raise InputError(f"{config.mission.route or 'route'}: {error}") from None
        self._adviser = adviser
        self._own, self._legs, self._standing = bridge.own, bridge.legs, bridge.standing
        self._contacts = Contact.rows(MAX_TRACKS)
        self._contact_bytes = raw_bytes(self._contacts)
        self._lookout = Lookout(config, bridge, self._chart.origin)
        self._supervisor = Supervisor()
        self._steering = self._off_track = False
        self._whereabouts: tuple[float, str | None] = (-math.inf, None)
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

    def engage(self) -> None:
        """Steer as soon as the pre-arm checks pass. Lapses if that takes over 30 s."""
        self._supervisor.engage()

    def stop(self, reason: str = "told to stop") -> None:
        """Command zero thrust until engaged again."""
        self._supervisor.stop(reason)

    def set_visibility(self, visibility: Visibility) -> None:
        """Rule 19 replaces the rules for vessels in sight, for encounters under way too."""
        if visibility not in ("good", "restricted"):
            raise ValueError(f'visibility must be "good" or "restricted", not {visibility!r}')
        self.limits.restricted = visibility == "restricted"

    def feed(self, data: bytes, now_s: float, source: str = "") -> None:
        """Take in bytes from a port, cut anywhere. Give each port its own `source`."""
        port, now_s = self.inputs[source], self._advance(now_s)
        for address, report in port.feed(data, now_s):
            self._lookout.take(report, port, address, now_s)

    def note_port(self, source: str, *, is_open: bool) -> None:
        """Say that a port has gone, or is back. When it goes, any half of a sentence from it is dropped."""
        self.inputs[source].is_open = is_open
        if not is_open:
            self.inputs.interrupt(source)

    def step(self, now_s: float) -> Decision:
        now_s = self._advance(now_s)
        last_s = now_s - 1.0 / self.config.loop.rate_hz if self._stepped_at_s is None else self._stepped_at_s
        dt_s, self._stepped_at_s = min(now_s - last_s, _LONGEST_TICK_S), now_s
        instruments, table = self._lookout.instruments, self._lookout.traffic.table
        health = self._health(now_s)
        self._supervise(now_s, health)

        placed = self._lookout.is_placed(now_s)
        self.watch.request = None
        if placed:
            self._keep_watch(now_s, dt_s)
        command = self._command(now_s, dt_s)
        if self._adviser is not None and self.watch.request is not None:
            self.watch.take(self._adviser(self.watch.request))

        return Decision(
            now_s,
            self._supervisor.mode,
            command,
            bool(self._legs.arrived),
            instruments.reported(now_s),
            freeze(self._own),
            freeze(self._standing) if placed else None,
            table.frozen(),
            self._contact_bytes[: table.used_rows].tobytes(),
            self._alarms(now_s, health),
            self._supervisor.reason,
        )

    def _advance(self, now_s: float) -> float:
        """Time never runs backwards here, whatever order the callers' stamps come in."""
        if not math.isfinite(now_s):
            raise ValueError(f"now_s must be a finite number of seconds, not {now_s}")
        if now_s > self._now_s:
            self._now_s = float(now_s)
            self._lookout.advance(self._now_s)
        return self._now_s

    def _health(self, now_s: float) -> Health:
        instruments = self._lookout.instruments
        if instruments.fix.at_s > self._whereabouts[0] and len(self._chart.tree):
            self._whereabouts = (instruments.fix.at_s, self._chart.objection(self._lookout.position()))
            # From outside the fence, the way back in is across it.
            self._bridge.margins.heeds_fence = self._whereabouts[1] != OUTSIDE_FENCE
        return Health(now_s - instruments.fix.at_s, now_s - instruments.heading_rad.at_s, self._whereabouts[1])

    def _supervise(self, now_s: float, health: Health) -> None:
        def check() -> tuple[str, ...]:
            has_waters = self.config.mission.open_water or self._chart.bounds_the_water
            return refusals(bool(self.navigator.route.plan), has_waters, health, self._lookout.instruments, now_s)

        self._supervisor.update(now_s, health, check)
        steering = self._supervisor.mode == "auto"
        if steering != self._steering:
            self._bridge.steering = self._steering = steering
            self._off_track = False
            if steering:  # advice and roles from before were for a boat that someone else was steering
                self._contacts["known_serial"][:] = -1
                self.watch.start_afresh()
                self.navigator.restart()

    def _keep_watch(self, now_s: float, dt_s: float) -> None:
        navigator, lookout = self.navigator, self._lookout
        route, contacts = navigator.route, self._contacts[: lookout.traffic.table.used_rows]
        if route.plan and not route.joined:
            navigator.join(lookout.position())
        lookout.draw(route.ahead, contacts, dt_s)
        passed, obstructed = self.watch.keep(contacts, now_s, dt_s)
        if passed:
            navigator.pass_mark()
        elif route.plan and (obstructed or navigator.busy):
            berths = self.watch.berths[: self._bridge.berth_count]
            navigator.tend(lookout.position(), berths, now_s, obstructed=obstructed)

    def _command(self, now_s: float, dt_s: float) -> Command | None:
        if self._steering:
            rudder_rad, thrust, self._off_track = steer(self._bridge, dt_s)
            self._lookout.expect(rudder_rad, thrust)
            return Command(round(math.degrees(rudder_rad), 2), round(thrust, 3))
        if self._supervisor.mode == "failsafe":
            self._lookout.expect(0.0, 0.0)
            return NEUTRAL
        seen_rad = self._lookout.instruments.rudder_rad.fresh(now_s)
        self._lookout.expect(math.nan if seen_rad is None else seen_rad, math.nan)
        return None

    def _alarms(self, now_s: float, health: Health) -> tuple[str, ...]:
        raised = tuple(alarms.own_ship_alarms(self._supervisor, health))
        if self._off_track:
            raised += (alarms.OFF_TRACK,)
        if self.navigator.no_way:
            raised += (alarms.NO_WAY,)
        if self.watch.models_silent:
            raised += (alarms.MODELS_SILENT,)
        if now_s - max(self._lookout.traffic.table.overflowed_at_s, self._bridge.crowded_at_s) < _OVERFLOW_ALARM_S:
            raised += (alarms.TOO_MANY_TARGETS,)
        raised += tuple(map(alarms.input_lost, self.inputs.lost(now_s)))
        return raised + tuple(starmap(alarms.sources_disagree, self._lookout.instruments.disputes(now_s)))
