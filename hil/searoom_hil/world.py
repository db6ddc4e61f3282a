"""The whole simulation behind two byte streams: sensors out, autopilot sentences in."""

from collections import deque

from searoom.kernel import compile_entries
from searoom_hil import sentences
from searoom_hil.autopilot import HtcAutopilot
from searoom_hil.instruments import sense
from searoom_hil.scenario import Scenario
from searoom_hil.stage import PAGE, advance, is_over, stage_for, truth_of, turn_page
from searoom_hil.traffic import fleet_for
from searoom_hil.transponders import Report, transmit, transponders_for
from searoom_hil.truth import Moment, Pose, Truth, TruthLog


class World:
    def __init__(self, scenario: Scenario) -> None:
        compile_entries()
        self.scenario, self.autopilot = scenario, HtcAutopilot()
        stage, ships = stage_for(scenario), len(scenario.traffic)
        self._stage, self.plant, self._gear, self._channel = stage, stage.plant, stage.instruments, stage.channel
        self.movers, self._cues = fleet_for(scenario, self.plant)
        self._transponders, self._air = transponders_for(scenario), Report.rows(2 * ships + 1)
        self._in_the_air: deque[tuple[float, bytes]] = deque()
        self._page, self._log = (Moment.rows(PAGE), Pose.rows(PAGE * ships)), TruthLog(ships)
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

    def report_again(self) -> None:
        """Make every sensor's report due now."""
        self._gear.fix_due_s = self._gear.heading_due_s = 0.0
        self._transponders["on_air"][:] = False

    def instruments(self) -> bytes:
        fixes, heads = sense(self._gear, self.plant, self.now_s)
        fix = sentences.rmc(self._gear, self.now_s) + sentences.rsa(self.plant.rudder_rad) if fixes else b""
        return fix + sentences.hdt(self._gear) if heads else fix

    def ais(self) -> bytes:
        for _ in range(transmit(self._channel, self._transponders, self.movers, self._air, self.now_s)):
            report = self._air[self._channel.heard % len(self._air)]
            self._channel.heard += 1
            self._in_the_air.append((report.arrives_s, self._sentences(report)))
        heard = b""
        while self._in_the_air and self._in_the_air[0][0] <= self.now_s:
            heard += self._in_the_air.popleft()[1]
        return heard

    def advance(self, dt_s: float) -> None:
        command = self.autopilot.rudder_rad, self.autopilot.thrust
        if advance(self._stage, self.movers, self._cues, *self._page, *command, dt_s):
            turn_page(self._stage, *self._page, self._log)

    def truth(self) -> Truth:
        return truth_of(self._stage, *self._page, self._log)

    def _sentences(self, report: Report) -> bytes:
        row = int(report.ship)
        ship = self.scenario.traffic[row]
        return (
            sentences.ais_static(ship, self._transponders[row], row)
            if report.static
            else sentences.ais_position(ship, report)
        )
