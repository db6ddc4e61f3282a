"""`searoom run`."""

import logging
import sys
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING

import msgspec

from searoom.config.boat import load_config
from searoom.errors import InputError
from searoom.service.outlet import Outlet
from searoom.service.wiring import check_wiring

if TYPE_CHECKING:
    from searoom.decision import Decision

log = logging.getLogger(__name__)

REPORT_S = 1.0


class Logbook:
    """Logs what has changed, once a second, and prints the whole decision if asked to."""

    def __init__(self, results: Outlet | None) -> None:
        self._results = results
        self._due_s = 0.0
        self._state = self._why = ""
        self._alarms: set[str] = set()

    def __call__(self, decision: "Decision") -> None:
        if decision.t_s < self._due_s and decision.state == self._state:
            return
        self._due_s = decision.t_s + 0.99 * REPORT_S
        if decision.state != self._state:
            self._state = decision.state
            task = "" if decision.state == decision.mode else f", {decision.state}"
            log.info("mode: %s%s (%s)", decision.mode, task, decision.reason)
        if (order := decision.order) and order["why"] != self._why:
            self._why = order["why"]
            log.info(
                "%s: %03.0f° at %.1f kn (%s)",
                order["why"],
                order["course_deg"],
                order["speed_kn"],
                order["by"],
            )
        alarms = set(decision.alarms)
        for alarm in sorted(alarms - self._alarms):
            log.warning("ALARM %s", alarm)
        for alarm in sorted(self._alarms - alarms):
            log.info("cleared %s", alarm)
        self._alarms = alarms
        if self._results:
            self._results.write(msgspec.json.encode(decision.to_dict()).decode() + "\n")


def run(options: Namespace) -> int:
    config = load_config(options.config)
    try:
        check_wiring(config, engage=options.engage)
    except InputError as error:
        raise InputError(f"{options.config}: {error}") from None
    from searoom.service.loop import Service  # after the checks, which should not wait for numba

    with closing(Outlet(sys.stdout)) as results, closing(Outlet(sys.stderr)) as logs:
        logging.basicConfig(stream=logs, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
        for name in ("searoom", "searoom_tools"):
            logging.getLogger(name).setLevel(logging.INFO)
        service = Service(config, Logbook(results if options.json else None))
        if config.recorder:
            log.warning("this version has no recorder: nothing is written to %s", config.recorder.directory)
        if not config.inputs:
            log.warning("there are no [[inputs]], so no ship will be seen")
        if options.engage:
            service.pilot.engage()
        return 0 if service.run() else 1
