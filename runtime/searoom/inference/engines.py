"""onnxruntime and LiteRT, each as a function from rows of features to rows of outputs. Each is imported when used."""

import os
from collections.abc import Callable, Sequence

from searoom.config.boat import Engine
from searoom.errors import InputError
from searoom.records import Features

Network = Callable[[Features], Features]

CPU = "CPUExecutionProvider"


class OnnxNetwork:
    def __init__(self, model: bytes, providers: Sequence[str]) -> None:
        # onnxruntime reports usage to its makers unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        offered = onnxruntime.get_available_providers()
        if missing := [name for name in providers if name not in offered]:  # or it would quietly use the processor
            raise InputError(f"helm.providers: this onnxruntime has no {missing[0]}. Use any of: {', '.join(offered)}.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4  # an error is raised, and need not be logged too
        self._session = onnxruntime.InferenceSession(model, options, providers=list(dict.fromkeys((*providers, CPU))))
        if failed := [name for name in providers if name not in self._session.get_providers()]:
            raise InputError(f"helm.providers: {failed[0]} did not start. Install its libraries, or take it out.")
        self._input = self._session.get_inputs()[0].name

    def __call__(self, rows: Features) -> Features:
        outputs: list[Features] = self._session.run(None, {self._input: rows})
        return outputs[0]


class LiteNetwork:
    def __init__(self, model: bytes) -> None:
        from ai_edge_litert.interpreter import Interpreter, OpResolverType

        self._interpreter = Interpreter(
            model_content=model,
            num_threads=1,
            experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
        )
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._output = self._interpreter.get_output_details()[0]["index"]
        self._shape: tuple[int, ...] = ()

    def __call__(self, rows: Features) -> Features:
        interpreter = self._interpreter
        if rows.shape != self._shape:
            interpreter.resize_tensor_input(self._input, rows.shape)
            interpreter.allocate_tensors()
            self._shape = rows.shape
        interpreter.set_tensor(self._input, rows)
        interpreter.invoke()
        outputs: Features = interpreter.get_tensor(self._output)
        return outputs


def open_network(engine: Engine, model: bytes, providers: Sequence[str] = ()) -> Network:
    return OnnxNetwork(model, providers) if engine == "onnx" else LiteNetwork(model)
