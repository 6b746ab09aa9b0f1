format: 1
profile: chip
extends: onnx
about: A made-up accelerator that parts from ONNX on special values.
flush_subnormals: [float16]
ops:
  cast:
    rows:
      to_bool.nan: {then: false}
      to_float.overflow: {out: float16, then: max, sign: x}
  relu:
    rows:
      all.nan: {then: 0}
  sqrt:
    rows:
      floats.negative: {then: 0}
  multiply:
    rows:
      floats.overflow: {then: max, sign: value}
  maximum:
    rows:
      all.nan: {x: nan, y: finite, then: y}
