# yaml-language-server: $schema=../schema/project.schema.json
format: 1
generate:
  vectors: [default, onnx]
