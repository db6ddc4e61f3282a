"""From torch to int8 ONNX."""

import logging
import os
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch


def export_int8(network: torch.nn.Module, features: int, path: Path) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime.quantization import QuantType, quantize_dynamic

    logging.disable(logging.WARNING)  # both libraries are chatty about things that do not apply here
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            program = torch.onnx.export(
                network,
                (torch.zeros(2, features),),
                input_names=["features"],
                dynamic_shapes=({0: torch.export.Dim("rows")},),
                verbose=False,
            )
        assert program is not None
        # Seven bits of weight, or x86 processors without VNNI overflow and disagree with ARM ones.
        quantize_dynamic(
            _bare(program.model_proto), path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
        )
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
