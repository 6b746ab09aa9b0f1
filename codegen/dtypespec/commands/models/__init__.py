"""What `audit` and `trace` both need of an ONNX model: its graph, and the ops that each node is made of."""
