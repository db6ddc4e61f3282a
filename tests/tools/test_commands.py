import json
import subprocess
from xml.etree import ElementTree

import pytest

from helpers import SEAROOM, searoom
from searoom import Pilot
from searoom.presets import PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_init_writes_a_file_that_loads_and_never_overwrites_it(tmp_path, preset):
    assert searoom("init", "--vessel", preset, cwd=tmp_path).returncode == 0
    assert searoom("init", cwd=tmp_path).returncode == 2
    vessel = Pilot.from_config(tmp_path / "boat.toml").config.vessel
    assert {key: getattr(vessel, key) for key in PRESETS[preset]} == PRESETS[preset]


def test_the_demo_sails_tells_why_and_leaves_a_picture(tmp_path):
    result = searoom("demo", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert all(words in result.stdout for words in ("by policy. Rule 14", "PETREL", "CPA", "Safe passage"))
    assert "Heron" in "".join(ElementTree.parse(tmp_path / "searoom-demo.svg").getroot().itertext())


SHORT_HOP = 'route = [[0, 0], [60, 0]]\ntime_limit_s = {}\n[vessel]\npreset = "rib"\n[start]\nspeed_kn = {}\n'


def test_hil_is_sailed_by_the_service_from_its_own_setup(tmp_path):
    (tmp_path / "hop.toml").write_text(SHORT_HOP.format(30, 0))
    command = [*SEAROOM, "hil", "hop.toml", "--setup", "rig"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as bench:
        assert bench.stdout.readline().startswith("instruments /dev/")
        with subprocess.Popen([*SEAROOM, "run", "rig/boat.toml", "--engage"], cwd=tmp_path) as service:
            try:
                assert bench.wait(timeout=240) == 0
            finally:
                service.terminate()
                bench.kill()
        assert "Safe passage" in bench.stdout.read()


def test_hil_fails_a_boat_that_nobody_steers(tmp_path):
    (tmp_path / "hop.toml").write_text(SHORT_HOP.format(1, 0))
    result = searoom("hil", "hop.toml", "--no-wait", cwd=tmp_path)
    assert (result.returncode, "did not arrive" in result.stdout) == (1, True)


def test_bench_prints_only_its_result():
    result = searoom("bench", "single", "--episodes", 4, "--seed", 70, "--json")
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["episodes"], summary["passed"], summary["collisions"]) == (0, 4, 4, 0)
