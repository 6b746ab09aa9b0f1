"""Follows two profiles along an ONNX model."""
