import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from importlib import resources
from importlib.util import find_spec

import pytest

from helpers import SEAROOM, free_port, searoom
from searoom_hil.scoring.confidence import mean_bounds, share_bounds

needs_dask = pytest.mark.skipif(not find_spec("distributed"), reason='needs Dask: pip install ".[cluster]"')
HOP = 'route = [[0, 0], [300, 0]]\ntime_limit_s = {}\n[vessel]\npreset = "rib"\n'


# Newcombe 1998, Statistics in Medicine 17, table I.
@pytest.mark.parametrize(("count", "total", "bounds"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_the_bounds_of_a_share_are_the_published_ones(count, total, bounds):
    assert share_bounds(count, total) == pytest.approx(bounds, abs=1e-4)


def test_a_mean_has_bounds_only_from_enough_episodes():
    assert mean_bounds([0, 2] * 50) == pytest.approx((0.803, 1.197), abs=1e-3)
    assert mean_bounds([0, 2] * 5) is None


def test_a_failure_is_sailed_again_from_its_seed(tmp_path):
    for name, limit_s in (("a", 200), ("b", 5), ("c", 200)):
        (tmp_path / f"{name}.toml").write_text(HOP.format(limit_s))
    told = searoom("bench", tmp_path, "--episodes", 5)
    assert "FAILED b 1, seed 4: did not arrive" in told.stdout
    assert "3         95% within 23.072% to 88.238%" in told.stdout
    again = json.loads(searoom("bench", tmp_path, "--episodes", 1, "--seed", 4, "--json").stdout)
    assert again["failed_seeds"] == {"b 1": 4}


def test_a_campaign_that_is_interrupted_gives_what_it_has():
    def as_in_a_terminal():  # a background job inherits a deafness to Ctrl-C
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command, pipe = [*SEAROOM, "bench", "single", "--episodes", "100000", "--json"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, preexec_fn=as_in_a_terminal) as bench:
        try:
            while int(bench.stderr.readline().split()[0]) < 2:
                pass
            os.killpg(bench.pid, signal.SIGINT)
            output, told = bench.communicate(timeout=120)
        finally:
            bench.kill()
    assert bench.returncode == 130
    assert told.endswith(f"give --seed {json.loads(output)['episodes']}.\n")
    assert "Traceback" not in told


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler, and a worker with two threads in a folder of its own."""
    folder, port = tmp_path_factory.mktemp("worker"), free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        for role in (
            f"scheduler --port {port} --dashboard-address 127.0.0.1:0",
            f"worker {address} --nthreads 2 --no-nanny",
        ):
            command = [sys.executable, "-m", "dask", *role.split(), "--host", "127.0.0.1", "--no-dashboard"]
            stack.callback(stack.enter_context(subprocess.Popen(command, cwd=folder)).kill)
        yield address, folder


@needs_dask
def test_a_cluster_gives_the_same_results(cluster):
    arguments = ("bench", "random", "--episodes", 6, "--seed", 20, "--json")
    here, there = searoom(*arguments), searoom(*arguments, "--scheduler", cluster[0])
    assert json.loads(there.stdout) == json.loads(here.stdout)


@needs_dask
def test_a_worker_with_other_models_is_refused(cluster, tmp_path):
    for folder in (tmp_path, cluster[1]):
        shutil.copytree(str(resources.files("searoom_models")), folder / "mine")
    (cluster[1] / "mine/risk").rename(cluster[1] / "other")
    searoom("model", "pack", "risk", "other/model.onnx", "-o", "mine/risk", cwd=cluster[1])
    result = searoom("bench", "demo", "--models", "mine", "--scheduler", cluster[0], cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "differs from this computer in its models" in result.stderr


@needs_dask
@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "nonsense://{}"])
def test_no_scheduler_is_one_message(address):
    result = searoom("bench", "demo", "--scheduler", address.format(free_port()))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
