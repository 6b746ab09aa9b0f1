# yaml-language-server: $schema=../schema/sources.schema.json
format: 1

sources:
  onnx-cast:
    title: ONNX 1.24.0, operator Cast
    url: https://onnx.ai/onnx/operators/onnx__Cast.html
