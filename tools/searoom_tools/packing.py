"""Makes a bundle of a user's own model files."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from searoom.config.boat import ENGINES, Engine
from searoom.errors import InputError, read_limited
from searoom.inference.bundle import MODEL_LIMIT_MB, agrees, first_answers, write_bundle
from searoom.inference.contract import Kind
from searoom.inference.store import in_use


def pack(kind: Kind, paths: Sequence[Path], folder: Path) -> None:
    """The golden inputs are the shipped model's, and the golden outputs are the first file's answers to them."""
    if folder.exists():
        raise InputError(f"{folder}: exists already. Give a new folder with -o.")
    inputs, golden = in_use(None, kind).golden_inputs, None
    models: dict[Engine, bytes] = {}
    for path in paths:
        engine = next((engine for engine in ENGINES if path.suffix.lower() == f".{engine}"), None)
        if engine is None or engine in models:
            raise InputError(f"{path}: give one .onnx file, one .tflite file, or one of each.")
        models[engine] = read_limited(path, MODEL_LIMIT_MB)
        _, outputs = first_answers(path, engine, models[engine], kind, inputs)
        if np.ptp(outputs) == 0.0:
            raise InputError(f"{path}: gives one answer to every input. Check how it was exported.")
        if golden is not None and not agrees(outputs, golden):
            raise InputError(f"{path}: its answers differ from those of {paths[0]}. Export both from one model.")
        golden = outputs if golden is None else golden
    assert golden is not None
    write_bundle(folder, kind, models, (inputs, golden))
