"""Fails unless the tests catch every mutant of the shield, the supervisor and the helm box, but for the equivalent.

Each mutant lives in the memory of a forked process. A tool that edited the files would compile the kernels every time.
Give part of a path to try only those files.
"""

import multiprocessing
import os
import signal
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest
from mutants import mutants_of

ROOT = Path(__file__).resolve().parents[2]
TESTS = {
    "runtime/searoom/shield": ("searoom.shield", "tests/runtime/test_shield.py"),
    "runtime/searoom/supervisor": ("searoom.supervisor", "tests/runtime/test_supervisor.py"),
    "firmware/searoom_firmware": ("searoom_firmware", "tests/firmware/test_box.py"),
}
PINS_AND_CLOCKS = "board.py"  # which only MicroPython can run
HUNG_S = 60


def passes(tests):
    return pytest.main(["-xqq", "--tb=no", "--assert=plain", "-pno:cacheprovider", str(ROOT / tests)]) == 0


def try_it(path, source, package, tests):
    sys.stdout = open(os.devnull, "w")  # noqa: PTH123, SIM115
    signal.setitimer(signal.ITIMER_PROF, HUNG_S)
    get_code = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        compile(source, path, "exec") if Path(loader.path) == path else get_code(loader, name)
    )
    for name, module in list(sys.modules.items()):
        if name.startswith(package) or str(vars(module).get("__file__")).startswith(str(ROOT / "tests")):
            del sys.modules[name]
    os._exit(not passes(tests))


def survivors(path, package, tests):
    mutants, at_once = list(mutants_of(path.read_text())), len(os.sched_getaffinity(0))
    print(f"{path.relative_to(ROOT)}: {len(mutants)} mutants", flush=True)
    fork = multiprocessing.get_context("fork").Process
    for at in range(0, len(mutants), at_once):
        trials = {
            one: fork(target=try_it, args=(path, one.source, package, tests)) for one in mutants[at : at + at_once]
        }
        for trial in trials.values():
            trial.start()
        for mutant, trial in trials.items():
            trial.join()
            if trial.exitcode == 0:
                yield mutant


def main(only=""):
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    lines = Path(__file__).with_name("equivalent.txt").read_text().splitlines()
    excused, unexcused = [line for line in lines if line and not line.startswith("#")], 0
    for folder, (package, tests) in TESTS.items():
        paths = [path for path in sorted((ROOT / folder).glob("*.py")) if only in str(path)]
        if paths and not passes(tests):
            return f"{tests} fails with no mutant"
        for path in paths:
            for mutant in survivors(path, package, tests) if path.name != PINS_AND_CLOCKS else ():
                if (name := f"{path.stem}.{mutant.within}: {mutant.change}") in excused:
                    excused.remove(name)  # each line excuses one
                else:
                    print(f"  survived at line {mutant.line}: {name}", flush=True)
                    unexcused += 1
    return f"{unexcused} survived" if unexcused else None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
