"""`searoom hil`."""

import sys
from argparse import Namespace
from contextlib import ExitStack, closing

from msgspec.structs import replace

from searoom.service.ports import SerialPort
from searoom_hil.scenario import load_scenario
from searoom_hil.scoring.score import score
from searoom_hil.wires import Pty, Wire, play
from searoom_hil.world import World
from searoom_tools.bench_setup import write_setup
from searoom_tools.verdict import verdict

PROGRESS_S = 10.0


def run(options: Namespace) -> int:
    scenario = load_scenario(options.scenario)
    scenario = replace(scenario, link=options.link or scenario.link)
    with ExitStack() as stack:
        opened: dict[str, Wire] = {}

        def wire(path: str | None) -> Wire:
            if path is not None and path in opened:
                return opened[path]
            new: Wire = Pty() if path is None else SerialPort(path, options.baud)
            return opened.setdefault(new.path, stack.enter_context(closing(new)))

        instruments, autopilot = wire(options.instruments), wire(options.autopilot)
        ais = wire(options.ais) if options.ais else instruments
        world = World(scenario)
        if options.setup:
            inputs = list(dict.fromkeys((instruments.path, ais.path)))
            config = write_setup(options.setup, scenario, inputs, autopilot.path, options.baud)
            print(f"Now start: searoom run {config} --engage", file=sys.stderr)
        print(f"instruments {instruments.path}\nais {ais.path}\nautopilot {autopilot.path}", flush=True)

        shown_s = 0.0
        for _ in play(world, instruments, ais, autopilot, wait=not options.no_wait):
            if world.over:
                break
            if world.now_s >= shown_s + PROGRESS_S:
                shown_s += PROGRESS_S
                print(f"{shown_s:.0f} s: {world.autopilot.commands} commands received", file=sys.stderr)
    result = score(scenario, world.truth())
    print(verdict(result))
    return 1 if result.faults else 0
