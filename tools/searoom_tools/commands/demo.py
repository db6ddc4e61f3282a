"""`searoom demo`: the real service, as its own process, against the bench on pseudo-terminals."""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from searoom_hil.scenario import load_scenario
from searoom_hil.scoring.score import score
from searoom_tools.live import Live
from searoom_tools.picture import Note, draw_passage
from searoom_tools.verdict import verdict

STOP_LIMIT_S = 5.0
SHOW_EVERY_S = 3.0


class Narrator:
    """Tells the service's decisions as they come, and keeps the turning points for the picture."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        self._why = ""
        self._shown_s = -SHOW_EVERY_S

    def tell(self, decision: dict[str, Any], now_s: float) -> None:
        if decision["mode"] != "auto":
            return
        order, own = decision["order"], decision["own"]
        why = order["why"]
        for target in decision["targets"]:
            why = why.replace(target["id"], target["name"] or target["id"])
        if why != self._why:
            self._why = why
            self.notes.append(Note(now_s, why, order["by"]))
            helm = f"{order['course_deg']:03.0f} at {order['speed_kn']:.0f} kn"
            print(f"{now_s:4.0f} s  ORDER {helm} by {order['by']}. {why}")
        if now_s - self._shown_s >= SHOW_EVERY_S - 0.5:
            self._shown_s = now_s
            seen = "".join(f" | {self._sighting(target)}" for target in decision["targets"])
            print(f"{now_s:4.0f} s  heading {own['heading_deg']:03.0f}{seen}")
        sys.stdout.flush()

    @staticmethod
    def _sighting(target: dict[str, Any]) -> str:
        where = f"{target['name'] or target['id']} {target['range_m']:3.0f} m"
        if target["tcpa_s"] <= 0.0:
            return f"{where}, opening"
        risk = "" if target["cri"] is None else f", risk {target['cri']:.2f}"
        return f"{where}, CPA {target['cpa_m']:.0f} m in {target['tcpa_s']:.0f} s{risk}"


def _sail(live: Live, narrator: Narrator) -> None:
    """Until the service has been told to stop and has done so."""

    def is_over() -> bool:
        while live.decisions:
            narrator.tell(live.decisions.pop(0), live.world.now_s)
        return live.world.over or live.has_ended()

    live.until(is_over)
    live.service.terminate()
    live.until(live.has_ended, STOP_LIMIT_S)


def run(options: Namespace) -> int:
    scenario, narrator = load_scenario("demo"), Narrator()
    print("Starting the service. The first run compiles its kernels, which takes a little while.", file=sys.stderr)
    with TemporaryDirectory() as folder, closing(Live(scenario, Path(folder))) as live:
        _sail(live, narrator)
        world = live.world
        if live.service.returncode != 0 or world.autopilot.thrust != 0.0:
            print(f"{live.log.read_text()}FAILED: the service did not run and stop cleanly.", file=sys.stderr)
            return 1
    truth = world.truth()
    result = score(scenario, truth)
    print(verdict(result))
    options.output.write_text(draw_passage(scenario, truth, result, narrator.notes), encoding="utf-8")
    print(f"The passage is drawn in {options.output}")
    return 1 if result.faults else 0
