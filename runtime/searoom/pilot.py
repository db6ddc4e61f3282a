"""Bytes in, decisions out. No I/O and no clock, so the boat, the bench and a replay all sail the same code."""

import math
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from searoom.bridge import Bridge, bridge_from, steer
from searoom.config.boat import Config, load_config
from searoom.decision import Decision
from searoom.helm.guidance import ARRIVAL_M
from searoom.inference import Answer, Models, Request
from searoom.kernel import compile_entries
from searoom.lookout import Lookout
from searoom.picture.estimator import COAST_S
from searoom.picture.gpx import read_route
from searoom.picture.route import Route
from searoom.picture.traffic import MAX_TRACKS
from searoom.records import freeze, raw_bytes
from searoom.rules.contact import Contact
from searoom.supervisor import alarms
from searoom.supervisor.checks import Health, health_of, refusals
from searoom.supervisor.modes import Supervisor
from searoom.watch import Watch
from searoom.wire.htc import NEUTRAL, Command
from searoom.wire.reader import Reader
from searoom.wire.reports import Fix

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
        waypoints: Sequence[Fix] | None = None,
        watch: type[Watch] = Watch,
    ) -> None:
        if waypoints is None:
            waypoints = read_route(Path(config.mission.route)) if config.mission.route else ()
        compile_entries()
        self.config = config
        self.readers: dict[str, Reader] = {}
        self._adviser = adviser
        self._route = Route(waypoints)
        self._bridge: Bridge = bridge_from(config)
        self._bridge.has_route = bool(waypoints)
        self._own, self._legs, self._standing = self._bridge.own, self._bridge.legs, self._bridge.standing
        self.limits = self._bridge.limits
        self._contacts = Contact.rows(MAX_TRACKS)
        self._contact_bytes = raw_bytes(self._contacts)
        self._lookout = Lookout(config, self._bridge)
        self.watch = watch(self._bridge, use_policy=config.helm.proposer == "policy")
        self._supervisor = Supervisor()
        self._steering = False
        self._now_s = -math.inf
        self._stepped_at_s: float | None = None

    @classmethod
    def from_config(cls, path: str | PathLike[str]) -> "Pilot":
        config = load_config(path)
        return cls(config, Models(config.helm.models).answer)

    @property
    def request(self) -> Request | None:
        """What the last step asked of the models, if anything."""
        return self.watch.request

    def answer(self, answer: Answer) -> None:
        self.watch.take(answer)

    def engage(self) -> None:
        """Steer as soon as the pre-arm checks pass. Lapses if that takes over 30 s."""
        self._supervisor.engage()

    def stop(self) -> None:
        """Command zero thrust until engaged again."""
        self._supervisor.stop()

    def feed(self, data: bytes, now_s: float, source: str = "") -> None:
        """Take in bytes from a port, cut anywhere. Give each port its own `source`."""
        reader = self.readers.get(source) or self.readers.setdefault(source, Reader())
        now_s = self._advance(now_s)
        for report in reader.feed(data, now_s):
            self._lookout.take(report, now_s)

    def step(self, now_s: float) -> Decision:
        now_s = self._advance(now_s)
        last_s = now_s - 1.0 / self.config.loop.rate_hz if self._stepped_at_s is None else self._stepped_at_s
        dt_s, self._stepped_at_s = min(now_s - last_s, _LONGEST_TICK_S), now_s
        instruments, traffic = self._lookout.instruments, self._lookout.traffic
        health = health_of(instruments, now_s)
        self._supervise(now_s, health)

        placed = health.fix_age_s <= COAST_S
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
            traffic.frozen(),
            self._contact_bytes[: traffic.used_rows].tobytes(),
            traffic.names,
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

    def _supervise(self, now_s: float, health: Health) -> None:
        mission, instruments = self.config.mission, self._lookout.instruments
        self._supervisor.update(
            now_s, health, lambda: refusals(self._route.length > 0, mission.open_water, instruments, now_s)
        )
        steering = self._supervisor.mode == "auto"
        if steering != self._steering:
            self._bridge.steering = self._steering = steering
            if steering:
                self._take_the_helm()

    def _take_the_helm(self) -> None:
        """Advice and roles from before were for a boat that someone else was steering."""
        self._contacts["known_mmsi"][:] = -1
        self.watch.start_afresh()
        if self._route.bound_for <= 1 or self._legs.arrived:
            self._route.bound_for, self._legs.arrived = 0, False

    def _keep_watch(self, now_s: float, dt_s: float) -> None:
        route, contacts = self._route, self._contacts[: self._lookout.traffic.used_rows]
        if route.length and not route.bound_for:
            route.join(self._lookout.position(), max(ARRIVAL_M, self.limits.passing_m))
        self._lookout.draw(route.ahead, contacts, dt_s)
        if self.watch.keep(contacts, now_s, dt_s):
            route.pass_waypoint()
            self._legs.integral_m = 0.0

    def _command(self, now_s: float, dt_s: float) -> Command | None:
        if self._steering:
            rudder_rad, thrust = steer(self._bridge, dt_s)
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
        if self.watch.models_silent:
            raised += (alarms.MODELS_SILENT,)
        if now_s - self._lookout.traffic.overflowed_at_s < _OVERFLOW_ALARM_S:
            raised += (alarms.TOO_MANY_TARGETS,)
        return raised
