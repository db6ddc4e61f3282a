"""Which of an ONNX model's layers are not int8."""

import onnx

# The risk model's last layer stays in float, so that its probabilities are not cut to 256 steps.
FLOAT_LAYERS = {"policy": 0, "risk": 1}


def float_layers(path):
    graph = onnx.load(path).graph
    int8 = {tensor.name for tensor in graph.initializer if tensor.data_type == onnx.TensorProto.INT8}
    int8 |= {node.output[0] for node in graph.node if node.op_type == "DequantizeLinear" and node.input[0] in int8}
    in_int8 = [node.input[1] in int8 for node in graph.node if node.op_type in ("MatMul", "Gemm", "MatMulInteger")]
    assert any(in_int8)
    return in_int8.count(False)
