"""`searoom`. Exit status: 0 done, 1 a run or check failed, 2 bad usage or input."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from searoom.config.boat import ENGINES, LINKS
from searoom.errors import InputError
from searoom.presets import DEFAULT_PRESET, PRESETS

INTERRUPTED = 130
PIPE_CLOSED = 141


def count(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return number


def seed(text: str) -> int:
    if (number := int(text)) < 0:
        raise argparse.ArgumentTypeError("must be 0 or more")
    return number


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="searoom", description="Collision avoidance for small uncrewed vessels.")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    demo = command("demo", "sail the real service against the simulator, and draw the passage")
    demo.add_argument("-o", "--output", type=Path, default=Path("searoom-demo.svg"), help="the picture")

    init = command("init", "write a commented boat.toml")
    init.add_argument("--vessel", type=str.lower, choices=PRESETS, default=DEFAULT_PRESET, help="a preset")
    init.add_argument("-o", "--output", type=Path, default=Path("boat.toml"), help="never overwritten")

    run = command("run", "the onboard service")
    run.add_argument("config", type=Path, metavar="boat.toml")
    run.add_argument("--engage", action="store_true", help="steer; without this it only watches")
    run.add_argument("--json", action="store_true", help="print a decision once a second")

    replay = command("replay", "run an NMEA log through the pilot at full speed")
    replay.add_argument("log", type=Path, metavar="LOG")
    replay.add_argument("--config", type=Path, metavar="boat.toml", help=f"default: the {DEFAULT_PRESET} preset")
    replay.add_argument("--json", action="store_true", help="print a decision for each second of the log")

    doctor = command("doctor", "check the configuration, the models, the timing and the ports")
    doctor.add_argument("config", type=Path, nargs="?", metavar="boat.toml", help="default: the one here, if any")
    doctor.add_argument("--port", action="append", default=[], help="listen to this, not to the configured inputs")

    chart = command("chart", "convert S-57 cells, Shapefiles and GeoPackages to one GeoJSON file of land")
    chart.add_argument("charts", type=Path, nargs="+", metavar="CHART")
    chart.add_argument("--config", type=Path, metavar="boat.toml", help="for the draught, which S-57 needs")
    chart.add_argument("-o", "--output", type=Path, default=Path("land.geojson"), help="never overwritten")

    hil = command("hil", "play a scenario in real time, on serial ports or pseudo-terminals")
    hil.add_argument("scenario", metavar="SCENARIO", help="a file, or demo")
    hil.add_argument("--instruments", metavar="PORT", help="where own ship's NMEA goes; default: a pseudo-terminal")
    hil.add_argument("--ais", metavar="PORT", help="where AIS goes; default: with the instruments")
    hil.add_argument("--autopilot", metavar="PORT", help="where commands come from; default: a pseudo-terminal")
    hil.add_argument("--link", choices=LINKS, help="the autopilot to play; default: the scenario's, or htc")
    hil.add_argument("--baud", type=count, default=38400)
    hil.add_argument("--setup", type=Path, metavar="DIR", help="write a matching boat.toml and route here")
    hil.add_argument("--no-wait", action="store_true", help="start at once, not at the first command")

    bench = command("bench", "scored closed-loop runs in simulated time")
    bench.add_argument("suite", metavar="SUITE_OR_PATH", help="a built-in suite, a scenario file or a folder")
    bench.add_argument("--helm", default="policy", metavar="NAME", help="policy, classical, vo, sbmpc, apf or rammer")
    bench.add_argument("--against", metavar="NAME", help="another helm, to compare with on the same seeds")
    bench.add_argument("--link", choices=LINKS, help="the autopilot; default: each scenario's own")
    bench.add_argument("--batch", action="store_true", help="in the batch simulator: much quicker, with no bytes")
    bench.add_argument("--models", metavar="DIR", help="a folder from `searoom train`; default: the shipped ones")
    bench.add_argument("--engine", choices=ENGINES, default="onnx")
    bench.add_argument("--episodes", type=count, metavar="N")
    bench.add_argument("--seed", type=seed, default=0, metavar="S", help="of the first episode")
    bench.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster; default: this computer's cores")
    bench.add_argument("--json", action="store_true")
    bench.add_argument("--report", type=Path, metavar="FILE.html", help="scores, and replays of the worst episodes")

    _add_train(command("train", "make a model bundle"))
    _add_model(command("model", "check, install, roll back and pack model bundles"))
    return root


def _add_train(train: argparse.ArgumentParser) -> None:
    kinds = train.add_subparsers(dest="kind", required=True, metavar="KIND")
    policy = kinds.add_parser("policy", help="the helm, by PPO in the simulator; goes on from where it was stopped")
    risk = kinds.add_parser("risk", help="the collision risk index, from the simulator and any recorded tracks")
    policy.add_argument("--steps", type=count, default=7_000_000, metavar="N", help="choices to learn from")
    risk.add_argument("--episodes", type=count, default=3000, metavar="N", help="simulated passages")
    for kind in (policy, risk):
        kind.add_argument("-o", "--output", type=Path, default=Path("trained"), metavar="DIR", help="holds the bundle")
        kind.add_argument("--seed", type=seed, default=0, metavar="S")
    for name, summary in (
        ("--tracks", "to learn from, all but their last days"),
        ("--test-on", "only to be scored on"),
    ):
        risk.add_argument(name, type=Path, nargs="+", default=[], metavar="FILE", help=f"recorded tracks {summary}")


def _add_model(model: argparse.ArgumentParser) -> None:
    actions, kinds = model.add_subparsers(dest="action", required=True, metavar="ACTION"), ("policy", "risk")
    check = actions.add_parser("check", help="run a bundle's golden inputs on each engine")
    check.add_argument("bundle", type=Path, nargs="?", metavar="BUNDLE", help="default: the ones in use")
    install = actions.add_parser("install", help="check a bundle, and use it from the next start")
    install.add_argument("bundle", type=Path, metavar="BUNDLE")
    rollback = actions.add_parser("rollback", help="undo the last install")
    rollback.add_argument("kind", nargs="?", choices=kinds, help="default: whichever was installed last")
    for action in (check, install, rollback):
        action.add_argument("--config", type=Path, metavar="boat.toml", help="default: the one here")
    pack = actions.add_parser("pack", help="make a bundle of your own model")
    pack.add_argument("kind", choices=kinds)
    pack.add_argument("models", type=Path, nargs="+", metavar="FILE", help="an .onnx file, a .tflite file, or both")
    pack.add_argument("-o", "--output", type=Path, required=True, metavar="BUNDLE", help="a new folder")


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a degree sign, on an ASCII terminal
    try:
        status: int = import_module(f"searoom_tools.commands.{options.command}").run(options)
        print(end="", flush=True)
    except InputError as error:
        print(f"searoom: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        if error.filename is None:
            raise
        print(f"searoom: {error.filename}: {error.strerror}. Check the path.", file=sys.stderr)
        return 2
    return status
