"""The whole simulation behind bytes: the sensors, and both ways of the link to the autopilot."""

import cmath
import math
from collections import deque

from searoom.kernel import compile_entries
from searoom_hil import sentences
from searoom_hil.autopilots.kinds import far_end
from searoom_hil.faults import SWEEP, Faults
from searoom_hil.instruments import sense
from searoom_hil.scenario import Scenario
from searoom_hil.stage import PAGE, advance, is_over, stage_for, truth_of, turn_page
from searoom_hil.traffic import fleet_for
from searoom_hil.transponders import Report, transmit, transponders_for
from searoom_hil.truth import Moment, Pose, Truth, TruthLog

FILTER_S = 0.1  # between an autopilot's own positions


class World:
    def __init__(self, scenario: Scenario) -> None:
        compile_entries()
        self.scenario, self.faults = scenario, Faults(scenario)
        stage, ships = stage_for(scenario), len(scenario.traffic)
        self._stage, self.plant, self._gear, self._channel = stage, stage.plant, stage.instruments, stage.channel
        self.movers, self._cues = fleet_for(scenario, self.plant)
        self._transponders, self._air = transponders_for(scenario), Report.rows(2 * ships + 1)
        self._in_the_air: deque[tuple[float, bytes]] = deque()
        self._page, self._log = (Moment.rows(PAGE), Pose.rows(PAGE * ships)), TruthLog(ships)
        self.autopilot, self._replies = far_end(scenario.link)(scenario, self.plant, self._gear, self.faults), b""
        self._current = complex(self.plant.current_north_mps, self.plant.current_east_mps)
        self._gear.fix_every_s = min(self._gear.fix_every_s, FILTER_S if self.autopilot.gives_position else math.inf)
        self.advance(0.0)

    @property
    def now_s(self) -> float:
        return float(self.plant.time_s)

    @property
    def arrived(self) -> bool:
        return bool(self._stage.arrived)

    @property
    def over(self) -> bool:
        return bool(is_over(self._stage))

    @property
    def has_played_out(self) -> bool:
        """Every fault has begun, and no ship is closing."""
        plant, ships = self.plant, self.movers
        closing = (ships["north_m"] - plant.north_m) * (ships["north_mps"] - plant.north_mps)
        closing += (ships["east_m"] - plant.east_m) * (ships["east_mps"] - plant.east_mps)
        return bool((closing >= 0.0).all()) and all(fault.at_s < self.now_s for fault in self.scenario.faults)

    def report_again(self) -> None:
        """Make every sensor's report due now."""
        self._gear.fix_due_s = self._gear.heading_due_s = 0.0
        self._transponders["on_air"][:] = False

    def instruments(self) -> bytes:
        fixes, heads = sense(self._gear, self.plant, now_s := self.now_s)
        said = b""
        if self.scenario.faults:
            if fixes and not self.autopilot.gives_position:
                said = sentences.xdr(self.autopilot.battery_v)
            fixes, heads = self.faults.spoil(self._gear, fixes, heads)
        if self.autopilot.gives_position:
            return said
        if fixes:
            said += sentences.rmc(self._gear, now_s) + sentences.rsa(self.plant.rudder_rad)
        return said + sentences.hdt(self._gear) if heads else said

    def ais(self) -> bytes:
        for _ in range(transmit(self._channel, self._transponders, self.movers, self._air, self.now_s)):
            report = self._air[self._channel.heard % len(self._air)]
            self._channel.heard += 1
            self._in_the_air.append((report.arrives_s, self._sentences(report)))
        heard = b""
        while self._in_the_air and self._in_the_air[0][0] <= self.now_s:
            heard += self._in_the_air.popleft()[1]
        return b"" if "ais_silent" in self.faults.active else heard

    def send(self, data: bytes) -> None:
        """To the autopilot."""
        if "link_lost" not in self.faults.active:
            self.autopilot.obey(data)

    def replies(self) -> bytes:
        replies, self._replies = self._replies, b""
        return replies

    def run_autopilot(self, now_s: float) -> None:
        """It keeps its own time, which runs on while a scene waits for the first command."""
        replies = self.autopilot.run(now_s)
        self._replies += b"" if "link_lost" in self.faults.active else replies

    def advance(self, dt_s: float) -> None:
        rudder_rad = self.plant.rudder_rad if "rudder_jammed" in self.faults.active else self.autopilot.rudder_rad
        if advance(self._stage, self.movers, self._cues, *self._page, rudder_rad, self.autopilot.thrust, dt_s):
            turn_page(self._stage, *self._page, self._log)
        if self.scenario.faults:
            self.faults.advance(self.now_s)
            self._sweep()

    def truth(self) -> Truth:
        return truth_of(self._stage, *self._page, self._log)

    def _sweep(self) -> None:
        current = self._current
        for fault in self.scenario.faults:
            if fault.kind == "swept" and 0.0 <= self.now_s - fault.at_s < fault.for_s:
                current += cmath.rect(SWEEP * self.plant.top_mps, math.radians(fault.towards_deg))
        self.plant.current_north_mps, self.plant.current_east_mps = current.real, current.imag

    def _sentences(self, report: Report) -> bytes:
        row = int(report.ship)
        ship = self.scenario.traffic[row]
        return (
            sentences.ais_static(ship, self._transponders[row], row)
            if report.static
            else sentences.ais_position(ship, report)
        )
