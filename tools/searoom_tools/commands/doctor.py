"""`searoom doctor`."""

import logging
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from searoom.config.boat import DEFAULT_CONFIG, Config, Vessel, load_config
from searoom.errors import InputError
from searoom.pilot import Pilot
from searoom.presets import DEFAULT_PRESET
from searoom.service.wiring import check_wiring
from searoom_tools.doctor.autopilot import check_autopilot
from searoom_tools.doctor.computer import check_models_and_timing
from searoom_tools.doctor.finding import Finding
from searoom_tools.doctor.listening import examine
from searoom_tools.doctor.picture import check_picture


def run(options: Namespace) -> int:
    logging.getLogger("searoom").setLevel(logging.ERROR)  # a lost port is a finding here
    path = options.config or (DEFAULT_CONFIG if DEFAULT_CONFIG.exists() else None)
    config = load_config(path) if path else Config(vessel=Vessel(preset=DEFAULT_PRESET))
    good = True
    for finding in _findings(config, path, options.port):
        print(finding, flush=True)
        good = good and finding.good
    return 0 if good else 1


def _findings(config: Config, path: Path | None, named: list[str]) -> Iterator[Finding]:
    pilot = Pilot(config)
    if path:
        yield _check_config(config, path)
    yield from check_models_and_timing(config)
    autopilot = None if named else config.autopilot
    if autopilot and autopilot.port not in (port.port for port in config.inputs):
        yield check_autopilot(autopilot, pilot.link)
    ports: Mapping[str, int | None] = {port.port: port.baud for port in config.inputs}
    if named or not ports:
        plugged_in = map(str, sorted(Path("/dev/serial/by-id").glob("*")))
        ports = dict.fromkeys(named or (path for path in plugged_in if not autopilot or path != autopilot.port))
    if not ports:
        yield Finding(True, "ports", "none is configured or plugged in. Name one with --port.")
        return
    print(f"Listening to {', '.join(ports)} ...", file=sys.stderr)
    with ThreadPoolExecutor(len(ports)) as pool:
        results = dict(zip(ports, pool.map(examine, ports, ports.values()), strict=True))
    yield from (finding for finding, _ in results.values())
    if config.inputs and not named:
        yield from check_picture(pilot, {name: heard for name, (_, heard) in results.items() if heard})


def _check_config(config: Config, path: Path) -> Finding:
    try:
        if config.inputs or (config.autopilot and config.autopilot.kind == "mavlink"):
            check_wiring(config, engage=False)
    except InputError as error:
        return Finding(False, str(path), str(error))
    mission = config.mission
    files = [f"{kind} {Path(name).name}" for kind in ("route", "chart", "fence") if (name := getattr(mission, kind))]
    return Finding(True, str(path), f"read, with {', '.join(files) or 'no route'}")
