import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core.errors import NumbaError

from searoom.inference.contract import POLICY_OPTIONS
from searoom.kernel import kernel
from searoom.rules.menu import OPTIONS

CALLER = """
from searoom.kernel import compile_entries, entry
from boat.callee import margin

@entry
def answer(x: float) -> float:
    return margin(x)

compile_entries()
print(answer(1), sum(answer.stats.cache_hits.values()))
"""


def test_the_cache_is_used_until_a_callee_in_another_file_changes(tmp_path):
    (package := tmp_path / "boat").mkdir()
    (package / "__init__.py").touch()
    (package / "caller.py").write_text(CALLER)

    def run(factor):
        source = f"from searoom.kernel import kernel\n@kernel\ndef margin(x):\n    return x * {factor}\n"
        (package / "callee.py").write_text(source)
        command = [sys.executable, "-B", "-c", "import boat.caller"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert [run(2), run(2), run(3)] == [["2.0", "0"], ["2.0", "1"], ["3.0", "0"]]


def test_a_kernel_cannot_allocate():
    allocating = kernel(lambda size: np.zeros(size).sum())
    with pytest.raises((NumbaError, RuntimeError), match="NRT"):
        numba.njit(lambda size: allocating(size))(3)


def test_the_policy_scores_the_whole_menu():
    assert POLICY_OPTIONS == OPTIONS


def test_telemetry_is_off_and_numba_unloaded_in_the_worker():
    script = (
        "import os, sys, searoom.service.worker as w; assert 'onnxruntime' not in sys.modules; w.Models(w.Helm());"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'numba' in sys.modules)"
    )
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "1 False\n"
