"""Follows two profiles along an ONNX model. The only part of `compare` that needs the onnx package."""
