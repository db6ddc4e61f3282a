import json
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest
from ai_edge_litert.interpreter import Interpreter
from onnx import helper, numpy_helper

from helpers import ais, away, boat_file, hdt, rmc, searoom
from quantised import FLOAT_LAYERS, float_layers
from searoom import InputError, Pilot
from searoom.config.boat import ENGINES, Helm
from searoom.inference.contract import KINDS, RISK
from searoom.inference.store import SHIPPED, in_use
from searoom.service.worker import Worker
from searoom_tools.cli import main


def risk_model(path, bias, inputs=RISK.inputs, last="Sigmoid", rows="rows", **attributes):
    """Nearly the same answer for every ship, so that it shows which model is in use."""
    weights = [numpy_helper.from_array(np.full((inputs, 1), 0.002, np.float32), "w")]
    weights += [numpy_helper.from_array(np.array([bias], np.float32), "b")]
    nodes = [helper.make_node("Gemm", ["x", "w", "b"], ["z"]), helper.make_node(last, ["z"], ["y"], **attributes)]
    x, y = (helper.make_tensor_value_info(name, 1, [rows, size]) for name, size in (("x", inputs), ("y", 1)))
    graph = helper.make_graph(nodes, "mine", [x], [y], weights)
    onnx.save(helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 18)]), path)
    return str(path)


def packed(name, bias):
    assert main(["model", "pack", "risk", risk_model(f"{name}.onnx", bias), "-o", name]) == 0
    return name


def head_on(config):
    pilot = Pilot.from_config(config)
    pilot.engage()
    pilot.feed(rmc() + hdt() + ais(999000002, away(0, 900), 8, 180), 0)
    return [pilot.step(tick / 10).to_dict() for tick in range(3)][-1]


def risk(config="boat.toml"):
    return head_on(config)["targets"][0]["cri"]


@pytest.fixture(autouse=True)
def boat(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return boat_file(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
def test_the_shipped_models_are_int8_on_both_engines(kind):
    assert float_layers(SHIPPED / kind / "model.onnx") == FLOAT_LAYERS[kind]
    tensors = Interpreter(str(SHIPPED / kind / "model.tflite")).get_tensor_details()
    assert max(tensors, key=lambda tensor: np.prod(tensor["shape"]))["dtype"] is np.int8


def test_litert_gives_the_same_order_and_risk_without_onnxruntime(tmp_path):
    by_onnx = head_on("boat.toml")
    boat_file(tmp_path, '[helm]\nengine = "tflite"')
    by_tflite = head_on("boat.toml")
    assert by_tflite["order"] == by_onnx["order"]
    assert by_tflite["order"]["by"] == "policy"
    assert by_tflite["targets"][0]["cri"] == pytest.approx(by_onnx["targets"][0]["cri"], abs=0.05)
    script = "import sys, searoom; searoom.Pilot.from_config('boat.toml'); print('onnxruntime' in sys.modules)"
    result = subprocess.run([sys.executable, "-Wignore", "-c", script], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == ("False\n", "")


@pytest.mark.parametrize("engine", ENGINES)
def test_one_ships_risk_does_not_depend_on_the_others(engine):
    bundle = in_use(None, RISK)
    network, rows = bundle.open(engine), bundle.golden_inputs
    assert np.concatenate([network(row[None]) for row in rows]) == pytest.approx(network(rows), abs=1e-5)


def test_installs_stack_and_roll_back_to_the_shipped_model(tmp_path):
    shipped, seen = risk(), []
    for name, bias in (("half", 0.0), ("low", -2.2)):
        assert main(["model", "install", packed(name, bias)]) == 0
        shutil.rmtree(name)
        seen.append(risk())
    for _ in range(2):
        assert main(["model", "rollback"]) == 0
        seen.append(risk())
    assert seen == pytest.approx([0.5, 0.1, 0.5, shipped], abs=0.02)
    assert shipped > 0.6
    assert main(["model", "rollback"]) == 2
    assert main(["model", "install", "installed-models/002-risk.withdrawn"]) == 0
    assert risk() == pytest.approx(0.1, abs=0.02)


def test_a_rollback_can_name_its_kind(capsys):
    assert main(["model", "install", packed("half", 0.0)]) == main(["model", "install", str(SHIPPED / "policy")]) == 0
    assert main(["model", "rollback", "risk"]) == main(["model", "check", "installed-models"]) == 0
    assert "002-policy: a policy model" in capsys.readouterr().out
    assert risk() > 0.6


def edit(**fields):
    def change(bundle):
        path = bundle / "manifest.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | fields))

    return change


def flip_a_bit(bundle):
    data = bytearray((bundle / "model.tflite").read_bytes())
    data[len(data) // 2] ^= 1
    (bundle / "model.tflite").write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (flip_a_bit, "model.tflite: damaged"),
        (lambda bundle: (bundle / "model.onnx").write_bytes(b""), "model.onnx: damaged"),
        (lambda bundle: (bundle / "model.onnx").unlink(), "model.onnx: No such file"),
        (lambda bundle: (bundle / "manifest.json").write_text('{"format": 1, "ki'), "manifest.json: damaged"),
        (lambda bundle: (bundle / "manifest.json").unlink(), "manifest.json: No such file"),
        (edit(format=2, kind=7), "Upgrade Searoom"),
        (edit(feature_version=0), "feature_version is 0"),
        (edit(kind="policy", feature_version=3), "golden rows"),
        (edit(golden_outputs=[[row % 2] for row in range(16)]), "golden outputs"),
        (edit(sha256={"../../x": ""}), "manifest.json: damaged"),
    ],
)
def test_a_bad_bundle_is_refused_and_the_one_in_use_stays(tmp_path, capsys, harm, words):
    main(["model", "install", packed("half", 0.0)])
    harm(shutil.copytree(SHIPPED / "risk", tmp_path / "new"))
    assert (main(["model", "check", "new"]), main(["model", "install", "new"])) == (1, 2)
    said = capsys.readouterr()
    assert words in said.out
    assert words in said.err
    assert said.err.count("\n") == 1
    assert [path.name for path in (tmp_path / "installed-models").iterdir()] == ["001-risk"]
    assert risk() == pytest.approx(0.5, abs=0.02)


def test_a_manifest_saved_on_windows_is_read(tmp_path):
    path = shutil.copytree(SHIPPED / "risk", tmp_path / "new") / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert main(["model", "check", "new"]) == 0


def test_a_bundle_without_the_boats_engine_is_refused(tmp_path, capsys):
    boat_file(tmp_path, '[helm]\nengine = "tflite"')
    assert main(["model", "install", packed("half", 0.0)]) == 2
    assert "has no model.tflite" in capsys.readouterr().err


def test_a_model_damaged_on_the_boat_stops_the_start_and_can_be_rolled_back(tmp_path):
    main(["model", "install", packed("half", 0.0)])
    (tmp_path / "installed-models/001-risk/model.onnx").write_text("rubbish")
    with pytest.raises(InputError, match=r"001-risk/model\.onnx: damaged"):
        risk()
    assert main(["model", "rollback"]) == 0
    assert risk() > 0.6


def test_there_is_no_rolling_back_onto_a_damaged_model(tmp_path):
    for name, bias in (("half", 0.0), ("low", -2.2)):
        main(["model", "install", packed(name, bias)])
    (tmp_path / "installed-models/001-risk/model.onnx").write_text("rubbish")
    assert main(["model", "rollback"]) == 2
    assert risk() == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        *((wrong, "any number of rows of 32 floats") for wrong in ({"inputs": 11}, {"rows": 1}, {"rows": 16})),
        ({"last": "Identity"}, "must give probabilities"),
        ({"last": "Softmax", "axis": 0}, "depends on the other rows"),
    ],
)
def test_a_model_of_the_wrong_form_is_not_packed(tmp_path, arguments, words):
    result = searoom("model", "pack", "risk", risk_model("mine.onnx", -3.0, **arguments), "-o", "mine")
    assert (result.returncode, result.stderr.count("\n"), (tmp_path / "mine").exists()) == (2, 1, False)
    assert words in result.stderr


def test_two_files_are_packed_only_if_they_are_one_model(capsys):
    files = [str(SHIPPED / "risk" / name) for name in ("model.tflite", "model.onnx")]
    assert main(["model", "pack", "risk", *files, "-o", "both"]) == main(["model", "check", "both"]) == 0
    assert main(["model", "pack", "risk", files[0], risk_model("mine.onnx", 0.0), "-o", "mixed"]) == 2
    assert "answers differ" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("folder", "words"),
    [(".", "holds no model bundle"), ("gone", "No such file"), ("mine", "risk-v2: would be passed")],
)
def test_a_wrong_folder_never_falls_back_to_the_shipped_models(tmp_path, folder, words):
    shutil.copytree(SHIPPED, tmp_path / "mine").joinpath("risk").rename("mine/risk-v2")
    with pytest.raises(InputError, match=words):
        Pilot.from_config(boat_file(tmp_path, f'[helm]\nmodels = "{folder}"'))


def test_installed_models_on_a_disk_that_has_gone_are_missed(tmp_path):
    (tmp_path / "installed-models").symlink_to("unmounted")
    with pytest.raises(InputError, match="installed-models: No such file"):
        risk()


def test_a_provider_that_is_missing_is_refused_and_not_passed_over(tmp_path):
    assert risk(boat_file(tmp_path, '[helm]\nproviders = ["CPUExecutionProvider"]')) > 0.6
    worker = Worker(Helm(providers=("NoSuchExecutionProvider",)))
    with pytest.raises(InputError, match=r"has no NoSuchExecutionProvider\. Use any of: .*CPUExecutionProvider"):
        worker.wait_until_ready()
    worker.close()


def test_the_bench_sails_on_litert():
    summary = json.loads(searoom("bench", "single", "--episodes", 3, "--engine", "tflite", "--json").stdout)
    assert (summary["episodes"], summary["passed"]) == (3, 3)
