"""`searoom replay`."""

import sys
from argparse import Namespace
from functools import partial

import msgspec

from searoom.config.boat import Config, Vessel, load_config
from searoom.errors import InputError
from searoom.inference import Models
from searoom.pilot import Pilot
from searoom.presets import DEFAULT_PRESET
from searoom.replay import replay
from searoom_tools.summary import Summary

LINE_BYTES = 4096  # a longer line is read in pieces


def run(options: Namespace) -> int:
    config = load_config(options.config) if options.config else Config(vessel=Vessel(preset=DEFAULT_PRESET))
    # Latin-1 keeps every byte as it is, while text mode finds line ends of any kind.
    with options.log.open(encoding="latin-1", newline="") as file:
        pilot, summary = Pilot(config, Models(config.helm.models).answer), Summary()
        lines = (line.encode("latin-1") for line in iter(partial(file.readline, LINE_BYTES), ""))
        for decision in replay(lines, pilot):
            if not any(reader.sentences for reader in pilot.readers.values()):
                raise InputError(f"{options.log}: holds no NMEA sentence with a good checksum. Give a plain NMEA log.")
            if options.json:
                sys.stdout.buffer.write(msgspec.json.encode(decision.to_dict()) + b"\n")
            else:
                summary.note(decision)
    if not options.json:
        print(summary.text(options.log.name, pilot))
    return 0
