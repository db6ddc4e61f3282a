"""`searoom train`."""

import shlex
import tempfile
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

LEAST_EPISODES, MOST_EPISODES = 20, 20_000
SEED_STRIDE = 10**6
NEEDED = ("torch", "onnx", "onnxscript", "litert_torch", "scipy", "matplotlib")


def _passages(work: Callable[[int], T], count: int, seed: int) -> list[T]:
    numbers = range(seed * SEED_STRIDE, seed * SEED_STRIDE + count)
    return list(with_progress(on_every_core(work, numbers), count, "passages"))


def _policy(options: Namespace, folder: Path, command: str) -> None:
    from searoom_tools.training.policy.lessons import joined, learn_from
    from searoom_tools.training.policy.recipe import make_policy

    count = options.episodes
    passages = _passages(learn_from, count + max(count // 10, LEAST_EPISODES // 2), options.seed)
    make_policy(joined(passages[:count]), joined(passages[count:]), folder, command)


def _risk(options: Namespace, folder: Path, command: str) -> None:
    from searoom_tools.tracks import load_tracks
    from searoom_tools.training.risk.recipe import make_risk, split_passages, split_recordings
    from searoom_tools.training.risk.simulated import simulate

    names = [path.name for path in (*options.tracks, *options.test_on)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]}: two recordings have this name. Give each once, under its own name.")
    recordings, others = (
        {path.name: load_tracks(path) for path in paths} for paths in (options.tracks, options.test_on)
    )
    for flag, given in (("--tracks", recordings), ("--test-on", others)):
        command += f" {flag} {shlex.join(given)}" * bool(given)
    compile_entries()
    random = np.random.default_rng(options.seed)
    recorded = split_recordings(recordings, others, random)  # first, since it may refuse one
    simulated = split_passages(_passages(simulate, options.episodes, options.seed), random)
    make_risk(simulated, recorded, folder, command, random)


def run(options: Namespace) -> int:
    if not all(map(find_spec, NEEDED)):
        raise InputError('training needs more packages. In a checkout, run: pip install ".[train]"')
    if not LEAST_EPISODES <= options.episodes <= MOST_EPISODES:
        raise InputError(f"--episodes: give from {LEAST_EPISODES} to {MOST_EPISODES:,}.")
    if (folder := options.output / options.kind).exists():
        raise InputError(f"{folder}: exists already. Move it, or give another folder with -o.")
    import torch

    torch.manual_seed(options.seed)
    options.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".training-", dir=options.output) as scratch:
        made, command = (
            Path(scratch, options.kind),
            f"searoom train {options.kind} --episodes {options.episodes} --seed {options.seed}",
        )
        (_policy if options.kind == "policy" else _risk)(options, made, command)
        made.rename(folder)
    print((folder / CARD).read_text(encoding="utf-8"))
    return 0
