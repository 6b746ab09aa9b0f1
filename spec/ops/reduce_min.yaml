# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_min
about: The smallest element along an axis.
inputs: [x]
fold: minimum

tables:
  all:
    dtypes: {x: any}
    rows:
      empty:   {x: empty, then: highest, why: It is the identity of the fold., source: onnx-reducemin}
      nan:     {x: nan, then: folded}
      numbers: {x: [finite, inf], then: folded}

examples:
  - {inputs: [1, nan, 3], from: float32}
  - {inputs: [-0, 0], from: float32}
  - {inputs: [], from: float32}
