"""`searoom train`."""

import fcntl
import os
import shlex
import shutil
from argparse import Namespace
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import numpy as np

from searoom.errors import InputError
from searoom.inference.bundle import CARD
from searoom.kernel import compile_entries
from searoom_hil.cluster import on_every_core
from searoom_tools.progress import with_progress

T = TypeVar("T")

SIZES = {"policy": ("steps", 2000, 10**9), "risk": ("episodes", 20, 20_000)}
SEED_STRIDE = 10**6
NEEDED = ("torch", "onnx", "onnxscript", "litert_torch", "scipy", "matplotlib", "sb3_contrib")


def _passages(work: Callable[[int], T], count: int, seed: int) -> list[T]:
    numbers = range(seed * SEED_STRIDE, seed * SEED_STRIDE + count)
    return list(with_progress(on_every_core(work, numbers), count, "passages"))


def _command(options: Namespace) -> str:
    size = SIZES[options.kind][0]
    return f"searoom train {options.kind} --{size} {getattr(options, size)} --seed {options.seed}"


def _policy(options: Namespace, workshop: Path) -> None:
    from searoom_tools.training.policy.recipe import make_policy

    make_policy(options.steps, options.seed, workshop, workshop / "policy", _command(options))


def _risk(options: Namespace, workshop: Path) -> None:
    from searoom_tools.tracks import load_tracks
    from searoom_tools.training.risk.recipe import make_risk, split_passages, split_recordings
    from searoom_tools.training.risk.simulated import simulate

    names = [path.name for path in (*options.tracks, *options.test_on)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]}: two recordings have this name. Give each once, under its own name.")
    recordings, others = (
        {path.name: load_tracks(path) for path in paths} for paths in (options.tracks, options.test_on)
    )
    command = _command(options)
    for flag, given in (("--tracks", recordings), ("--test-on", others)):
        command += f" {flag} {shlex.join(given)}" * bool(given)
    compile_entries()
    random = np.random.default_rng(options.seed)
    recorded = split_recordings(recordings, others, random)  # first, since it may refuse one
    simulated = split_passages(_passages(simulate, options.episodes, options.seed), random)
    make_risk(simulated, recorded, workshop / "risk", command, random)


def run(options: Namespace) -> int:
    if not all(map(find_spec, NEEDED)):
        raise InputError('training needs more packages. In a checkout, run: pip install ".[train]"')
    size, least, most = SIZES[options.kind]
    if not least <= (amount := getattr(options, size)) <= most:
        raise InputError(f"--{size}: give from {least:,} to {most:,}.")
    if (folder := options.output / options.kind).exists():
        raise InputError(f"{folder}: exists already. Move it, or give another folder with -o.")
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # idle threads would spin, and the boats need every core
    import torch

    torch.manual_seed(options.seed)
    # It outlasts a kill, and the same command finds it again.
    (workshop := options.output / f".training-{options.kind}-{amount}-{options.seed}").mkdir(
        parents=True, exist_ok=True
    )
    with (workshop / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"{options.output}: the same training is running there. Give another folder with -o."
            ) from None
        try:
            (_policy if options.kind == "policy" else _risk)(options, workshop)
        except InputError:
            if options.kind == "risk":  # which keeps no checkpoint
                shutil.rmtree(workshop)
            raise
        (workshop / options.kind).rename(folder)
        shutil.rmtree(workshop)
    print((folder / CARD).read_text(encoding="utf-8"))
    return 0
