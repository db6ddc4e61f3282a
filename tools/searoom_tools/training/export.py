"""From torch to a bundle of int8 ONNX and int8 TFLite."""

import io
import logging
import os
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch

from searoom.config.boat import Engine
from searoom.inference.bundle import Bundle, write_bundle
from searoom.inference.contract import Kind
from searoom.inference.engines import Network
from searoom.records import Features

GOLDEN_ROWS = 16


@contextmanager
def _quietly() -> Iterator[Path]:
    """The converters are chatty about things that do not apply here. Yields a scratch folder."""
    logging.disable(logging.WARNING)
    try:
        with (
            warnings.catch_warnings(),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            tempfile.TemporaryDirectory() as scratch,
        ):
            warnings.simplefilter("ignore")
            yield Path(scratch)
    finally:
        logging.disable(logging.NOTSET)


def _bare(model: onnx.ModelProto) -> onnx.ModelProto:
    """Without the exporter's stack traces, which name local paths, or its shapes, which the quantiser redoes."""
    parts: list[Any] = [model, model.graph, *model.graph.node, *model.graph.input, *model.graph.output]
    for part in parts:
        del part.metadata_props[:]
    del model.graph.value_info[:]
    model.ir_version = 10  # the newest that onnxruntime on JetPack 6 reads
    return model


class _Samples:
    def __init__(self, rows: Features) -> None:
        self._batches = iter([{"features": rows}])

    def get_next(self) -> dict[str, Features] | None:
        return next(self._batches, None)


def to_onnx(network: torch.nn.Module, kind: Kind, samples: Features) -> bytes:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime import quantization

    # Seven bits of weight, or x86 processors without VNNI overflow and disagree with ARM ones.
    weights = {"weight_type": quantization.QuantType.QInt8, "per_channel": True, "reduce_range": True}
    with _quietly() as scratch:
        example, rows = (torch.zeros(2, kind.inputs),), ({0: torch.export.Dim("rows")},)
        program = torch.onnx.export(network, example, input_names=["features"], dynamic_shapes=rows, verbose=False)
        assert program is not None
        model, path = _bare(program.model_proto), scratch / "model.onnx"
        if kind.batched:  # with fixed scales, or one ship's answer would depend on the others'
            *products, _ = (node.name for node in model.graph.node if node.op_type in ("Gemm", "Relu"))
            quantization.quantize_static(
                model,
                path,
                _Samples(samples),
                activation_type=quantization.QuantType.QUInt8,
                nodes_to_quantize=products,
                **weights,
            )
        else:
            quantization.quantize_dynamic(model, path, **weights)
        return path.read_bytes()


def to_tflite(network: torch.nn.Module, kind: Kind) -> bytes:
    """LiteRT scales each row by itself."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    with _quietly() as scratch:
        import litert_torch
        from ai_edge_quantizer import quantizer, recipe

        path = str(scratch / "model.tflite")
        litert_torch.convert(network, (torch.zeros(1, kind.inputs),)).export(path)
        return bytes(quantizer.Quantizer(path, recipe.dynamic_wi8_afp32()).quantize().quantized_model)


@torch.no_grad()
def float_outputs(network: torch.nn.Module, rows: Features) -> Features:
    outputs: Features = torch.cat([network(part) for part in torch.split(torch.from_numpy(rows), 4096)]).numpy()
    return outputs


def golden_rows(network: torch.nn.Module, samples: Features) -> tuple[Features, Features]:
    """Inputs whose outputs are spread from the least to the greatest."""
    outputs = float_outputs(network, samples)
    level = outputs.mean(axis=1)
    rows = np.abs(level - np.linspace(level.min(), level.max(), GOLDEN_ROWS)[:, None]).argmin(axis=1)
    return samples[rows], outputs[rows]


def export(network: torch.nn.Module, kind: Kind, samples: Features, folder: Path) -> dict[str, Network]:
    """Returns the model as each engine runs it from the bundle."""
    models: dict[Engine, bytes] = {"onnx": to_onnx(network, kind, samples), "tflite": to_tflite(network, kind)}
    write_bundle(folder, kind, models, golden_rows(network, samples))
    return {engine: Bundle(folder).open(engine) for engine in models}
