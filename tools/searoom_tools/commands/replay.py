"""`searoom replay`."""

import sys
from argparse import Namespace

import msgspec

from searoom.config.boat import Config, Vessel, load_config
from searoom.errors import InputError
from searoom.inference.models import Models
from searoom.logs import lines_of
from searoom.pilot import Pilot
from searoom.presets import DEFAULT_PRESET
from searoom.replay import replay
from searoom_tools.summary import Summary


def run(options: Namespace) -> int:
    config = load_config(options.config) if options.config else Config(vessel=Vessel(preset=DEFAULT_PRESET))
    pilot, summary = Pilot(config, Models(config.helm).answer), Summary()
    port = pilot.inputs[""]
    for decision in replay(lines_of(options.log), pilot):
        if not port.sentences:
            continue
        if options.json:
            sys.stdout.buffer.write(msgspec.json.encode(decision.to_dict()) + b"\n")
        else:
            summary.note(decision)
    if not port.sentences:
        raise InputError(
            f"{options.log}: holds no NMEA sentence with a good checksum. "
            "Give an NMEA 0183 log as ASCII text, or gzipped with a name that ends in .gz."
        )
    if not options.json:
        print(summary.text(options.log.name, pilot))
    return 0
